import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { ACTIVITY_NAMES, activityModel, type StartActivity } from '../../../shared/activities/models.ts';
import type { ActivityListed, Gradebook } from '../../../shared/protocol/api.ts';
import type { ActivityView } from '../../activities/activity-view.ts';
import { choice } from '../../components/fields.ts';
import { dueText, kindOf, titleOf } from '../../room/activity-words.ts';
import { activityView } from '../../room/views.ts';
import { SessionView } from '../../session/session-view.ts';
import { homeworkFields, homeworkOf } from '../homework-fields.ts';
import { classOf } from './rows.ts';

/** The activities that can be set as homework, those with challenges first. */
function homeworkViews(): ActivityView[] {
  const views = ACTIVITY_NAMES.flatMap((name) => activityView(name) ?? []).filter(
    ({ openWork }) => openWork === 'any',
  );
  return views.sort((a, b) => Number(!a.challenges) - Number(!b.challenges));
}

/** The work that is open, and the form that sets more. */
@customElement('gr-open-work')
export class OpenWork extends SessionView {
  @property({ attribute: false }) book!: Gradebook;
  @state() private command: StartActivity | undefined;
  @state() private isPreparing = false;

  override render(): TemplateResult {
    const open = this.book.activities.flatMap((listed, index) =>
      listed.open ? this.#piece(listed, index) : [],
    );
    return html`<div class="two-columns">
      <section class="choices">
        ${open.length > 0 ? open : html`<p class="empty">${msg('Nothing is open. Set some work here, or open a make-up from its column under Marks.')}</p>`}
      </section>
      ${this.#form()}
    </div>`;
  }

  #piece(listed: ActivityListed, index: number): TemplateResult {
    const { session } = this;
    const { activityId, title, due } = listed;
    const { students } = classOf(session, this.book);
    const marked = students.filter(({ marks }) => index in marks).length;
    const late = students.filter((row) => row.late?.includes(index)).length;
    const cancel = (): unknown =>
      confirm(msg('Cancel this work? What has been done since it was opened earns no mark.')) &&
      session.send({ type: 'cancel-activity', activityId });
    return html`<article class="card">
      <h2><bdi>${titleOf(listed)}</bdi></h2>
      <p class="aside">
        ${[title && kindOf(listed), due !== null && dueText(due)].filter(Boolean).join(' · ')}
      </p>
      <p>
        ${msg(str`With a mark: ${marked} of ${students.length}`)}${late > 0 ? ` · ${msg(str`Late: ${late}`)}` : nothing}
      </p>
      <div class="row">
        <button @click=${() => session.send({ type: 'finish-activity', activityId })}>
          ${msg('Close it, and keep the marks')}
        </button>
        <button class="quiet danger" @click=${cancel}>${msg('Cancel')}</button>
      </div>
    </article>`;
  }

  #form(): TemplateResult | typeof nothing {
    const views = homeworkViews();
    const view = (this.command && activityView(this.command.activity)) ?? views[0];
    if (!view) return nothing;
    const asOpenWork = ({ firstCommand }: ActivityView): StartActivity => ({
      ...firstCommand,
      seconds: null,
      open: true,
    });
    const command = this.command ?? asOpenWork(view);
    const isOwnGame = activityModel(command.activity).game === this.session.connection.state.game;
    return html`<form @submit=${(event: Event) => this.#start(event, view, command)}>
      <fieldset class="card" ?disabled=${this.isPreparing}>
        <h2>${msg('Set new work')}</h2>
        ${choice(
          msg('Activity'),
          views.map((each) => [each, each.name()] as const),
          view,
          (other) => (this.command = asOpenWork(other)),
        )}
        <div class="options">${view.options(command, (changed) => (this.command = changed), isOwnGame)}</div>
        ${homeworkFields()}
        <button class="primary">${this.isPreparing ? msg('Loading…') : msg('Leave it open')}</button>
      </fieldset>
    </form>`;
  }

  async #start(event: Event, view: ActivityView, command: StartActivity): Promise<void> {
    const { target: form } = event;
    this.isPreparing = true;
    const code = await this.session.send({ ...command, ...homeworkOf(event) });
    if (code && view.explainRefusal?.(code, command))
      this.session.notices.show({ code, text: () => view.explainRefusal?.(code, command) ?? '' });
    if (!code && form instanceof HTMLFormElement)
      for (const field of form.querySelectorAll<HTMLInputElement>('.homework-fields input')) field.value = '';
    this.isPreparing = false;
  }
}
