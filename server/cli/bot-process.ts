import type { ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa, execaSync } from 'execa';
import { whyNotStartable } from './bot-command-check.ts';
import { BotFault } from './bot-fault.ts';

const MOST_UNREAD_BYTES = 100_000;
const TIME_TO_LEAVE_MS = 1000;
const TRIAL_MS = 700;
/** A program may have to be compiled first. */
const MORE_FOR_FIRST_LINE = 6;
const IS_WINDOWS = process.platform === 'win32';

type Child = Pick<ChildProcess, 'pid' | 'on' | 'kill'> & {
  readonly stdin: Writable;
  readonly stdout: Readable;
};

/** Ends a program with all that it has started, such as the real one behind a start script. */
function endTree(child: Child): void {
  const { pid } = child;
  if (pid === undefined) return;
  if (IS_WINDOWS) {
    // A school's policy may forbid `taskkill`, and then at least the program itself has to end.
    if (execaSync('taskkill', ['/T', '/F', '/PID', String(pid)], { reject: false }).failed) child.kill();
    return;
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // All of its group have left already.
  }
}

/** The user's program, which is asked with one line and answers with one. Its standard error is ours. */
export class BotProcess {
  readonly #lines: AsyncIterator<string>;
  readonly #exit: Promise<string>;
  readonly #flood: Promise<never>;
  readonly #end = (): void => endTree(this.child);
  #unread = 0;
  #hasAnswered = false;

  private constructor(private readonly child: Child) {
    process.on('exit', this.#end);
    this.#lines = createInterface({ input: child.stdout, crlfDelay: Infinity })[Symbol.asyncIterator]();
    this.#exit = new Promise((resolve) => {
      child.on('exit', (status, signal) =>
        resolve(signal ? `was ended by ${signal}` : `exited with status ${status}`),
      );
      child.on('error', ({ message }) => resolve(`could not be started (${message})`));
    });
    this.#flood = new Promise((_resolve, reject) =>
      child.stdout.on('data', ({ length }: Buffer) => {
        if ((this.#unread += length) <= MOST_UNREAD_BYTES) return;
        child.stdout.destroy();
        reject(new BotFault(`printed more than ${MOST_UNREAD_BYTES} bytes for one state.`));
      }),
    );
    this.#flood.catch(() => {});
    // A program that has gone is reported when its answer is missed.
    child.stdin.on('error', () => {});
  }

  /** It gets a process group of its own, by which all that it starts can be ended. */
  static start([command = '', ...args]: readonly string[]): BotProcess {
    return new BotProcess(
      execa(command, args, { stderr: 'inherit', detached: !IS_WINDOWS, buffer: false, reject: false }),
    );
  }

  /** Starts a program for a moment, so that a mistake shows now, and not when the class is waiting. */
  static async check(command: readonly string[]): Promise<void> {
    const [name = ''] = command;
    const reason = await whyNotStartable(name);
    if (reason) throw new Error(`Cannot start "${name}": ${reason}.`);
    const trial = BotProcess.start(command);
    const ending = await Promise.race([trial.#exit, sleep(TRIAL_MS)]);
    await trial.stop(0);
    if (ending && ending !== 'exited with status 0')
      throw new Error(`The program ${ending} before it was asked anything.`);
  }

  /** Writes a line, and waits for the program's next one. */
  async ask(question: string, usualSeconds: number, signal: AbortSignal): Promise<string> {
    const seconds = usualSeconds * (this.#hasAnswered ? 1 : MORE_FOR_FIRST_LINE);
    this.child.stdin.write(`${question}\n`);
    const answered = new AbortController();
    const silence = async (): Promise<never> => {
      await sleep(seconds * 1000, undefined, { signal: AbortSignal.any([signal, answered.signal]) });
      throw new BotFault(
        `printed no line in ${seconds} ${seconds === 1 ? 'second' : 'seconds'}. ${this.#hasAnswered ? 'Is it stuck?' : 'Does it end each line, and flush its output?'} If it only needs longer, raise --timeout.`,
      );
    };
    try {
      return await Promise.race([this.#flood, this.#nextLine(), silence()]);
    } finally {
      answered.abort();
    }
  }

  /** Closes its input, and ends it if it does not take the hint. */
  async stop(withinMs = TIME_TO_LEAVE_MS): Promise<void> {
    // A program that is only being tried must not see its input end, or it would complain of that.
    if (withinMs > 0) this.child.stdin.end();
    await Promise.race([this.#exit, sleep(withinMs, undefined, { ref: false })]);
    this.#end();
    process.off('exit', this.#end);
    await this.#exit;
    this.child.stdin.destroy();
    this.child.stdout.destroy();
  }

  async #nextLine(): Promise<string> {
    const next = await this.#lines.next();
    if (next.done) throw new BotFault(`${await this.#exit} before the game was over.`);
    this.#unread = Math.max(0, this.#unread - Buffer.byteLength(next.value) - 2);
    this.#hasAnswered = true;
    return next.value;
  }
}
