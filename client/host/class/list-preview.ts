import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { ListLine } from '../../../shared/room/roster.ts';
import { valueOf } from '../../components/fields.ts';
import type { ListDraft } from './list-draft.ts';
import type { ListRow } from './list-table.ts';
import './tables.css';

/** An export of marks may have hundreds of columns, and names are among the first. */
const MOST_COLUMNS = 30;

/** The table as it was read: what each column is used for, which rows are students, and the name that each would get. */
export function listPreview(
  draft: ListDraft,
  students: readonly (ListLine & { readonly known?: unknown })[],
  onChange: () => void,
): TemplateResult {
  const { table, columns } = draft;
  const useOf = (column: number): 'name' | 'id' | 'nothing' =>
    columns.names.includes(column) ? 'name' : columns.id === column ? 'id' : 'nothing';
  const shown = draft.filledColumns.filter(
    (column, place) => place < MOST_COLUMNS || useOf(column) !== 'nothing',
  );
  const included = table.rows.filter((row) => draft.includes(row));
  const uses = [
    ['nothing', msg('Not sent')],
    ['name', msg('Name')],
    ['id', msg('School’s id')],
  ] as const;

  const heading = (column: number): TemplateResult => {
    const choose = (event: Event): void => {
      draft.use(column, uses.find(([use]) => use === valueOf(event))?.[0] ?? 'nothing');
      onChange();
    };
    const label = table.rows[columns.headings ?? -1]?.cells[column] || msg(str`Column ${column + 1}`);
    return html`<th scope="col">
      <select aria-label=${label} @change=${choose}>
        ${uses.map(([use, text]) => html`<option value=${use} .selected=${live(use === useOf(column))}>${text}</option>`)}
      </select>
    </th>`;
  };
  const line = (row: ListRow): TemplateResult => {
    const student = students[included.indexOf(row)];
    const toggle = (): void => {
      draft.include(row, !student);
      onChange();
    };
    return html`<tr class=${student ? '' : 'left-out'}>
      <th scope="row">
        <label class="toggle">
          <input type="checkbox" .checked=${live(!!student)} @change=${toggle} />
          <small>${row.line}</small>
          ${student ? html`<bdi translate="no">${student.name}</bdi>` : html`<small>${msg('not a student')}</small>`}
          ${student?.known ? html`<small>${msg('has a card')}</small>` : nothing}
        </label>
      </th>
      ${shown.map((column) => html`<td class=${useOf(column) === 'nothing' ? 'left-out' : ''} translate="no">${row.cells[column]}</td>`)}
    </tr>`;
  };
  return html`<div
    class="sheet preview"
    tabindex="0"
    role="group"
    aria-label=${msg('The list as it was read')}
  >
    <table>
      <thead>
        <tr>
          <th scope="col">${msg('Name on the card')}</th>
          ${shown.map(heading)}
        </tr>
      </thead>
      <tbody>
        ${table.rows.map(line)}
      </tbody>
    </table>
  </div>`;
}
