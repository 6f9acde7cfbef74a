import { msg, str } from '@lit/localize';
import { excerpt, type Line } from '../scenario/problems.ts';

/** How many names one class list may have, and how long each may be. */
export const ROSTER_LIMITS = { names: 500, nameLength: 80 };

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

/** What is wrong with a list of names, given the names that already have cards. Lines are counted from 1. */
export function rosterProblems(names: readonly Line[], listed: readonly string[]): string[] {
  const { names: most, nameLength } = ROSTER_LIMITS;
  if (names.length === 0) return [msg('The list has no names.')];
  if (names.length > most) return [tooManyNames(names.length)];
  const known = new Set(listed.map((name) => name.toLowerCase()));
  const firstLines = new Map<string, number>();
  const problemOf = ({ text, line }: Line): string | undefined => {
    const [key, name] = [text.toLowerCase(), excerpt(text)];
    const first = firstLines.get(key);
    firstLines.set(key, first ?? line);
    if (text === '') return msg(str`Line ${line} has no name.`);
    if (/[\p{Cc}\p{Cs}\ufffd]/u.test(text))
      return msg(str`Line ${line} has a character that cannot be read.`);
    if (text.length > nameLength)
      return msg(str`Line ${line}: "${name}" is longer than ${nameLength} characters.`);
    if (known.has(key)) return msg(str`Line ${line}: "${name}" already has a card in this room.`);
    if (first === undefined) return undefined;
    return msg(str`Line ${line}: "${name}" is also on line ${first}. Add an initial to tell them apart.`);
  };
  return names.flatMap((name) => problemOf(name) ?? []).slice(0, MOST_NAMED);
}
