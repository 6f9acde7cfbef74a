import Papa from 'papaparse';
import type { Measures } from '../games/game.ts';
import { printable } from '../printable.ts';

/** Headings, and the rows below them. */
export interface Table {
  readonly columns: readonly string[];
  readonly rows: readonly Measures[];
}

/** A formula that begins a cell only for a spreadsheet that splits lines at the other separator. */
const FORMULA_AFTER_OTHER = { ',': /;(?=[\s"]*[=+@-])/g, ';': /,(?=[\s"]*[=+@-])/g };

/**
 * Rows as CSV lines. Text that a spreadsheet would take for a formula gets an apostrophe before it, whichever of the
 * two separators that spreadsheet expects. If it expects the other one, it heeds quotes only in the first column.
 */
export function csvLines(rows: readonly Measures[], delimiter: ',' | ';' = ','): string {
  if (rows.length === 0) return '';
  const harmless = (text: string, column: number): string =>
    column === 0 ? printable(text) : printable(text).replace(FORMULA_AFTER_OTHER[delimiter], "$&'");
  const cells = rows.map((row) =>
    row.map((cell, column) => (typeof cell === 'string' ? harmless(cell, column) : cell)),
  );
  const quotes = (cell: unknown): boolean => typeof cell === 'string' && /[,;]/.test(cell);
  return `${Papa.unparse(cells, { delimiter, quotes, escapeFormulae: /^[=+@-]/, newline: '\n' })}\n`;
}
