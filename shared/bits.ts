/** The digits of base64url, from 0 to 63. */
export const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const BITS_PER_DIGIT = 6;

/** Writes flags as base64url digits, six to a digit, lowest bit first. */
export function packBits(flags: readonly boolean[]): string {
  let text = '';
  for (let start = 0; start < flags.length; start += BITS_PER_DIGIT) {
    let digit = 0;
    for (let bit = 0; bit < BITS_PER_DIGIT; bit++) if (flags[start + bit]) digit |= 1 << bit;
    text += DIGITS.charAt(digit);
  }
  return text;
}

/** Reads back `count` flags. Throws if the text was written for another number of them. */
export function unpackBits(text: string, count: number): boolean[] {
  if (text.length !== Math.ceil(count / BITS_PER_DIGIT)) throw new Error(`Expected ${count} bits.`);
  const flags: boolean[] = [];
  for (const character of text) {
    const digit = DIGITS.indexOf(character);
    if (digit < 0) throw new Error('Expected base64url digits.');
    for (let bit = 0; bit < BITS_PER_DIGIT; bit++) flags.push((digit & (1 << bit)) !== 0);
  }
  return flags;
}
