import { msg, str } from '@lit/localize';
import { SCENARIO_VERSION } from './export.ts';
import { codeIn, FENCE } from './fences.ts';
import { Fields, fromParsed, looksLikeJson, parseJson, type Value } from './json.ts';
import { checkLength, checkRows, type ScenarioLimits } from './limits.ts';
import { excerpt, Problems, refuse, type Line } from './problems.ts';
import { fold, wholeNumber } from './words.ts';

/** A scenario, told apart into the two forms that a game's reader has to know. */
export type Source =
  | { readonly form: 'json'; readonly value: Value }
  | { readonly form: 'text'; readonly lines: readonly Line[] };

function refuseOtherFormats(text: string): void {
  const start = text.trimStart().slice(0, 200);
  if (['PK\x03\x04', '\ufffd\ufffd\x11'].some((mark) => start.startsWith(mark))) {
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
  // Every other byte of Latin letters in UTF-16 is zero.
  if (/^\0?(?:[\t\n -~]\0){4}/.test(text))
    refuse(msg('This file is UTF-16 without a byte-order mark. Save it as UTF-8.'));
  if (text.includes('\0')) refuse(msg('This is not a text file. A scenario is JSON, CSV or a printed map.'));
  if (start === '') refuse(msg('The scenario is empty.'));
}

/** Text with `\n` for line ends, and nothing invisible. */
function plainText(file: string): string {
  const text = file
    .replace(/\r\r?\n|[\r\u0085\u2028\u2029]/g, '\n')
    .replace(/[\ufeff\u200b\u200e\u200f\u2060]/g, '')
    .replace(/[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g, ' ');
  refuseOtherFormats(text);
  // DOS tools end a file with Ctrl-Z.
  return text.endsWith('\x1a') ? text.slice(0, -1) : text;
}

/** A spreadsheet may save a million rows of nothing but separators. They count as empty, and cost no memory. */
function filledLines(text: string, limits: ScenarioLimits): Line[] {
  const lines: Line[] = [];
  const content = /[^\s,;|]/g;
  let start = 0;
  for (let line = 1; content.test(text); line++) {
    let end = text.indexOf('\n', start);
    for (; end >= 0 && end < content.lastIndex; end = text.indexOf('\n', start)) {
      start = end + 1;
      line++;
    }
    if (end < 0) end = text.length;
    checkRows(lines.push({ text: text.slice(start, end), line }), limits);
    content.lastIndex = start = end + 1;
  }
  return lines;
}

/** The lines of a text without its code fences, as a chat or a README has them. Those around the fences are prose. */
function unfenced(lines: readonly Line[]): Line[] {
  let isInside = false;
  return lines.flatMap((line) => {
    if (!FENCE.test(line.text)) return [{ ...line, isProse: !isInside }];
    isInside = !isInside;
    return [];
  });
}

/** Opens a file's text, or its parsed JSON. */
export function openScenario(scenario: unknown, limits: ScenarioLimits, problems = new Problems()): Source {
  if (typeof scenario !== 'string') return { form: 'json', value: fromParsed(scenario, limits) };
  checkLength(scenario.length, limits);
  const text = plainText(scenario);
  const code = FENCE.test(text) ? codeIn(text) : '';
  if (code.trim() === '') {
    if (looksLikeJson(text)) return { form: 'json', value: parseJson(text, limits) };
    // A fence may be left, if only the closing one was copied.
    return { form: 'text', lines: filledLines(text, limits).filter((line) => !FENCE.test(line.text)) };
  }
  const lines = unfenced(filledLines(text, limits));
  if (!looksLikeJson(code)) return { form: 'text', lines };
  for (const line of lines) if (line.isProse) problems.passOver(line);
  return { form: 'json', value: parseJson(code, limits) };
}

function valueOf(fields: Fields, name: string): Value | undefined {
  return fields.pairs.find(([key]) => fold(key) === name)?.[1];
}

/** Whether an object is one of our own exports or states, for this game. */
export function isOwnExport(fields: Fields, game: string): boolean {
  return valueOf(fields, 'game') === game;
}

/** Refuses an export from a later version, and one that is for another game. */
export function checkExport(source: Source, otherGames: readonly string[]): void {
  if (source.form !== 'json' || !(source.value instanceof Fields)) return;
  const fields = source.value;
  // Someone who has trimmed a file by hand may have dropped its version.
  const version = excerpt(valueOf(fields, 'version') ?? '1');
  if (valueOf(fields, 'format') === 'gridroom' && wholeNumber(version) !== SCENARIO_VERSION) {
    refuse(
      msg(str`This file has format version ${version}, which this Gridroom cannot read. Update Gridroom.`),
    );
  }
  if (otherGames.some((game) => isOwnExport(fields, game)))
    refuse(msg('This scenario is for the other game.'));
}
