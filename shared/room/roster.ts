import { msg, str } from '@lit/localize';
import { excerpt, type Line } from '../scenario/problems.ts';

/** How many names one class list may have, and how long each may be. */
export const ROSTER_LIMITS = { names: 500, nameLength: 80 };

const MOST_NAMED = 10;

/** A name as it is kept: composed, with single spaces, and without the marks that only a word processor sees. */
export function tidyName(name: string): string {
  return name
    .normalize('NFC')
    .replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** What is wrong with a list of names, given the names that already have cards. Lines are counted from 1. */
export function rosterProblems(names: readonly Line[], listed: readonly string[]): string[] {
  const { names: most, nameLength } = ROSTER_LIMITS;
  if (names.length === 0) return [msg('The list has no names.')];
  if (names.length > most)
    return [msg(str`A list may have ${most} names at most, and this has ${names.length}.`)];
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
