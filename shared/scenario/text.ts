import { msg } from '@lit/localize';
import { refuse } from './problems.ts';

/** Every JavaScript runtime has it, but the language's own types do not. */
declare const TextDecoder: new (
  encoding: string,
  options?: { fatal: boolean },
) => { decode(bytes: Uint8Array): string };

/** Bytes 0x80 to 0x9f in Windows-1252. Some Node versions decode them as Latin-1 control characters. */
const WINDOWS_1252 = '€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ';

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) {
    return new TextDecoder('utf-16le').decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) {
    return new TextDecoder('utf-16be').decode(bytes);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252')
      .decode(bytes)
      .replace(/[\x80-\x9f]/g, (control) => WINDOWS_1252.charAt(control.charCodeAt(0) - 0x80));
  }
}

function refuseOtherFormats(text: string): void {
  const start = text.trimStart().slice(0, 200);
  if (['PK\x03\x04', 'ÐÏ\x11', '\ufffd\ufffd\x11'].some((mark) => start.startsWith(mark))) {
    refuse(
      msg(
        'This is a workbook or a document, not a text file. Save it as CSV, or copy its cells and paste them.',
      ),
    );
  }
  if (start.startsWith('%PDF') || start.startsWith('{\\rtf')) {
    refuse(msg('This is a formatted document. Copy its text and paste it, or save it as plain text.'));
  }
  if (/^<[!?a-z]/i.test(start)) {
    refuse(msg('This is a web page, not a scenario. Check the address, or use the link to the raw file.'));
  }
  if (text.includes('\0')) refuse(msg('This is not a text file. A scenario is JSON, CSV or a printed map.'));
  if (start === '') refuse(msg('The scenario is empty.'));
}

/** Turns a file into plain text: any usual encoding, `\n` for line ends, and nothing invisible. */
export function plainText(file: Uint8Array | string): string {
  const text = (typeof file === 'string' ? file : decode(file))
    .replace(/\r\r?\n|[\r\u0085\u2028\u2029]/g, '\n')
    .replace(/[\ufeff\u200b\u200e\u200f\u2060]/g, '')
    .replace(/[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g, ' ');
  refuseOtherFormats(text);
  // DOS tools end a file with Ctrl-Z.
  return text.endsWith('\x1a') ? text.slice(0, -1) : text;
}

/** A word without its case, accents, spaces and punctuation, for matching names as people type them. */
export function fold(word: string): string {
  return word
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
