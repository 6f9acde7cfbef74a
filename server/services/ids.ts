import { randomInt } from 'node:crypto';

const ID_ALPHABET = 'abcdefghijklmnopqrstuvwxyz0123456789';
const KEY_ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

/** So many characters, each drawn from an alphabet. */
export function randomWord(alphabet: string, length: number): string {
  return Array.from({ length }, () => alphabet.charAt(randomInt(alphabet.length))).join('');
}

/** A name for a room, a seat or an activity. It is public, and only has to be new. */
export function newId(length: number): string {
  return randomWord(ID_ALPHABET, length);
}

/** A key of 148 random bits. It has only letters and digits, which no chat or mail program drops or takes for markup. */
export function newKey(): string {
  return randomWord(KEY_ALPHABET, 25);
}

/** A seed for whoever names none. It is shown to people, and so is short enough to copy. */
export function randomSeed(): number {
  return randomInt(1_000_000);
}
