import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { averageOf } from '../../../shared/activities/scores.ts';
import type { ActivityListed, Gradebook, GradebookRow } from '../../../shared/protocol/api.ts';
import { dialog } from '../../components/dialog.ts';
import { icon } from '../../components/icons.ts';
import { dayOf, kindOf, titleOf } from '../../room/activity-words.ts';
import { activityView } from '../../room/views.ts';
import { SessionView } from '../../session/session-view.ts';
import { seatDialog } from '../seat-dialog.ts';
import './activity-details.ts';
import { classOf, studentHeading } from './rows.ts';
import { saveGradebook } from './save-gradebook.ts';
import './tables.css';

/** More activities than this are shown on request. */
const COLUMNS_AT_ONCE = 60;

interface Column {
  readonly listed: ActivityListed;
  readonly index: number;
}

/** The grade book: students by activities, with the averages of both. */
@customElement('gr-marks')
export class Marks extends SessionView {
  @property({ attribute: false }) book!: Gradebook;
  @state() private mostColumns = COLUMNS_AT_ONCE;
  @state() private chosenActivity: string | undefined;
  @state() private chosenSeat: string | undefined;

  /** The latest marks are the ones that are wanted. */
  override firstUpdated(): void {
    this.querySelector('.sheet')?.scrollTo(this.querySelector('table')?.scrollWidth ?? 0, 0);
  }

  override render(): TemplateResult {
    const { book, session, chosenSeat } = this;
    const all = book.activities.flatMap((listed, index) =>
      listed.finished || listed.open ? { listed, index } : [],
    );
    if (all.length === 0)
      return html`<p class="empty">
        ${msg('Each activity that you run gives a mark from 0 to 100, which is kept here.')}
      </p>`;
    const columns = all.slice(-this.mostColumns);
    const chosen = all.find(({ listed }) => listed.activityId === this.chosenActivity);
    const kinds = new Set(columns.map(({ listed }) => listed.activity));
    return html`
      <div class="toolbar">
        <p class="aside">
          ${msg('Marks are out of 100. An empty cell is no mark, and does not lower the average.')}
        </p>
        ${all.length > columns.length ? html`<button @click=${() => (this.mostColumns += COLUMNS_AT_ONCE)}>${msg('Show earlier activities')}</button>` : nothing}
        <button class="primary" @click=${() => saveGradebook(session)}>
          ${icon('download')}${msg('Grade book (CSV)')}
        </button>
      </div>
      ${this.#table(columns)}
      <dl class="rules">
        ${[...kinds].map(
          (kind) =>
            html`<div>
              <dt>${activityView(kind)?.name()}</dt>
              <dd>${activityView(kind)?.markRule()}</dd>
            </div>`,
        )}
      </dl>
      ${chosen ? this.#details(chosen) : nothing}
      ${chosenSeat ? seatDialog(session, chosenSeat, () => (this.chosenSeat = undefined)) : nothing}
    `;
  }

  #table(columns: readonly Column[]): TemplateResult {
    const { students, others } = classOf(this.session, this.book);
    const rows = [...students, ...others.filter(({ marks }) => columns.some(({ index }) => index in marks))];
    const cell = ({ marks, late }: GradebookRow, { listed, index }: Column): TemplateResult =>
      html`<td class=${listed.counts ? '' : 'left-out'}>
        ${marks[index]}${late?.includes(index) ? html` <small>${msg('late')}</small>` : nothing}
      </td>`;
    return html`<div class="sheet marks" tabindex="0" role="group" aria-label=${msg('Marks')}>
      <table>
        <thead>
          <tr>
            <th scope="col">${msg('Name')}</th>
            ${columns.map(({ listed }) => this.#heading(listed))}
            <th scope="col">${msg('Average')}</th>
          </tr>
        </thead>
        <tbody>
          ${rows.map(
            (row) =>
              html`<tr>
                <th scope="row">
                  <button class="quiet" @click=${() => (this.chosenSeat = row.seat)}>
                    ${studentHeading(row, students)}
                  </button>
                </th>
                ${columns.map((column) => cell(row, column))}
                <td class="average">${row.average}</td>
              </tr>`,
          )}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">${msg('Class average')}</th>
            ${columns.map(({ listed, index }) => html`<td class=${listed.counts ? '' : 'left-out'}>${averageOf(students.map(({ marks }) => marks[index]))}</td>`)}
            <td class="average">${averageOf(students.map(({ average }) => average))}</td>
          </tr>
        </tfoot>
      </table>
    </div>`;
  }

  #heading(listed: ActivityListed): TemplateResult {
    const notes = [
      dayOf(listed.startedAt),
      listed.open && msg('open', { id: 'work-is-open' }),
      !listed.counts && msg('not counted'),
    ];
    return html`<th scope="col">
      <button class="quiet" @click=${() => (this.chosenActivity = listed.activityId)}>
        <bdi>${titleOf(listed)}</bdi> <small>${notes.filter(Boolean).join(' · ')}</small>
      </button>
    </th>`;
  }

  #details({ listed, index }: Column): TemplateResult {
    const title = [listed.title, kindOf(listed), dayOf(listed.startedAt)].filter(Boolean).join(' · ');
    const content = html`<gr-activity-details
      .session=${this.session}
      .book=${this.book}
      .index=${index}
    ></gr-activity-details>`;
    return dialog(title, content, () => (this.chosenActivity = undefined));
  }
}
