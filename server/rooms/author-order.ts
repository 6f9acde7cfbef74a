import type { Receipt } from '../../shared/protocol/events.ts';
import type { Limits } from '../limits/limits.ts';
import { tooManyJobs } from '../workers/pool.ts';

/**
 * Keeps each author's commands in the order in which they were sent. A slow command leaves its room's queue while
 * a worker runs, and so the same author's later commands wait here until it has its answer.
 */
export class AuthorOrder {
  readonly #waiting = new Map<string, (() => void)[]>();

  constructor(private readonly limits: Limits) {}

  /** Calls `send` as soon as no earlier slow command of this author is under way. */
  run(author: string, mayBeSlow: boolean, send: () => Promise<Receipt>): Promise<Receipt> {
    const waiting = this.#waiting.get(author);
    if (waiting) {
      if (waiting.length >= this.limits.jobsWaiting) return Promise.reject(tooManyJobs(this.limits));
      return new Promise((resolve) => waiting.push(() => resolve(this.run(author, mayBeSlow, send))));
    }
    if (!mayBeSlow) return send();
    const followers: (() => void)[] = [];
    this.#waiting.set(author, followers);
    return send().finally(() => {
      this.#waiting.delete(author);
      for (const resume of followers) resume();
    });
  }
}
