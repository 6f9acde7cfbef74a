/** A smaller lag than this is the ordinary difference between two clocks. */
export const NOTICED_LAG_MS = 2000;

/**
 * A room's time, in milliseconds since 1970. It is set from the machine's clock when the room is loaded, and then
 * runs on by itself, so that setting the machine's clock moves no timer. It is never behind the room's last entry.
 */
export class SteadyClock {
  #offset = Date.now() - performance.now();

  /** Rises whenever the clock is moved on. Timers and viewers that go by its earlier time are then behind. */
  get offset(): number {
    return this.#offset;
  }

  now(): number {
    return Math.floor(performance.now() + this.#offset);
  }

  /** Moves on to the machine's time, after that was set forward or the machine has slept. */
  catchUp(): void {
    if (Date.now() - this.now() > NOTICED_LAG_MS) this.notBefore(Date.now());
  }

  /** Moves on to the time of an entry that was made by a clock that was ahead. */
  notBefore(time: number): void {
    if (time > this.now()) this.#offset = time + 0.5 - performance.now();
  }
}
