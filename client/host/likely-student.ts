import { fold } from '../../shared/scenario/words.ts';

/** Someone on the class list. */
export interface Student {
  readonly seat: string;
  readonly name: string;
  readonly isOnline: boolean;
}

function wordsOf(name: string): string[] {
  return name
    .split(/[\s,.-]+/)
    .map(fold)
    .filter(Boolean);
}

/**
 * The one student whom a typed name means: with just these words in any order, or else with all of them among others.
 * A wrong guess would hand out someone's marks, so there is none if two fit, or if that student is here already.
 */
export function likelyStudent(typed: string, students: readonly Student[]): Student | undefined {
  const words = wordsOf(typed);
  const fitting = students.filter(({ name }) => words.every((word) => wordsOf(name).includes(word)));
  const exact = fitting.filter(({ name }) => wordsOf(name).length === words.length);
  const [only, other] = exact.length > 0 ? exact : fitting;
  return words.length === 0 || other || only?.isOnline ? undefined : only;
}
