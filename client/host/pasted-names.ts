import Papa from 'papaparse';
import { tidyName } from '../../shared/room/roster.ts';
import type { Line } from '../../shared/scenario/problems.ts';
import { vocabulary } from '../../shared/scenario/words.ts';

const isHeading = vocabulary([
  [true, 'name names fullname firstname lastname surname student students pupil pupils email class no n id'],
  [
    true,
    'nome nomi nomes cognome sobrenome apelido nomecompleto nomeecognome cognomeenome alunno alunni studente studenti aluno alunos classe turma numero',
  ],
]);

/** A bullet or a number before a name. */
const LIST_MARK = /^(?:[-–•*·]|\d{1,3}\s?[.)–-]?)\s+|^\d{1,3}[.)]/;

/** The cells that are no part of a name: a number, a date, a class such as 8A, M or F, or an e-mail address. */
function isOther(cell: string): boolean {
  return /^[\d\s./-]*$|^[MF]$|^\d{1,2}[°ºª]? ?\p{L}$|^\S+@\S+$/u.test(cell);
}

/**
 * The names in a list or a spreadsheet's columns, with their lines. A row's cells are joined, as first and last names
 * are. Commas part names only in a list that is all on one line: elsewhere they belong to "Rossi, Mario".
 */
export function pastedNames(pasted: string): Line[] {
  const text = pasted.replace(/\r\n?/g, '\n');
  const isOneLine = !text.trim().includes('\n');
  const headings = text.trim().split('\n', 1).join().split(',');
  const isCsv = !isOneLine && headings.length > 1 && headings.some((cell) => isHeading(cell));
  const delimiter = text.includes('\t') ? '\t' : isCsv ? ',' : ';';
  const rows =
    isOneLine &&
    /[,;\t].*[,;\t]/.test(text) &&
    !text.split('\t').some((cell) => cell.trim() && isOther(cell.trim()))
      ? text.split(/[,;\t]/).map((name) => [name])
      : text.split('\n').map((line) => Papa.parse<string[]>(line, { delimiter }).data[0] ?? []);
  const lines = rows.map((cells, index) => {
    const filled = cells.map(tidyName).filter((cell) => !isOther(cell));
    return {
      cells: filled,
      text: filled
        .join(' ')
        .replace(LIST_MARK, '')
        .replace(/[,;]+$/, '')
        .trim(),
      line: index + 1,
    };
  });
  const [first, ...others] = lines.filter((line) => line.text !== '');
  const names =
    !first ||
    first.cells.some(
      (cell) => isHeading(cell) || cell.split(' ').every((word) => isHeading(word) || isOther(word)),
    )
      ? others
      : [first, ...others];
  return names.map(({ text: name, line }) => ({ text: name, line }));
}
