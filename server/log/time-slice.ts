import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 5;

/** Keeps a long loop on the main thread from holding up other rooms. */
export class TimeSlice {
  #began = performance.now();

  /** Whether the loop has had the thread for its few milliseconds. */
  get isOver(): boolean {
    return performance.now() - this.#began >= SLICE_MS;
  }

  /** Lets everything else that waits run, and begins a new slice. */
  async next(): Promise<void> {
    await nextTurn();
    this.#began = performance.now();
  }
}
