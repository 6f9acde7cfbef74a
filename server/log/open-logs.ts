import type { Services } from '../services/services.ts';
import type { Append } from '../store/store.ts';
import { writeEntry } from './pending-commit.ts';
import { Log } from './log.ts';
import type { Reducer } from './reducer.ts';
import { replay } from './replay.ts';
import { SteadyClock } from './steady-clock.ts';

const POLL_MS = 1000;
/** Without word from the store for this long, we can no longer vouch that our logs are current. */
const DOUBT_AFTER_MS = 3000;
const LOGS_PER_QUERY = 1000;

type OpenLog = Pick<Log<unknown, unknown>, 'id' | 'seq' | 'time' | 'catchUp' | 'settled'>;

/** The logs that this server has open. It keeps them up to date with what other servers append. */
export class OpenLogs {
  readonly #open = new Map<string, OpenLog>();
  readonly #poller: NodeJS.Timeout | undefined;
  #isPolling = false;
  #confirmedAt = performance.now();

  constructor(private readonly services: Services) {
    if (!services.store.isShared) return;
    services.store.onWake((id) => this.#wake(id));
    // Wake-ups can be lost, so this makes a lost one a delay.
    this.#poller = setInterval(() => void this.#poll(), POLL_MS);
  }

  /** Whether the open logs are known to be at, or moments from, their true heads. */
  get isCurrent(): boolean {
    return !this.services.store.isShared || performance.now() - this.#confirmedAt < DOUBT_AFTER_MS;
  }

  /** Writes entry 0 of a new log. `false` if its id or its join code is taken, or its parent is gone. */
  create<State, Delta>(
    { author, ...log }: Omit<Append, 'entries'> & { readonly author: string },
    reducer: Reducer<State, Delta>,
    first: Delta,
    time = Date.now(),
  ): Promise<boolean> {
    const { row } = writeEntry(log.log, reducer, undefined, first, { author, time });
    return this.services.store.append({ ...log, entries: [row] });
  }

  /** Loads a log and follows it until {@link release}. Nothing if there is no such log. */
  async open<State, Delta>(
    id: string,
    reducer: Reducer<State, Delta>,
    clock = new SteadyClock(),
  ): Promise<Log<State, Delta> | undefined> {
    const { store } = this.services;
    const position = await replay(store, id, reducer);
    if (!position) return undefined;
    // In this order the secrets can be ahead of the entries, which is harmless, but never behind them.
    const log = new Log(id, reducer, this.services, position, await store.secrets(id), clock);
    this.#open.set(id, log);
    this.#wake(id);
    return log;
  }

  release(log: OpenLog): void {
    if (this.#open.get(log.id) === log) this.#open.delete(log.id);
  }

  /** Stops following, once every command has its answer. */
  async close(): Promise<void> {
    clearInterval(this.#poller);
    await Promise.all(Array.from(this.#open.values(), (log) => log.settled()));
  }

  #wake(id: string): void {
    // The next poll tries again, and a log that has ended has told its listener.
    this.#open
      .get(id)
      ?.catchUp()
      .catch(() => {});
  }

  async #poll(): Promise<void> {
    if (this.#isPolling) return;
    this.#isPolling = true;
    try {
      const logs = [...this.#open.values()];
      for (let start = 0; start < logs.length; start += LOGS_PER_QUERY) {
        const some = logs.slice(start, start + LOGS_PER_QUERY);
        const heads = await this.services.store.heads(some.map(({ id }) => id));
        for (const { id, seq, time } of some) {
          const head = heads.get(id);
          if (head?.seq !== seq || head.time !== time) this.#wake(id);
        }
      }
      this.#confirmedAt = performance.now();
    } catch {
      // The store has logged the cause, and `isCurrent` will tell the viewers.
    } finally {
      this.#isPolling = false;
    }
  }
}
