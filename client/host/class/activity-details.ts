import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { ActivityListed, Gradebook } from '../../../shared/protocol/api.ts';
import type { Command } from '../../../shared/room/commands.ts';
import { toggle } from '../../components/option-fields.ts';
import { icon } from '../../components/icons.ts';
import { dueText, titleOf } from '../../room/activity-words.ts';
import { activityView } from '../../room/views.ts';
import { saveTable } from '../../session/save-table.ts';
import { SessionView } from '../../session/session-view.ts';
import { classOf } from './rows.ts';

/** One column of the grade book: how it is marked, whether it counts, and its make-up. */
@customElement('gr-activity-details')
export class ActivityDetails extends SessionView {
  @property({ attribute: false }) book!: Gradebook;
  @property({ attribute: false }) index = 0;
  /** The students with a mark whom the teacher has picked to do it again. */
  @state() private retakers: ReadonlySet<string> = new Set();
  /** What the teacher has just chosen, until the grade book has it. */
  @state() private counts: boolean | undefined;

  override render(): TemplateResult | typeof nothing {
    const { session } = this;
    const listed = this.book.activities[this.index];
    if (!listed) return nothing;
    const { activityId, open, due } = listed;
    const view = activityView(listed.activity);
    const count = async (counts: boolean): Promise<void> => {
      this.counts = counts;
      if (await session.send({ type: 'count-activity', activityId, counts })) this.counts = undefined;
    };
    return html`<div class="choices">
      <gr-alerts .session=${session}></gr-alerts>
      <p>${view?.markRule()} ${due === null ? nothing : dueText(due)}</p>
      ${toggle(msg('Count it in the averages and the download'), this.counts ?? listed.counts, count)}
      ${open || !view?.openWork ? nothing : this.#makeUp(listed)}
      <div class="row">
        ${
          open
            ? html`<button @click=${() => this.#send({ type: 'finish-activity', activityId })}>
                ${msg('Close it, and keep the marks')}
              </button>`
            : html`<button @click=${() => this.#send({ type: 'show-activity', activityId })}>
                ${icon('screen')}${msg('Show on the projector')}
              </button>`
        }
        <button @click=${() => saveTable(session, `results.csv?activity=${activityId}`, titleOf(listed))}>
          ${icon('download')}${msg('Results (CSV)')}
        </button>
      </div>
    </div>`;
  }

  #makeUp({ activityId }: ActivityListed): TemplateResult {
    const { students } = classOf(this.session, this.book);
    const unmarked = students.filter(({ marks }) => !(this.index in marks));
    const marked = students.filter(({ marks }) => this.index in marks);
    const pick = (seat: string, isOn: boolean): void => {
      this.retakers = new Set([...this.retakers, seat].filter((each) => each !== seat || isOn));
    };
    const reopen = async (): Promise<void> => {
      const seats = [...this.retakers];
      const command = { type: 'reopen-activity', activityId } as const;
      if (seats.length === 0 || !(await this.session.send({ ...command, seats }))) await this.#send(command);
    };
    return html`<section class="card">
      <h3>${msg('Make-up')}</h3>
      <p class="unmarked" tabindex="0">
        ${unmarked.length > 0 ? html`${msg('With no mark:')} <bdi translate="no">${unmarked.map(({ name }) => name).join(' · ')}</bdi>` : msg('Everyone has a mark.')}
      </p>
      <p class="aside">
        ${msg('They get the same puzzle under “My work”, and the projector shows nothing of it.')}
      </p>
      ${
        marked.length > 0
          ? html`<details>
              <summary>${msg('Let others try again')}</summary>
              ${marked.map(({ seat, name, marks }) => toggle(`${name} (${marks[this.index]})`, this.retakers.has(seat), (isOn) => pick(seat, isOn)))}
            </details>`
          : nothing
      }
      <button class="primary" ?disabled=${unmarked.length + this.retakers.size === 0} @click=${reopen}>
        ${msg(str`Open the make-up (${unmarked.length + this.retakers.size})`)}
      </button>
    </section>`;
  }

  async #send(command: Command): Promise<void> {
    if (!(await this.session.send(command))) this.closest('dialog')?.close();
  }
}
