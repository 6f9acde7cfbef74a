import type { Work } from './model.ts';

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
