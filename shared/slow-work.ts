/** A pure function of plain data, which a worker thread knows by its name. */
export type Job = (...args: never[]) => unknown;

/**
 * The way to work that takes too long while a room's other commands wait. If a result is not there yet, asking for it
 * ends the decision. The server has a worker compute it, and then decides the command again.
 */
export interface SlowWork {
  /** A job's result for exactly these arguments. */
  readonly compute: <Args extends unknown[], Result>(job: (...args: Args) => Result, ...args: Args) => Result;
  /** Its result for the arguments that this command gave it first. Use it where they may change meanwhile. */
  readonly computeOnce: <Args extends unknown[], Result>(
    job: (...args: Args) => Result,
    ...args: Args
  ) => Result;
  /** A seed that is the same each time that this command is decided. */
  readonly seed: number;
}
