/** A smaller lag than this is the ordinary difference between two clocks. */
const NOTICED_LAG_MS = 2000;

/**
 * A room's time, in milliseconds since 1970. It is set from the machine's clock when the room is loaded, and then
 * runs on by itself, so that setting the machine's clock moves no timer. It is never behind the room's last entry.
 */
export class SteadyClock {
  #offset = Date.now() - performance.now();

  /** How often it has been moved on. A timer that was set before that would fire late. */
  jumps = 0;

  now(): number {
    return Math.floor(performance.now() + this.#offset);
  }

  /** Moves on to the machine's time, after that was set forward or the machine has slept. Says whether it did. */
  catchUp(): boolean {
    const isBehind = Date.now() - this.now() > NOTICED_LAG_MS;
    if (isBehind) this.notBefore(Date.now());
    return isBehind;
  }

  /** Moves on to the time of an entry that was made by a clock that was ahead. */
  notBefore(time: number): void {
    if (time <= this.now()) return;
    this.#offset = time + 0.5 - performance.now();
    this.jumps++;
  }
}
