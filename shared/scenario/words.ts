/** Longer than any name. Normalising takes quadratic time on a run of accents, so what follows is not looked at. */
const LONGEST_FOLDED = 400;

/** A word without its case, accents, spaces and punctuation, for matching names as people type them. */
export function fold(word: string): string {
  return word
    .slice(0, LONGEST_FOLDED)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/**
 * Looks up a name, however it is spelled, among the names that each meaning goes by. Give those in lower case, with
 * their accents: a name also matches without its accented letters, which a Windows-1252 file loses in decoding.
 */
export function vocabulary<Meaning>(
  names: readonly (readonly [Meaning, string])[],
): (word: string) => Meaning | undefined {
  const spellings = (word: string): string[] => [fold(word), word.replace(/\P{ASCII}/gu, '')].filter(Boolean);
  const meanings = new Map(
    names.flatMap(([meaning, words]) =>
      words
        .split(' ')
        .flatMap(spellings)
        .map((word) => [word, meaning]),
    ),
  );
  return (word) => meanings.get(word) ?? meanings.get(fold(word));
}

/** Whether a text has lost a character in decoding, as a Windows-1252 file loses its accented letters. */
export function hasLostCharacters(text: string): boolean {
  return text.includes('\ufffd');
}

/** Matches each word of a text. Neither a separate accent nor a letter that was lost in decoding splits a word. */
export const WORDS = /\p{L}[\p{L}\p{M}\ufffd]*/gu;

/** A whole number, however it is typed. "1.000" is none: it is one to some readers and a thousand to others. */
export function wholeNumber(value: unknown): number | undefined {
  const digits =
    typeof value === 'string'
      ? /^'?([+-]?) ?(?:(\d+)(?:[.,](?:0{1,2}|0{4,}))?|(\d(?:[.,]\d+)?e[+-]?\d+))$/i.exec(
          value.trim().replace(/[−–—‐‑]/, '-'),
        )
      : null;
  const number = digits ? Number(`${digits[1]}${digits[2] ?? digits[3]}`.replace(',', '.')) : value;
  // Adding 0 turns -0 into 0.
  return typeof number === 'number' && Number.isSafeInteger(number) ? number + 0 : undefined;
}
