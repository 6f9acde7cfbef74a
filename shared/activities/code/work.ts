import type { Ending } from './interpreter.ts';
import type { Program } from './program.ts';

/** A map on which a program has failed, by its seed and as the game prints it. */
export interface Failure {
  readonly ending: Exclude<Ending, 'won'>;
  readonly seed: number;
  readonly map: string;
}

/** A student's latest work on a challenge. It is a secret, and stays for the room's later rounds. */
export interface Work {
  readonly program: Program;
  /** The blocks that lie beside the program, and do not run. */
  readonly loose?: readonly Program[] | undefined;
  /** Why the last program that was judged did not solve it. */
  readonly failure?: Failure | null | undefined;
}

/** Work as its secret holds it. It is parsed only when a field is read, so that passing it on costs no more than a copy. */
export class StoredWork implements Work {
  #parsed: Work | undefined;

  constructor(readonly storedJson: string) {}

  get program(): Work['program'] {
    return this.toJSON().program;
  }

  get loose(): Work['loose'] {
    return this.toJSON().loose;
  }

  get failure(): Work['failure'] {
    return this.toJSON().failure;
  }

  toJSON(): Work {
    const work: Work = this.#parsed ?? JSON.parse(this.storedJson);
    return (this.#parsed = work);
  }
}
