import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';

const MOST_UNREAD_BYTES = 100_000;
const TIME_TO_LEAVE_MS = 1000;

/** Something that the user's program has done wrong. The message follows the words "The program". */
export class BotFault extends Error {}

/** The user's program, which is asked with one line and answers with one. Its standard error is ours. */
export class BotProcess {
  readonly #lines: AsyncIterator<string>;
  readonly #exit: Promise<string>;
  readonly #flood: Promise<never>;
  #unread = 0;

  private constructor(private readonly child: ChildProcessByStdio<Writable, Readable, null>) {
    this.#lines = createInterface({ input: child.stdout, crlfDelay: Infinity })[Symbol.asyncIterator]();
    this.#exit = new Promise((resolve) =>
      child.on('exit', (status, signal) =>
        resolve(signal ? `was ended by ${signal}` : `exited with status ${status}`),
      ),
    );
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

  static async start([command = '', ...args]: readonly string[]): Promise<BotProcess> {
    const child = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'] });
    const started = new BotProcess(child);
    await once(child, 'spawn').catch((cause: NodeJS.ErrnoException) => {
      const reason = cause.code === 'ENOENT' ? 'there is no such program' : cause.message;
      throw new Error(`Cannot start "${command}": ${reason}.`, { cause });
    });
    return started;
  }

  /** Writes a line, and waits for the program's next one. */
  async ask(question: string, seconds: number, signal: AbortSignal): Promise<string> {
    this.child.stdin.write(`${question}\n`);
    const answered = new AbortController();
    const silence = async (): Promise<never> => {
      await sleep(seconds * 1000, undefined, { signal: AbortSignal.any([signal, answered.signal]) });
      throw new BotFault(
        `printed no line in ${seconds} seconds. Does it end each line, and flush its output?`,
      );
    };
    try {
      return await Promise.race([this.#flood, this.#nextLine(), silence()]);
    } finally {
      answered.abort();
    }
  }

  /** Closes its input, and ends it if it does not take the hint. */
  async stop(): Promise<void> {
    this.child.stdin.end();
    const timer = setTimeout(() => this.child.kill('SIGKILL'), TIME_TO_LEAVE_MS);
    await this.#exit;
    clearTimeout(timer);
    this.child.stdout.destroy();
  }

  async #nextLine(): Promise<string> {
    const next = await this.#lines.next();
    if (next.done) throw new BotFault(`${await this.#exit} before the game was over.`);
    this.#unread = Math.max(0, this.#unread - Buffer.byteLength(next.value) - 2);
    return next.value;
  }
}
