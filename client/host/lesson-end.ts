import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Command } from '../../shared/room/commands.ts';
import { runningActivity } from '../../shared/room/state.ts';
import { activityView } from '../room/views.ts';
import { SessionView } from '../session/session-view.ts';
import { homeworkFields, homeworkOf } from './homework-fields.ts';
import { lessonDraftOf } from './lesson-draft.ts';

/** Ends the lesson. If it had challenges, it offers to leave those open, so that students finish them in their own time. */
@customElement('gr-lesson-end')
export class LessonEnd extends SessionView {
  override render(): TemplateResult {
    const { session } = this;
    const { lesson, activities } = session.connection.room;
    const rounds = (lesson?.played ?? []).filter(
      ({ kind, activityId: id }) =>
        activityView(kind)?.challenges && (!activities[id]?.openWork || activities[id].results),
    );
    const name = rounds[0] && activityView(rounds[0].kind)?.name();
    const leaveOpen = (event: Event): Promise<void> => {
      const homework = homeworkOf(event);
      return this.#end(
        rounds.map(({ activityId }) => ({ type: 'reopen-activity', activityId, seats: 'all', ...homework })),
      );
    };
    const offer = html`<form class="card" @submit=${leaveOpen}>
      <h3>${msg(str`Leave ${name} open as homework`)}</h3>
      <p>
        ${msg('Everyone goes on where they stopped, and their marks for this lesson rise with what they solve.')}
      </p>
      ${homeworkFields()}
      <button class="primary">${msg('End it, and set this homework')}</button>
    </form>`;
    return html`<div class="choices">
      <gr-alerts .session=${session}></gr-alerts>
      <p>
        ${msg('The prompt goes, and the board is free to play on. The room keeps the marks and the lesson.')}
      </p>
      ${name ? offer : nothing}
      <button class=${name ? '' : 'primary'} @click=${() => this.#end([])}>
        ${name ? msg('End it without homework') : msg('End the lesson')}
      </button>
    </div>`;
  }

  async #end(homework: readonly Command[]): Promise<void> {
    const { session } = this;
    const { connection } = session;
    const running = runningActivity(connection.room);
    if (running && (await session.send({ type: 'finish-activity', activityId: running.id }))) return;
    const dismissal: Command[] = connection.room.onScreen ? [{ type: 'dismiss-activity' }] : [];
    for (const command of [
      ...dismissal,
      ...homework,
      { type: 'pause' },
      { type: 'freeze', frozen: false },
    ] satisfies Command[])
      if (await session.send(command)) return;
    const draft = lessonDraftOf(session);
    await draft.close();
    if (draft.failure) return void session.notices.report(draft.failure);
    this.dispatchEvent(new CustomEvent('lesson-over', { bubbles: true }));
    this.closest('dialog')?.close();
  }
}
