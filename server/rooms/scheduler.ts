import type { SteadyClock } from '../log/steady-clock.ts';

const RETRY_MS = 500;
/** `setTimeout` fires at once for a wait of over 24 days, so a long wait is made of several. */
const LONGEST_WAIT_MS = 24 * 60 * 60 * 1000;

/** One timer for whatever is due next. Call {@link reset} whenever the answer to `dueAt` may have changed. */
export class Scheduler {
  #timer: NodeJS.Timeout | undefined;
  #setFor: number | undefined;
  #offset = 0;
  #isRunning = false;
  #notBefore = 0;

  constructor(
    private readonly clock: SteadyClock,
    private readonly dueAt: () => number | undefined,
    private readonly task: () => Promise<unknown>,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  reset(): void {
    const at = this.#isRunning ? undefined : this.dueAt();
    if (at === this.#setFor && this.clock.offset === this.#offset) return;
    clearTimeout(this.#timer);
    [this.#setFor, this.#offset] = [at, this.clock.offset];
    if (at !== undefined) this.#waitFor(at);
  }

  #waitFor(at: number): void {
    const wait = Math.max(0, Math.ceil(Math.max(at, this.#notBefore) - this.clock.now()));
    this.#timer =
      wait > LONGEST_WAIT_MS
        ? setTimeout(() => this.#waitFor(at), LONGEST_WAIT_MS)
        : setTimeout(() => void this.#runTask(), wait);
  }

  async #runTask(): Promise<void> {
    this.#isRunning = true;
    this.#setFor = undefined;
    try {
      await this.task();
    } catch (error) {
      this.#notBefore = this.clock.now() + RETRY_MS;
      this.onFailure(error);
    }
    this.#isRunning = false;
    this.reset();
  }
}
