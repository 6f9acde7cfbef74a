import type { ListLine } from '../../../shared/room/roster.ts';
import type { ListRow, ListTable } from './list-table.ts';
import { headingOf, isNoStudent, isStaff, looksLikeName, REMARK, type Heading } from './list-words.ts';

/** Which cells of a table are sent to the server. */
export interface ListColumns {
  /** The index of the row that has the headings, if there is one. */
  readonly headings: number | undefined;
  /** The columns that make the name, in order. */
  readonly names: readonly number[];
  readonly id: number | undefined;
}

/** Headings are looked for in so many rows. */
const MOST_TITLE_ROWS = 20;
const OF_NAMES: readonly (Heading | undefined)[] = ['full', 'name', 'first', 'last'];
/** The columns that may be the id, the best first. A tax code or a place in the register is none. */
const OF_IDS: readonly Heading[] = ['school-id', 'id', 'email', 'login'];

/** The numbers of a table's columns. */
export function columnsOf(rows: readonly ListRow[]): number[] {
  return Array.from(
    { length: rows.reduce((most, { cells }) => Math.max(most, cells.length), 0) },
    (_, index) => index,
  );
}

function cellsIn(rows: readonly ListRow[], column: number): string[] {
  return rows.map(({ cells }) => cells[column] ?? '').filter(Boolean);
}

function mostly(cells: readonly string[], fits: (cell: string) => boolean): boolean {
  return cells.filter(fits).length * 2 > cells.length;
}

const isCapitalised = (cell: string): boolean => cell !== cell.toLowerCase() || cell === cell.toUpperCase();
const isWholeName = (cell: string): boolean => looksLikeName(cell) && /\s\P{Ll}/u.test(cell);

/** How much a row looks like the headings. "Student" beside a name is that student's role. */
function headingsScore(row: ListRow, rows: readonly ListRow[]): number {
  const recurs = (cell: string, column: number): boolean =>
    rows.some(
      ({ cells }) =>
        cells[column] === cell && cells.join() !== row.cells.join() && cells.filter(Boolean).length > 1,
    );
  const filled = row.cells.filter(Boolean);
  const known = row.cells.filter((cell, column) => headingOf(cell) && !recurs(cell, column));
  if (known.length !== 1 || row === rows.at(-1))
    return row === rows.at(-1) && known.length < filled.length ? 0 : known.length;
  const [only = ''] = known;
  return Number(OF_NAMES.includes(headingOf(only)) && (only === filled[0] || !filled.some(isWholeName)));
}

function findHeadings(rows: readonly ListRow[]): number | undefined {
  const scores = rows.slice(0, MOST_TITLE_ROWS).map((row) => headingsScore(row, rows));
  const best = Math.max(0, ...scores);
  if (best === 0) return undefined;
  // Headings that are repeated for each page begin with their first copy.
  const chosen = rows[scores.lastIndexOf(best)]?.cells.join();
  return rows.findIndex(({ cells }) => cells.join() === chosen);
}

function namesByHeadings(headings: readonly (Heading | undefined)[], body: readonly ListRow[]): number[] {
  const holdsText = (column: number): boolean =>
    mostly(cellsIn(body, column), (cell) => /[\p{L}\ufffd]/u.test(cell) && !cell.includes('@'));
  const [full, name, first, last] = OF_NAMES.map((wanted) => {
    const column = headings.findIndex((heading, index) => heading === wanted && holdsText(index));
    return column < 0 ? undefined : column;
  });
  if (first !== undefined && last !== undefined) return [first, last];
  if (full !== undefined) return [full];
  const half = first ?? last;
  if (name === undefined || half === undefined) return [name ?? half ?? []].flat();
  const hasHalf = body.every(({ cells }) => cells[name]?.includes(cells[half] ?? ''));
  return hasHalf ? [name] : half === first ? [half, name] : [name, half];
}

/** The first column of names, and the next as well if each has only a half. Any later one may be a remark. */
function namesByContent({ isCommaStyle }: ListTable, body: readonly ListRow[]): number[] {
  const columns = columnsOf(body).map((column) => ({ column, cells: cellsIn(body, column) }));
  const named = columns.filter(
    ({ cells }) => mostly(cells, looksLikeName) && cells.length * 2 >= body.length,
  );
  const isShared = ({ cells }: (typeof named)[number]): boolean =>
    new Set(cells).size * (named.some((other) => mostly(other.cells, isWholeName)) ? 2 : 3) <= cells.length;
  const varied = named.filter((each) => !isShared(each));
  const capitalised = varied.filter(({ cells }) => mostly(cells, isCapitalised));
  const [first, second] = [capitalised, varied, named].find(({ length }) => length > 0) ?? [];
  if (!first)
    return columns
      .filter(({ cells }) => mostly(cells, (cell) => /\p{L}{2}/u.test(cell) && !cell.includes('@')))
      .slice(0, 1)
      .map(({ column }) => column);
  const isHalf = isCommaStyle || !mostly(first.cells, (cell) => cell.includes(' '));
  // Everyone has a surname, and only some have a remark.
  const isFilled =
    !!second && second.cells.length >= first.cells.length && !second.cells.some((cell) => REMARK.test(cell));
  return isHalf && isFilled && second.column === first.column + 1
    ? [first.column, second.column]
    : [first.column];
}

