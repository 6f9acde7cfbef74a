import { parse as parseJsonc, visit } from 'jsonc-parser';
import { badLesson } from '../room/lesson.ts';
import { codeIn, FENCE } from '../scenario/fences.ts';
import { excerpt } from '../scenario/problems.ts';
import { hasLostCharacters } from '../scenario/words.ts';

const DEEPEST = 24;
const OPTIONS = { allowTrailingComma: true };

/** What to tell someone whose file is in another encoding. */
export const SAVE_AS_UTF_8 = 'Save the file as UTF-8, which Notepad offers under Save as, Encoding.';

/** A file without its Markdown fence and the prose around that, line for line. */
function unfenced(file: string): string {
  const code = FENCE.test(file) && !/^\s*[{/]/.test(file) ? codeIn(file) : '';
  // A fence may be left, if only the closing one was copied.
  return code.trim() === '' ? file.replace(FENCE, '') : code;
}

function checkIsText(file: string): void {
  if (file.trim() === '') throw badLesson('The file is empty.');
  if (file.includes('\0') || /^(%PDF|\{\\rtf)/.test(file))
    throw badLesson(
      `This is a document, or text in an encoding that cannot be read. A lesson is plain text. ${SAVE_AS_UTF_8}`,
    );
  if (/^\s*<[!?a-z]/i.test(file))
    throw badLesson('This is a web page, not a lesson. Use the link to the raw file.');
}

function whyBroken(rest: string): string {
  const near = excerpt(rest.slice(0, 50).split(/[\r\n]/)[0]);
  if (hasLostCharacters(near))
    return `the JSON breaks at "${near}", where a character could not be read. Use straight quotes and plain hyphens. ${SAVE_AS_UTF_8}`;
  return `the JSON ${near ? `breaks at "${near}"` : 'ends too soon'}. Look for a missing comma, straight quote or bracket.`;
}

/** Refuses broken JSON, and the names that would hide a value: a repeated one, and the one that JavaScript treats apart. */
function checkSyntax(json: string): void {
  const open: Set<string>[] = [];
  const begin = (): void => {
    if (open.push(new Set()) > DEEPEST)
      throw badLesson(`The lesson is nested deeper than ${DEEPEST} levels.`);
  };
  visit(
    json,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty(name, _offset, _length, line) {
        if (name === '__proto__') throw badLesson(`Line ${line + 1}: a lesson has no field "__proto__".`);
        if (open.at(-1)?.has(name)) throw badLesson(`Line ${line + 1}: "${excerpt(name)}" is given twice.`);
        open.at(-1)?.add(name);
      },
      onError(_error, offset, _length, line) {
        throw badLesson(`Line ${line + 1}: ${whyBroken(json.slice(offset))}`);
      },
    },
    OPTIONS,
  );
}

/**
 * The data in a lesson's file, which may have comments, trailing commas and a Markdown fence. It has been through plain
 * JSON, so that whatever is checked in it is exactly what will be stored.
 */
export function lessonData(file: string): unknown {
  checkIsText(file);
  const json = unfenced(file);
  checkSyntax(json);
  return JSON.parse(JSON.stringify(parseJsonc(json, [], OPTIONS)));
}
