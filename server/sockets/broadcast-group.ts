import { TimeSlice } from '../log/time-slice.ts';
import type { Metrics } from '../services/metrics.ts';
import type { LogFeed } from './log-feed.ts';
import type { Message } from './message.ts';
import type { Viewer } from './viewer.ts';

/** A turn skips the window, but not so often that a stream of turns could do what a stream of edits may not. */
const TURN_WINDOW_MS = 25;
/** After this many writes, or a time slice of large ones, players and other rooms get a turn. */
const WRITES_AT_ONCE = 250;

/** One walk over the viewers, which brings each up to date and may then tell it something more. */
interface Pass {
  readonly viewers: Iterator<Viewer>;
  readonly tell: ((viewer: Viewer) => void) | undefined;
  readonly began: number;
}

/**
 * Viewers that are updated together. Cost follows socket writes, not bytes, so the first entry after a lull
 * goes out at once, and those that follow within the window go out as one message.
 */
export class BroadcastGroup {
  readonly viewers = new Set<Viewer>();
  /** When all of them were last sent something. */
  lastSentAt = performance.now();
  #flushedAt = -Infinity;
  #dueAt = Infinity;
  #timer: NodeJS.Timeout | undefined;
  /** They take turns, so that no message overtakes an earlier one. */
  readonly #passes: Pass[] = [];

  constructor(
    private readonly feed: LogFeed,
    private readonly metrics: Metrics,
    private readonly windowMs: (viewers: number) => number,
  ) {}

  /** Has the new entries sent, now or when the window ends. */
  notify(isTurn: boolean): void {
    if (this.viewers.size === 0) return;
    const window = this.windowMs(this.viewers.size);
    const dueAt = this.#flushedAt + (isTurn ? Math.min(window, TURN_WINDOW_MS) : window);
    if (dueAt >= this.#dueAt) return;
    this.#dueAt = dueAt;
    clearTimeout(this.#timer);
    const wait = dueAt - performance.now();
    // Even "now" is after the acknowledgements, which are only a few promises away.
    if (wait <= 0) process.nextTick(() => this.flush());
    else this.#timer = setTimeout(() => this.flush(), wait);
  }

  /** Sends the new entries without waiting. */
  flush(): void {
    if (this.#dueAt === Infinity) return;
    this.#dueAt = Infinity;
    clearTimeout(this.#timer);
    this.#flushedAt = this.lastSentAt = performance.now();
    // A pass that has yet to begin will bring everyone to the head anyway.
    if (this.#passes.length < 2) this.forEach(undefined);
  }

  /** Sends everyone a message, after any entries that they have yet to get. It is made when each one's turn comes. */
  broadcast(message: () => Message | undefined): void {
    this.lastSentAt = performance.now();
    this.forEach((viewer) => {
      const latest = message();
      if (latest) viewer.send(latest);
    });
  }

  /** Brings every viewer up to date and then calls `tell` with it, a few milliseconds' worth at a time. */
  forEach(tell: Pass['tell']): void {
    if (this.#passes.push({ viewers: this.viewers.values(), tell, began: performance.now() }) === 1)
      this.#work();
  }

  #work(): void {
    const slice = new TimeSlice();
    for (let writes = 0, [pass] = this.#passes; pass; writes++) {
      if (writes > WRITES_AT_ONCE || slice.isOver) return void setImmediate(() => this.#work());
      const next = pass.viewers.next();
      if (next.done) {
        if (!pass.tell) this.metrics.broadcasts.observe((performance.now() - pass.began) / 1000);
        this.#passes.shift();
        [pass] = this.#passes;
      } else {
        this.feed.update(next.value);
        pass.tell?.(next.value);
      }
    }
  }
}
