import { msg } from '@lit/localize';
import Papa from 'papaparse';
import { Fields } from './json.ts';
import { refuse, type Problems } from './problems.ts';
import { wholeNumber } from './text.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** Titles and notes may fill this many lines above the headings. */
const LINES_ABOVE = 200;
const HEADINGS_TO_KNOW = 3;

function split(text: string, delimiter: string): Papa.ParseResult<string[]> {
  return Papa.parse<string[]>(text, { delimiter, newline: '\n' });
}

function findHeadings(
  lines: readonly string[],
  isHeading: (cell: string) => boolean,
): { index: number; delimiter: string } | undefined {
  for (const [index, line] of lines.slice(0, LINES_ABOVE).entries()) {
    if (line.startsWith('#')) continue;
    const delimiter = DELIMITERS.find(
      (candidate) => (split(line, candidate).data[0] ?? []).filter(isHeading).length >= HEADINGS_TO_KNOW,
    );
    if (delimiter) return { index, delimiter };
  }
  return undefined;
}

function looksLikeRecord(line: string, delimiter: string): boolean {
  return line.split(delimiter).filter((cell) => wholeNumber(cell) !== undefined).length >= HEADINGS_TO_KNOW;
}

/** Reads the rows below a line of headings, as a spreadsheet saves them. Nothing if there is no such line. */
export function readTable(
  text: string,
  isHeading: (cell: string) => boolean,
  problems: Problems,
): { headings: Fields; rows: Fields[] } | undefined {
  const lines = text.split('\n');
  const found = findHeadings(lines, isHeading);
  if (!found) return undefined;
  lines.slice(0, found.index).forEach((line, index) => {
    if (looksLikeRecord(line, found.delimiter)) {
      problems.add(msg('This row stands above the headings. Move it below them.'), { line: index + 1 });
    }
  });

  const { data, errors } = split(lines.slice(found.index).join('\n'), found.delimiter);
  const [headings = []] = data;
  const rows: Fields[] = [];
  let next = found.index + 1;
  data.forEach((cells, index) => {
    const line = next;
    next += cells.join('').split('\n').length;
    if (errors[0]?.row === index) refuse(msg('A quote is opened here and never closed.'), { line });
    const filled = cells.filter((cell) => cell.trim() !== '');
    const isNote = filled[0]?.startsWith('#') && !looksLikeRecord(cells.join('\t'), '\t');
    if (filled.length === 0 || isNote || cells.every((cell, column) => cell === headings[column])) return;
    if (cells.slice(headings.length).some((cell) => cell.trim() !== '')) {
      problems.add(msg('This row has more cells than there are headings.'), { line });
    } else {
      rows.push(
        new Fields(
          cells.map((cell, column) => [headings[column] ?? '', cell]),
          line,
        ),
      );
    }
  });
  return {
    headings: new Fields(
      headings.map((heading) => [heading, heading]),
      found.index + 1,
    ),
    rows,
  };
}
