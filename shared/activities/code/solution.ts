import type { Ending } from './interpreter.ts';
import type { Program } from './program.ts';

/** A map on which a program has failed, by its seed and as the game prints it. */
export interface Failure {
  readonly ending: Exclude<Ending, 'won'>;
  readonly seed: number;
  readonly map: string;
}

/** A student's latest program for a challenge. It stays for the room's later rounds. */
export interface Solution {
  readonly program: Program;
  /** The blocks that lie beside the program, and do not run. */
  readonly loose?: readonly Program[] | undefined;
  /** Why the last program that was judged did not solve it. */
  readonly failure?: Failure | null | undefined;
}
