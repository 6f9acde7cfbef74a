import type { Metrics } from '../metrics.ts';
import type { Feed } from './feed.ts';
import type { Viewer } from './viewer.ts';
import type { Message } from './message.ts';

/** A turn skips the window, but not so often that a stream of turns could do what a stream of edits may not. */
const TURN_WINDOW_MS = 25;
/** After this many writes, a few milliseconds' worth, players and other rooms get a turn. */
const WRITES_AT_ONCE = 250;

/**
 * Viewers that are updated together. Cost follows socket writes, not bytes, so the first entry after a lull
 * goes out at once, and those that follow within the window go out as one message.
 */
export class Tier {
  readonly viewers = new Set<Viewer>();
  /** When all of them were last sent something. */
  spokeAt = performance.now();
  #flushedAt = -Infinity;
  #dueAt = Infinity;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly feed: Feed,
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
    this.#flushedAt = this.spokeAt = performance.now();
    this.#update(this.viewers.values(), this.#flushedAt);
  }

  /** Sends everyone a message, after any entries that they have yet to get. */
  broadcast(message: Message): void {
    this.spokeAt = performance.now();
    for (const viewer of this.viewers) {
      this.feed.update(viewer);
      viewer.send(message);
    }
  }

  #update(viewers: Iterator<Viewer>, began: number): void {
    for (let writes = 0; writes <= WRITES_AT_ONCE; writes++) {
      const next = viewers.next();
      if (next.done) return this.metrics.broadcasts.observe((performance.now() - began) / 1000);
      this.feed.update(next.value);
    }
    setImmediate(() => this.#update(viewers, began));
  }
}
