import { msg } from '@lit/localize';
import Papa from 'papaparse';
import { Fields } from './json.ts';
import { refuse, type Line, type Problems } from './problems.ts';
import { wholeNumber } from './words.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** Titles and notes may fill this many lines above the headings. */
const LINES_ABOVE = 200;
const HEADINGS_TO_KNOW = 3;

/** The most columns that a spreadsheet can have. A longer line is not taken for the headings. */
const MOST_COLUMNS = 16_384;

function split(text: string, delimiter: string): string[] {
  return Papa.parse<string[]>(text, { delimiter, newline: '\n' }).data[0] ?? [];
}

function findHeadings(
  lines: readonly Line[],
  isHeading: (cell: string) => boolean,
): { index: number; delimiter: string } | undefined {
  for (const [index, { text }] of lines.slice(0, LINES_ABOVE).entries()) {
    if (text.startsWith('#')) continue;
    const delimiter = DELIMITERS.find((candidate) => {
      const cells = split(text, candidate);
      return cells.length <= MOST_COLUMNS && cells.filter(isHeading).length >= HEADINGS_TO_KNOW;
    });
    if (delimiter) return { index, delimiter };
  }
  return undefined;
}

function looksLikeRecord(cells: readonly string[]): boolean {
  return cells.filter((cell) => wholeNumber(cell) !== undefined).length >= HEADINGS_TO_KNOW;
}

/**
 * Reads the rows below a line of headings, as a spreadsheet or Markdown has them. `notes` are the titles above it and
 * the prose around it. Nothing if there is no such line.
 */
export function readTable(
  all: readonly Line[],
  isHeading: (cell: string) => boolean,
  problems: Problems,
): { headings: Fields; rows: Fields[]; notes: Line[] } | undefined {
  const lines = all.filter(({ isProse }) => !isProse);
  const found = findHeadings(lines, isHeading);
  if (!found) return undefined;
  const { index: first, delimiter } = found;
  for (const { text, line } of lines.slice(0, first)) {
    if (looksLikeRecord(text.split(delimiter, MOST_COLUMNS)))
      problems.add(msg('This row stands above the headings. Move it below them.'), { line });
  }

  let headings: { readonly cells: string[]; readonly isKnown: boolean[]; readonly line?: number } | undefined;
  const knownCells = (cells: readonly string[], line?: number): Fields => {
    const pairs = cells.flatMap((cell, column): Fields['pairs'] =>
      headings?.isKnown[column] ? [[headings.cells[column] ?? '', cell]] : [],
    );
    return new Fields(pairs, line);
  };
  const rows: Fields[] = [];
  const notes = [...lines.slice(0, first), ...all.filter(({ isProse }) => isProse)];
  let next = first;
  const readRow = ({ data: cells, errors }: Papa.ParseStepResult<string[]>): void => {
    const line = lines[next]?.line;
    // A quoted cell may take several lines.
    next += cells.join('').split('\n').length;
    if (errors.length > 0) refuse(msg('A quote is opened here and never closed.'), { line });
    const { cells: names } = (headings ??= { cells, isKnown: cells.map(isHeading), line });
    const firstFilled = cells.find((cell) => cell.trim() !== '');
    const isNote = firstFilled?.startsWith('#') && !looksLikeRecord(cells);
    const isRule = cells.every((cell) => /^[\s:-]*$/.test(cell)) && cells.some((cell) => cell.includes('--'));
    if (isNote && line) notes.push({ text: cells.join(delimiter), line });
    if (
      firstFilled === undefined ||
      isNote ||
      isRule ||
      cells.every((cell, column) => cell === names[column])
    )
      return;
    if (cells.some((cell, column) => column >= names.length && cell.trim() !== ''))
      problems.add(msg('This row has more cells than there are headings.'), { line });
    else rows.push(knownCells(cells, line));
  };
  const texts = lines.slice(first).map(({ text }) => text);
  Papa.parse<string[]>(texts.join('\n'), { delimiter, newline: '\n', step: readRow });
  return headings && { headings: knownCells(headings.cells, headings.line), rows, notes };
}
