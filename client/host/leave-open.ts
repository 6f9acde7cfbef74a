import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { runningActivity } from '../../shared/room/state.ts';
import { dialog } from '../components/dialog.ts';
import { activityView } from '../room/views.ts';
import { SessionView } from '../session/session-view.ts';
import { homeworkFields, homeworkOf } from './homework-fields.ts';

/** At a lesson's last step, offers to leave its challenges open, so that students finish them in their own time. */
@customElement('gr-leave-open')
export class LeaveOpen extends SessionView {
  @state() private isAsking = false;

  override render(): TemplateResult | typeof nothing {
    const { session } = this;
    const { lesson, activities } = session.connection.room;
    const rounds =
      lesson?.step === (lesson?.steps ?? 0) - 1
        ? (lesson.played ?? []).filter(({ kind }) => activityView(kind)?.challenges)
        : [];
    const [first] = rounds;
    if (!first) return nothing;
    const name = activityView(first.kind)?.name();
    const closed = rounds
      .map(({ activityId }) => activityId)
      .filter((id) => !activities[id]?.openWork || activities[id].results);
    if (closed.length === 0)
      return html`<p class="aside" role="status">
        ${msg(str`${name} stays open, under each student’s “My work”.`)}
      </p>`;
    const label = msg(str`Leave ${name} open as homework`);
    const form = html`<form
      class="choices"
      @submit=${(event: Event) => this.#leaveOpen(closed, homeworkOf(event))}
    >
      <gr-alerts .session=${session}></gr-alerts>
      <p>
        ${msg('Everyone goes on where they stopped, and their marks for this lesson rise with what they solve.')}
      </p>
      ${homeworkFields()}
      <button class="primary">${msg('Leave it open')}</button>
    </form>`;
    return html`<button @click=${() => (this.isAsking = true)}>${label}</button>
      ${this.isAsking ? dialog(label, form, () => (this.isAsking = false)) : nothing}`;
  }

  async #leaveOpen(ids: readonly string[], homework: ReturnType<typeof homeworkOf>): Promise<void> {
    const { session } = this;
    for (const activityId of ids) {
      const isRunning = runningActivity(session.connection.room)?.id === activityId;
      if (isRunning && (await session.send({ type: 'finish-activity', activityId }))) return;
      if (await session.send({ type: 'reopen-activity', activityId, seats: 'all', ...homework })) return;
    }
    this.isAsking = false;
  }
}
