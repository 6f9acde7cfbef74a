import Papa from 'papaparse';
import { tidyName } from '../../../shared/room/roster.ts';
import { looksLikeName, REMARK } from './list-words.ts';

/** A row that has something in it, and the line on which it begins. */
export interface ListRow {
  readonly cells: readonly string[];
  readonly line: number;
}

/** A class list as a table. */
export interface ListTable {
  readonly rows: readonly ListRow[];
  /** Set if its columns were parted by a comma and a space, as the two halves of "Rossi, Ana" are. */
  readonly isCommaStyle: boolean;
}

/** Where several would do, the earlier one is meant: a comma may be part of a name. */
const DELIMITERS = ['\t', ';', '|', ','];
/** A bullet or a number before a name. */
const LIST_MARK = /^(?:[-–•*·]|\d{1,3}\s?[.)–-]?)\s+(?=[\p{L}\ufffd])|^\d{1,3}[.)](?=[\p{L}\ufffd]{2})/u;
/** What begins a remark, an address or a number after a name, in a list that has no columns. */
const AFTER_NAME = /\s[-–—]\s|\s?\((?=.{3})|:\s|,\s?(?=\p{Ll}{4})|\s(?=\S{1,64}@|[A-Z]{0,3}\d{4})/u;
/** The lines that only frame a table. */
const FRAME = /^(?:sep=.|```.*|[\s|:+=-]+)$/i;

/** A cell without what a spreadsheet adds to keep it text. */
function tidyCell(cell: string): string {
  return tidyName(cell).replace(/^="(.*)"$|^'(?=\d)/, '$1');
}

function rowsBy(text: string, delimiter: string): ListRow[] {
  const whole = Papa.parse<string[]>(text, { delimiter, newline: '\n' });
  // A quotation mark that is never closed would swallow every later line.
  const records =
    whole.errors.length === 0
      ? whole.data
      : text.split('\n').map((line) => {
          const { data, errors } = Papa.parse<string[]>(line, { delimiter });
          return errors.length === 0 ? (data[0] ?? []) : line.split(delimiter);
        });
  let next = 1;
  return records.map((cells) => {
    const line = next;
    next += cells.join().split('\n').length;
    return { cells: cells.map(tidyCell), line };
  });
}

/** How many rows have the commonest number of cells, among those that have several. */
function evenRows(rows: readonly ListRow[]): number {
  const counts = new Map<number, number>();
  for (const { cells } of rows)
    if (cells.length > 1) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  return Math.max(0, ...counts.values());
}

/** The recipients of an e-mail: `Rossi, Ana <ana@example.org>; …`. */
function recipients(text: string): ListRow[] {
  return text.split('\n').flatMap((line, index) =>
    line
      .replace(/^\s*(?:to|cc|bcc|a|para):/i, '')
      .replace(/>\s*,/g, '>;')
      .split(';')
      .map((recipient) => {
        const [name = '', address = ''] =
          recipient.includes('<') || !recipient.includes('@') ? recipient.split(/[<>]/) : ['', recipient];
        return { cells: [tidyName(name).replace(/^["'](.*)["']$/, '$1'), address.trim()], line: index + 1 };
      }),
  );
}

/** Names that stand side by side on one line. Two single words are the halves of one name. */
function namesOnOneLine(rows: readonly ListRow[]): ListRow[] | undefined {
  const [only, second] = rows;
  const names = only?.cells.filter(Boolean) ?? [];
  const areSeveral = names.length > 2 || (names.length === 2 && names.every((name) => name.includes(' ')));
  if (!only || second || !areSeveral || !names.every(looksLikeName)) return undefined;
  return names.map((name) => ({ cells: [name], line: only.line }));
}

/** A line of a plain list, with whatever follows the name in a column of its own. */
function splitRemark({ cells: [cell = ''], line }: ListRow): ListRow {
  const text = cell.replace(LIST_MARK, '').replace(/[,;]$/, '');
  const afterComma = REMARK.test(text.slice(text.lastIndexOf(',') + 1)) ? /,[^,]*$/.exec(text) : null;
  const { index = text.length } = AFTER_NAME.exec(text) ?? afterComma ?? {};
  return { cells: [text.slice(0, index).trim(), text.slice(index).replace(/^[\s,:–—-]+/, '')], line };
}

/** Reads what was pasted or chosen: a spreadsheet's cells, an export, a typed list, or the recipients of an e-mail. */
export function listTable(given: string): ListTable {
  const lines = given
    .replace(/^\ufeff/, '')
    .split(/\r\n?|\n/)
    .map((line) => (FRAME.test(line) ? '' : line));
  const filled = (rows: readonly ListRow[]): ListRow[] => rows.filter(({ cells }) => cells.some(Boolean));
  const isMost = (count: number): boolean => count * 2 >= lines.filter((line) => line.trim()).length;
  const text = lines.join('\n');
  if (
    !text.includes('\t') &&
    isMost(lines.filter((line) => /@[^<>\s]{1,255}>\s*(?:[;,]|$)/.test(line)).length)
  )
    return { rows: filled(recipients(text)), isCommaStyle: false };

  // Text from a PDF has runs of spaces between its columns.
  const isAligned = !/[\t;|]/.test(text) && lines.every((line) => !line.trim() || /\S {2,}\S/.test(line));
  const readings = DELIMITERS.map((delimiter) => {
    const rows = filled(
      rowsBy(
        isAligned ? lines.map((line) => line.trim().replace(/ {2,}/g, '\t')).join('\n') : text,
        delimiter,
      ),
    );
    return { delimiter, rows, even: evenRows(rows) };
  });
  const best = readings.reduce((a, b) => (b.even > a.even ? b : a));
  const [byTabs = best] = readings;
  const { delimiter, rows } = best.even * 2 >= best.rows.length || best.delimiter !== ',' ? best : byTabs;
  const isPlain = rows.every(({ cells }) => !cells.slice(1).some(Boolean));
  if (isPlain) return { rows: rows.map(splitRemark), isCommaStyle: false };
  const unmarked = rows.map(({ cells: [first = '', ...others], line }) => ({
    cells: [first.replace(LIST_MARK, ''), ...others],
    line,
  }));
  return { rows: namesOnOneLine(unmarked) ?? unmarked, isCommaStyle: delimiter === ',' && !/,\S/.test(text) };
}
