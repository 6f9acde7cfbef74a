import { EventEmitter, once } from 'node:events';
import { emitKeypressEvents, type Key } from 'node:readline';
import { stripVTControlCharacters, styleText } from 'node:util';
import type { Board } from '../../shared/games/models.ts';
import { terminalOf } from '../../shared/games/registry.ts';

const ENTER_FULL_SCREEN = '\x1b[?1049h\x1b[?25l';
const LEAVE_FULL_SCREEN = '\x1b[?25h\x1b[?1049l';
const HOME = '\x1b[H';
const CLEAR_LINE = '\x1b[K';
const CLEAR_BELOW = '\x1b[J';

const ARROWS: Readonly<Record<string, string>> = { up: 'w', down: 's', left: 'a', right: 'd' };

/** A board's text form, coloured if it goes to a terminal and `NO_COLOR` is not set. */
export function picture(board: Board): string {
  const terminal = terminalOf(board);
  const text = terminal.text(board);
  if (!process.stdout.isTTY || process.env['NO_COLOR']) return text;
  const { colours } = terminal;
  const symbols = new RegExp(
    Object.keys(colours)
      .map((symbol) => symbol.replace(/\W/g, '\\$&'))
      .join('|'),
    'g',
  );
  const paint = (symbol: string): string =>
    styleText(colours[symbol] ?? 'reset', symbol, { validateStream: false });
  const figures = text.lastIndexOf('\n');
  return text.slice(0, figures).replace(symbols, paint) + text.slice(figures);
}

/** The line about a game that has ended, if it has. */
export function outcomeOf(board: Board): string[] {
  const outcome = terminalOf(board).outcome(board);
  return outcome === undefined ? [] : [outcome];
}

/** The keys of a board's game, in words. */
export function helpFor(board: Board): string {
  return `${terminalOf(board).help}   q: quit`;
}

/** Writes to standard output, no faster than a pipe is read. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/**
 * Key presses in, pictures out. On a terminal it takes single keys and redraws in place, and leaves the
 * terminal as it found it however the program ends. Through pipes it is plain text, one picture after another.
 */
export class Terminal extends EventEmitter<{ key: [key: string]; inputEnded: []; quit: [] }> {
  readonly isFullScreen = process.stdout.isTTY && process.env['TERM'] !== 'dumb';
  #last = '';

  constructor() {
    super();
    const { stdin, stdout } = process;
    if (stdin.isTTY) stdin.setRawMode(true);
    if (this.isFullScreen) stdout.write(ENTER_FULL_SCREEN);
    emitKeypressEvents(stdin);
    stdin.on('keypress', this.#onKey).on('end', () => this.emit('inputEnded'));
    process
      .on('exit', this.#restore)
      .on('SIGINT', this.#quit)
      .on('SIGTERM', this.#quit)
      .on('SIGHUP', this.#quit);
  }

  draw(text: string): void {
    this.#last = text;
    const inPlace = `${HOME}${text.replaceAll('\n', `${CLEAR_LINE}\n`)}${CLEAR_LINE}\n${CLEAR_BELOW}`;
    process.stdout.write(this.isFullScreen ? inPlace : `${text}\n\n`);
  }

  /** Gives the terminal back, with the last picture left on it. */
  close(): void {
    process
      .off('exit', this.#restore)
      .off('SIGINT', this.#quit)
      .off('SIGTERM', this.#quit)
      .off('SIGHUP', this.#quit);
    this.#restore();
    if (this.isFullScreen) console.log(stripVTControlCharacters(this.#last));
    process.stdin.off('keypress', this.#onKey).destroy();
  }

  readonly #quit = (): void => void this.emit('quit');

  readonly #restore = (): void => {
    if (process.stdin.isTTY) process.stdin.setRawMode(false);
    if (this.isFullScreen) process.stdout.write(LEAVE_FULL_SCREEN);
  };

  readonly #onKey = (text: string | undefined, { name = '', ctrl }: Key): void => {
    if (name === 'q' || (ctrl && (name === 'c' || name === 'd'))) return this.#quit();
    const key = ARROWS[name] ?? (name === 'space' ? ' ' : text?.trim().toLowerCase());
    if (key && !ctrl) this.emit('key', key);
  };
}
