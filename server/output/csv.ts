import Papa from 'papaparse';
import type { Measures } from '../../shared/games/game.ts';
import { printable } from './printable.ts';

/** Headings, and the rows below them. */
export interface Table {
  readonly columns: readonly string[];
  readonly rows: readonly Measures[];
}

/** Rows as CSV lines. Text that a spreadsheet would take for a formula gets an apostrophe before it. */
export function csvLines(rows: readonly Measures[], delimiter = ','): string {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === 'string' ? printable(cell) : cell)));
  return rows.length === 0
    ? ''
    : `${Papa.unparse(cells, { delimiter, escapeFormulae: true, newline: '\n' })}\n`;
}
