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

/** Looks up a name, however it is spelled, among the folded names that each meaning goes by. */
export function vocabulary<Meaning>(
  names: readonly (readonly [Meaning, string])[],
): (word: string) => Meaning | undefined {
  const meanings = new Map(
    names.flatMap(([meaning, words]) => words.split(' ').map((word) => [word, meaning])),
  );
  return (word) => meanings.get(word) ?? meanings.get(fold(word));
}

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
