import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { Score } from '../../shared/activities/scores.ts';
import { isStartActivity } from '../../shared/activities/models.ts';
import type { Gradebook } from '../../shared/protocol/api.ts';
import type { Command } from '../../shared/room/commands.ts';
import { openActivities } from '../../shared/room/state.ts';
import { scoreText } from '../activities/activity-view.ts';
import { icon, iconButton } from '../components/icons.ts';
import { language } from '../locales/language.ts';
import { explainError } from '../locales/refusals.ts';
import { activityView } from '../room/views.ts';
import { saveTable } from '../session/save-table.ts';
import { SessionView } from '../session/session-view.ts';
import './marks.css';

/** The grade book: students by activities. Each column can go back on the projector, be saved, or be run again. */
@customElement('gr-marks')
export class Marks extends SessionView {
  @state() private book: Gradebook | undefined;
  @state() private refusal: (() => string) | undefined;
  #fetchedFor = '';

  override willUpdate(): void {
    const { room, status } = this.session.connection;
    const version = [room.onScreen, openActivities(room).length, room.seats.length, status].join();
    if (version !== this.#fetchedFor) void this.#fetch((this.#fetchedFor = version));
  }

  override render(): TemplateResult {
    const { book, session } = this;
    const empty = book ? msg('The results of every activity will be kept here.') : msg('Loading…');
    return html`
      <gr-alerts .session=${session}></gr-alerts>
      <p class="problem" role="alert">${this.refusal?.()}</p>
      ${book?.activities.length ? this.#table(book) : html`<p>${empty}</p>`}
    `;
  }

  async #fetch(version: string): Promise<void> {
    try {
      const book = await this.session.fetch<Gradebook>('gradebook');
      if (version !== this.#fetchedFor) return;
      [this.book, this.refusal] = [book, undefined];
      await this.updateComplete;
      // The latest marks are the ones that are wanted.
      this.querySelector('.marks')?.scrollTo(this.querySelector('table')?.scrollWidth ?? 0, 0);
    } catch (error) {
      this.refusal = () => explainError(error);
    }
  }

  #table({ activities, rows }: Gradebook): TemplateResult {
    const shown = rows.filter(({ removed, marks }) => !removed || marks.some(Boolean));
    const cell = (mark: Score | null, column: number): TemplateResult => {
      const view = activities[column] && activityView(activities[column].activity);
      return html`<td>${mark ? (scoreText(view ?? {}, mark) ?? msg('unfinished')) : nothing}</td>`;
    };
    return html`<div class="marks" tabindex="0" role="group" aria-label=${msg('Marks')}>
        <table>
          <tr>
            <th>${msg('Name')}</th>
            ${activities.map((activity) => this.#heading(activity))}
          </tr>
          ${shown.map(
            ({ name, removed, marks }) =>
              html`<tr>
                <th scope="row">
                  <bdi translate="no">${name}</bdi>
                  ${removed ? html`<small>${msg('removed')}</small>` : nothing}
                </th>
                ${marks.map(cell)}
              </tr>`,
          )}
        </table>
      </div>
      <div class="row">
        <p class="aside">${msg('An empty cell means that the student took no part.')}</p>
        <button class="primary" @click=${() => saveTable(this.session, 'gradebook.csv', msg('Marks'))}>
          ${icon('download')}${msg('Grade book (CSV)')}
        </button>
      </div>`;
  }

  #heading({
    activityId,
    activity,
    startedAt,
    startedWith,
  }: Gradebook['activities'][number]): TemplateResult {
    const { session } = this;
    const view = activityView(activity);
    const send = async (command: Command): Promise<void> => {
      if (!(await session.send(command))) this.closest('dialog')?.close();
    };

    const again = startedWith && isStartActivity(startedWith) && { ...startedWith, seconds: null };
    return html`<th scope="col">
      ${view?.name()}
      <small
        >${new Date(startedAt).toLocaleDateString(language(), { day: 'numeric', month: 'short' })} ·
        ${view?.scoreName()}</small
      >
      <div>
        ${iconButton('screen', msg('Show on the projector'), () => send({ type: 'show-activity', activityId }))}
        ${iconButton('download', msg('Results (CSV)'), () => saveTable(session, `results.csv?activity=${activityId}`, view?.name() ?? activity))}
        ${again ? iconButton('reset', msg('Run it again, with no timer'), () => send(again)) : nothing}
      </div>
    </th>`;
  }
}
