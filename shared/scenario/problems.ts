import { msg, str } from '@lit/localize';
import { Refusal, type ErrorBody } from '../refusal.ts';
import { hasLostCharacters } from './words.ts';

/** Where something stands in its file. Both count from 1. */
export interface Place {
  readonly line?: number | undefined;
  readonly record?: number | undefined;
}

/** A line of a file that is not empty, with its number, counted from 1. */
export interface Line {
  readonly text: string;
  readonly line: number;
  /** It stands outside the file's code fences, and so is prose. */
  readonly isProse?: boolean;
}

/** One thing wrong with a scenario. The message is whole: it names the place too. */
export interface Problem extends Place {
  readonly field?: string | undefined;
  readonly message: string;
}

const MOST_PROBLEMS = 20;

/** A scenario that is wrong or ambiguous, with up to twenty reasons. */
export class BadScenario extends Refusal {
  constructor(readonly problems: readonly Problem[]) {
    super('bad-scenario', problems.map(({ message }) => message).join('\n'));
  }

  override toJSON(): ErrorBody & { problems: readonly Problem[] } {
    return { ...super.toJSON(), problems: this.problems };
  }
}

/** A place in words. Like all the reader's words, they are in the page's language, and English elsewhere. */
export function placeName({ line, record }: Place): string {
  if (record !== undefined && line !== undefined) return msg(str`record ${record} (line ${line})`);
  if (record !== undefined) return msg(str`record ${record}`);
  return line === undefined ? '' : msg(str`line ${line}`);
}

function problemAt(cause: string, { line, record }: Place, field?: string): Problem {
  const where = placeName({ line, record });
  return { line, record, field, message: where ? `${where}: ${cause}` : cause };
}

/** Gives up on a scenario for a cause after which nothing more can be read. */
export function refuse(cause: string, place: Place = {}): never {
  throw new BadScenario([problemAt(cause, place)]);
}

/** Reads a scenario. If that fails and its text has lost characters, which may be why, it says how to save the file. */
export function withEncodingAdvice<Read>(scenario: unknown, read: () => Read): Read {
  try {
    return read();
  } catch (error) {
    // A workbook or a picture is not text in any encoding.
    const isText = typeof scenario === 'string' && !scenario.includes('\0');
    if (!(error instanceof BadScenario && isText && hasLostCharacters(scenario))) throw error;
    const advice = msg(
      'This file is not UTF-8, so some of its characters could not be read. Save it as UTF-8, which a spreadsheet calls "CSV UTF-8".',
    );
    throw new BadScenario([...error.problems.slice(0, MOST_PROBLEMS - 1), problemAt(advice, {})]);
  }
}

/** Gathers problems, so that a file can be mended in one go. */
export class Problems {
  /** The lines that have figures and were not used. They do not keep a scenario from loading. */
  readonly unread: Problem[] = [];
  /** What to add to the first complaint about a cell beyond the board's far edges. */
  offBoardAdvice = '';
  readonly #found: Problem[] = [];

  /** Notes a line that was passed over, if it has a figure. After twenty, one more stands for all the rest. */
  passOver({ text, line }: Line, cause?: string): void {
    if (!/\d/.test(text) || this.unread.length > MOST_PROBLEMS) return;
    const message =
      this.unread.length < MOST_PROBLEMS
        ? (cause ??
          msg(str`"${excerpt(text)}" has a figure that was not understood. Check the board against it.`))
        : msg('This line and perhaps later ones also have figures that were not understood.');
    this.unread.push(problemAt(message, { line }));
  }

  /** Notes a problem. The twentieth ends the reading. */
  add(cause: string, place: Place = {}, field?: string): undefined {
    if (this.#found.push(problemAt(cause, place, field)) >= MOST_PROBLEMS) this.check();
    return undefined;
  }

  /** Throws if there is any. */
  check(): void {
    if (this.#found.length > 0) throw new BadScenario(this.#found);
  }
}

/** A value from the file, short enough to stand in a message. */
export function excerpt(value: unknown): string {
  const text = typeof value === 'object' && value !== null ? '…' : String(value).trim();
  return text.length > 40 ? `${text.slice(0, 40)}…` : text;
}
