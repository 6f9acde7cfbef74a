import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { ActivityListed, Gradebook, GradebookRow } from '../../../shared/protocol/api.ts';
import type { ChallengesView } from '../../activities/activity-view.ts';
import { dialog } from '../../components/dialog.ts';
import { icon } from '../../components/icons.ts';
import { activityView } from '../../room/views.ts';
import { SessionView } from '../../session/session-view.ts';
import { classOf, studentHeading } from './rows.ts';
import './tables.css';

/** A challenge that the class has been set, and the latest activity that had it. */
interface Column {
  readonly name: string;
  readonly title: string;
  readonly latest: ActivityListed;
  readonly view: ChallengesView;
}

function columnsOf({ activities }: Gradebook): Column[] {
  const columns = activities.flatMap((latest) => {
    const view = activityView(latest.activity)?.challenges;
    return view
      ? (latest.challenges ?? []).map(
          (name) => [name, { name, title: view.title(name, latest.titles), latest, view }] as const,
        )
      : [];
  });
  return [...new Map(columns).values()].sort((a, b) =>
    a.title.localeCompare(b.title, 'en', { numeric: true }),
  );
}

/** Students by challenges, over all rounds. A cell opens that student's program, for the teacher alone. */
@customElement('gr-challenges')
export class Challenges extends SessionView {
  @property({ attribute: false }) book!: Gradebook;
  @state() private chosen: { readonly row: GradebookRow; readonly column: Column } | undefined;

  override render(): TemplateResult {
    const columns = columnsOf(this.book);
    const { students, others } = classOf(this.session, this.book);
    const cell = (row: GradebookRow, column: Column): TemplateResult => {
      const isSolved = column.name in (row.solved ?? {});
      const label = `${row.name}, ${column.title}: ${isSolved ? msg('Solved') : msg('Not solved')}`;
      return html`<td>
        <button
          class="quiet square ${isSolved ? 'solved' : ''}"
          aria-label=${label}
          @click=${() => (this.chosen = { row, column })}
        >
          ${isSolved ? icon('check') : '·'}
        </button>
      </td>`;
    };
    const solvers = ({ name }: Column): number => students.filter(({ solved = {} }) => name in solved).length;
    return html`<p class="aside">${msg('Choose a cell to read and run that program. Only you see it.')}</p>
      <div class="sheet challenge-table" tabindex="0" role="group" aria-label=${msg('Challenges')}>
        <table>
          <thead>
            <tr>
              <th scope="col">${msg('Name')}</th>
              ${columns.map(({ title }) => html`<th scope="col">${title}</th>`)}
            </tr>
          </thead>
          <tbody>
            ${[...students, ...others.filter(({ solved }) => solved)].map(
              (row) =>
                html`<tr>
                  <th scope="row"><div>${studentHeading(row, students)}</div></th>
                  ${columns.map((column) => cell(row, column))}
                </tr>`,
            )}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">${msg('Solved')}</th>
              ${columns.map((column) => html`<td>${msg(str`${solvers(column)} of ${students.length}`)}</td>`)}
            </tr>
          </tfoot>
        </table>
      </div>
      ${this.chosen ? this.#program(this.chosen.row, this.chosen.column) : nothing}`;
  }

  #program({ seat, name, solved }: GradebookRow, column: Column): TemplateResult {
    const { activityId } = this.book.activities[solved?.[column.name] ?? -1] ?? column.latest;
    const content = column.view.work(this.session, { seat, activityId, challenge: column.name });
    return dialog(`${name} · ${column.title}`, content, () => (this.chosen = undefined), 'wide');
  }
}
