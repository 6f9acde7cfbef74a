import type { Ending } from './driver.ts';
import type { Program } from './program.ts';

/** A map on which a program has failed, by its seed and as the game prints it. */
export interface Failure {
  readonly ending: Exclude<Ending, 'won'>;
  readonly seed: number;
  readonly map: string;
}

/** What a student has written for a challenge. Their blocks and their Python are both kept, and one of the two runs. */
export interface Draft {
  readonly program: Program;
  /** The blocks that lie beside the program, and do not run. */
  readonly loose?: readonly Program[] | undefined;
  readonly source?: string | undefined;
  /** Without this, it is the blocks that run. */
  readonly language?: 'blocks' | 'python' | undefined;
}

/** Python that was judged, for the teacher's page to run again. The server has only its page's word for the routes. */
export interface Proof {
  readonly source: string;
  /** The round's seed, or the version of a teacher's challenge. */
  readonly mapSet: number;
  /** How many routes were judged, and their hash. */
  readonly routes: number;
  readonly hash: number;
  readonly hasSolved: boolean;
}

/** A student's latest program for a challenge. It stays for the room's later rounds. */
export interface Solution extends Draft {
  /** Why the last program that was judged did not solve it. */
  readonly failure?: Failure | null | undefined;
  /** The last Python that solved it, or else the last that was judged. */
  readonly proof?: Proof | undefined;
  /** The routes of the last Python that was judged, on the maps of a finale. */
  readonly finale?: readonly string[] | undefined;
  /** The version of a teacher's challenge on which it was last judged. */
  readonly version?: number | undefined;
}