function findId(
  headings: readonly (Heading | undefined)[] | undefined,
  students: readonly ListRow[],
  names: readonly number[],
): number | undefined {
  const telling = columnsOf(students).filter((column) => {
    const cells = cellsIn(students, column);
    // A spreadsheet may have turned a long number into 1.2E+11.
    const isIntact = !cells.some((cell) => /^\d[.,]?\d*E\+\d+$/i.test(cell));
    return (
      !names.includes(column) &&
      isIntact &&
      cells.length * 2 > students.length &&
      new Set(cells).size === cells.length
    );
  });
  const holds =
    (pattern: RegExp) =>
    (column: number): boolean =>
      cellsIn(students, column).every((cell) => pattern.test(cell));
  // Without a heading, a number may be a PIN or a telephone's, and under one an address may be a parent's.
  if (!headings) return telling.find(holds(/^[^\s@]+@[^\s@]+$/));
  return OF_IDS.flatMap((wanted) => telling.filter((column) => headings[column] === wanted))[0];
}

function nameIn({ cells }: ListRow, table: ListTable, { headings, names }: Omit<ListColumns, 'id'>): string {
  return names
    .flatMap((column) => cells[column] || [])
    .join(table.isCommaStyle && headings === undefined ? ', ' : ' ');
}

/** The rows that are students, and not titles, headings or totals. */
export function proposeRows(table: ListTable, columns: Omit<ListColumns, 'id'>): ListRow[] {
  const { headings = -1 } = columns;
  const repeated = table.rows[headings]?.cells.join();
  const nameOf = (row: ListRow): string => nameIn(row, table, columns);
  const body = table.rows
    .slice(headings + 1)
    .filter((row) => /[\p{L}\ufffd]/u.test(nameOf(row)) && row.cells.join() !== repeated);
  const width = ({ cells }: ListRow): number => cells.filter(Boolean).length;
  const isPlainName = mostly(body.map(nameOf), looksLikeName);
  const role = table.rows[headings]?.cells.findIndex((cell) => /^(role|ruolo|papel)$/i.test(cell)) ?? -1;
  const rows = body.filter(
    (row) => (!isNoStudent(nameOf(row)) || !isPlainName) && !isStaff(row.cells[role] ?? ''),
  );
  const isSetApart = (row: ListRow, index: number): boolean => {
    const [next, others] = [rows[index + 1], rows.filter((other) => other !== row)];
    const hasGap = (next ? next.line - row.line : row.line - (rows[index - 1]?.line ?? 0)) > 1;
    const isNarrow = others.every((other) => width(other) > width(row));
    const isOneWord = !nameOf(row).includes(' ') && others.every((other) => nameOf(other).includes(' '));
    return (
      others.length > 1 &&
      (looksLikeName(nameOf(row)) || !isPlainName ? hasGap && (isNarrow || isOneWord) : hasGap || isNarrow)
    );
  };
  return rows.filter(
    (row, index) => !((index === rows.length - 1 || (index === 0 && headings < 0)) && isSetApart(row, index)),
  );
}

/** Proposes the columns of the name and of the id. It errs towards sending less. */
export function proposeColumns(table: ListTable): ListColumns {
  const headings = findHeadings(table.rows);
  const kinds = table.rows[headings ?? -1]?.cells.map(headingOf);
  const body = table.rows
    .slice((headings ?? -1) + 1)
    .filter(({ cells }) => !isNoStudent(cells.find(Boolean) ?? '') || cells.filter(Boolean).length > 1);
  const byHeadings = kinds ? namesByHeadings(kinds, body) : [];
  const names = byHeadings.length > 0 ? byHeadings : namesByContent(table, body);
  return { headings, names, id: findId(kinds, proposeRows(table, { headings, names }), names) };
}

/** All that leaves the browser of these rows. */
export function studentsIn(table: ListTable, columns: ListColumns, rows: readonly ListRow[]): ListLine[] {
  return rows.map((row) => ({
    name: nameIn(row, table, columns),
    id: row.cells[columns.id ?? -1] || undefined,
    line: row.line,
  }));
}
