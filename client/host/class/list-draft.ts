import { msg, str } from '@lit/localize';
import { tooManyNames, type ListLine } from '../../../shared/room/roster.ts';
import { columnsOf, proposeColumns, proposeRows, studentsIn, type ListColumns } from './list-columns.ts';
import { listTable, type ListRow, type ListTable } from './list-table.ts';

/** Far more than any class's export has, and little enough that a wrong file does not hold up the page. */
export const LIST_LIMITS = { bytes: 2 ** 20, lines: 2000, columns: 500 };

/** Why something of this size is not read, if it is not. */
export function tooLarge(size: number): string | undefined {
  return size > LIST_LIMITS.bytes ? msg('That is over 1 MB, which is too much for a class list.') : undefined;
}

function unreadable(text: string): string | undefined {
  if (tooLarge(text.length)) return tooLarge(text.length);
  if (text.includes('\0') || text.startsWith('%PDF'))
    return msg('That is not a text file. Save it as “CSV UTF-8”, or copy and paste its cells.');
  const lines = text.split(/[\r\n]+/).filter((line) => /[^\s,;]/.test(line));
  return lines.length > LIST_LIMITS.lines
    ? msg(str`That has ${lines.length} lines, which is too many for a class list.`)
    : undefined;
}

/** A class list that has been read and not yet added, with the teacher's corrections to what we proposed. */
export class ListDraft {
  readonly table: ListTable;
  columns: ListColumns;
  readonly #size: { readonly isTooWide: boolean; readonly rows: number };
  #proposed: ReadonlySet<ListRow>;
  readonly #corrected = new Map<ListRow, boolean>();

  constructor(readonly text: string) {
    const { rows, isCommaStyle } = listTable(unreadable(text) ? '' : text);
    const isTooWide = rows.some(({ cells }) => cells.length > LIST_LIMITS.columns);
    this.#size = { isTooWide, rows: rows.length };
    this.table = { rows: isTooWide || rows.length > LIST_LIMITS.lines ? [] : rows, isCommaStyle };
    this.columns = proposeColumns(this.table);
    this.#proposed = new Set(proposeRows(this.table, this.columns));
  }

  /** Why it could not be read at all. */
  get problem(): string | undefined {
    const { isTooWide, rows } = this.#size;
    if (isTooWide)
      return msg(str`That has over ${LIST_LIMITS.columns} columns, which is too many for a class list.`);
    return rows > LIST_LIMITS.lines ? tooManyNames(rows) : unreadable(this.text);
  }

  /** The columns that have anything in them. */
  get filledColumns(): number[] {
    const { rows } = this.table;
    return columnsOf(rows).filter((column) => rows.some(({ cells }) => cells[column]));
  }

  get students(): ListLine[] {
    return studentsIn(
      this.table,
      this.columns,
      this.table.rows.filter((row) => this.includes(row)),
    );
  }

  includes(row: ListRow): boolean {
    return this.#corrected.get(row) ?? this.#proposed.has(row);
  }

  include(row: ListRow, isStudent: boolean): void {
    this.#corrected.set(row, isStudent);
  }

  /** Gives a column another use. The parts of a name stand in the order in which they were chosen. */
  use(column: number, use: 'name' | 'id' | 'nothing'): void {
    const { headings, names, id } = this.columns;
    this.columns = {
      headings,
      names: [...names.filter((other) => other !== column), ...(use === 'name' ? [column] : [])],
      id: use === 'id' ? column : id === column ? undefined : id,
    };
    this.#proposed = new Set(proposeRows(this.table, this.columns));
  }
}
