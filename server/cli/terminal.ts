import { EventEmitter, once } from 'node:events';
import { emitKeypressEvents, type Key } from 'node:readline';
import { stripVTControlCharacters, styleText } from 'node:util';
import { modelOf, type Board } from '../../shared/games/models.ts';

const ENTER_FULL_SCREEN = '\x1b[?1049h\x1b[?25l';
const LEAVE_FULL_SCREEN = '\x1b[?25h\x1b[?1049l';
const HOME = '\x1b[H';
const CLEAR_LINE = '\x1b[K';
const CLEAR_BELOW = '\x1b[J';

const ARROWS: Readonly<Record<string, string>> = { up: 'w', down: 's', left: 'a', right: 'd' };
const COLOURS: Readonly<Record<string, Parameters<typeof styleText>[0]>> = {
  ME: 'inverse',
  JR: 'red',
  JG: 'green',
  JB: 'blueBright',
  $$: 'yellow',
  '##': 'cyan',
  '!!': 'magenta',
  '--': 'dim',
  O: 'bold',
  s: 'yellow',
  '#': 'red',
  '.': 'dim',
};

/** A board's text form, coloured if it goes to a terminal and `NO_COLOR` is not set. */
export function picture(board: Board): string {
  const text = modelOf(board).text(board);
  if (!process.stdout.isTTY || process.env['NO_COLOR']) return text;
  const status = text.lastIndexOf('\n');
  const paint = (symbol: string): string =>
    styleText(COLOURS[symbol] ?? 'reset', symbol, { validateStream: false });
  return text.slice(0, status).replace(/ME|J[RGB]|\$\$|!!|--|#{1,2}|[Os.]/g, paint) + text.slice(status);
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
