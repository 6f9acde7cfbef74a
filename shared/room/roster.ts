import { msg, str } from '@lit/localize';
import { excerpt } from '../scenario/problems.ts';
import { hasLostCharacters } from '../scenario/words.ts';

/** How many names one class list may have, and how long each name and each id may be. */
export const ROSTER_LIMITS = { names: 500, nameLength: 80, idLength: 120 };

const MOST_NAMED = 10;

/** Composing makes a text at most this many times shorter. */
const MOST_COMPOSED = 4;

/**
 * A name as it is kept: composed, with single spaces, and without the marks that only a word processor sees. One that
 * is sure to be too long is not composed, which takes quadratic time on a run of accents.
 */
export function tidyName(name: string): string {
  const visible = name
    .replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  return visible.length > ROSTER_LIMITS.nameLength * MOST_COMPOSED ? visible : visible.normalize('NFC');
}

/** Why a list is refused for its number of names. */
export function tooManyNames(count: number): string {
  return msg(str`A list may have ${ROSTER_LIMITS.names} names at most, and this has ${count}.`);
}

/** Someone on a class list, with the id by which their school knows them. */
export interface Student {
  readonly name: string;
  readonly id?: string | undefined;
}

/** A student on a new list, and the line that has them, counted from 1. */
export interface ListLine extends Student {
  readonly line: number;
}

/** Each line of a new list, with the student that it names if they have a card already. Namesakes are told apart by id. */
export function matchList<Known extends Student>(
  list: readonly ListLine[],
  known: readonly Known[],
): (ListLine & { readonly known?: Known | undefined })[] {
  const unmatched = new Map<string, Known[]>();
  for (const student of known) {
    const key = student.name.toLowerCase();
    unmatched.set(key, [...(unmatched.get(key) ?? []), student]);
  }
  const take = ({ name }: Student, fits: (student: Known) => boolean): Known | undefined => {
    const namesakes = unmatched.get(name.toLowerCase()) ?? [];
    const index = namesakes.findIndex(fits);
    return index < 0 ? undefined : namesakes.splice(index, 1)[0];
  };
  const byId = list.map((line) => (line.id ? take(line, ({ id }) => id === line.id) : undefined));
  return list.map((line, index) => ({ ...line, known: byId[index] ?? take(line, () => true) }));
}

function textProblem({ name, id = '', line }: ListLine): string | undefined {
  const { nameLength, idLength } = ROSTER_LIMITS;
  if (name === '') return msg(str`Line ${line} has no name.`);
  if (hasLostCharacters(name + id))
    return msg(
      str`Line ${line} has lost a letter. Save the file again as “CSV UTF-8”, or copy and paste its cells.`,
    );
  if (/[\p{Cc}\p{Cs}]/u.test(name + id)) return msg(str`Line ${line} has a character that cannot be read.`);
  if (name.length > nameLength)
    return msg(str`Line ${line}: "${excerpt(name)}" is longer than ${nameLength} characters.`);
  return id.length > idLength
    ? msg(str`Line ${line}: "${excerpt(id)}" is longer than ${idLength} characters.`)
    : undefined;
}

/** What is wrong with a list, given the students who have cards already. */
export function rosterProblems(list: readonly ListLine[], known: readonly Student[]): string[] {
  if (list.length === 0) return [msg('The list has no names.')];
  if (list.length > ROSTER_LIMITS.names) return [tooManyNames(list.length)];
  const firstOfName = new Map<string, ListLine>();
  const holders = new Map(known.map(({ id, name }) => [id, name]));
  const problemOf = (student: ListLine & { readonly known?: Student | undefined }): string | undefined => {
    const { name, id, line } = student;
    const first = firstOfName.get(name.toLowerCase());
    if (!first) firstOfName.set(name.toLowerCase(), student);
    if (first && !(id && first.id && id !== first.id))
      return msg(
        str`Line ${line}: "${excerpt(name)}" is also on line ${first.line}. Add an initial to tell them apart.`,
      );
    const keptId = student.known?.id;
    if (id && keptId && id !== keptId)
      return msg(
        str`Line ${line}: "${excerpt(name)}" has a card with the id "${excerpt(keptId)}". If this is another student, add an initial.`,
      );
    if (!id || keptId) return undefined;
    const holder = holders.get(id);
    if (holder) return msg(str`Line ${line}: the id "${excerpt(id)}" belongs to "${excerpt(holder)}".`);
    holders.set(id, name);
    return undefined;
  };
  return matchList(list, known)
    .flatMap((student) => textProblem(student) ?? problemOf(student) ?? [])
    .slice(0, MOST_NAMED);
}
