/** Admits spectators a few at a time, so that players, who do not queue, are served in between. */
export class AdmissionQueue {
  #waiting: (() => void)[] = [];

  constructor(private readonly atOnce: number) {}

  /** Resolves when it is the caller's turn. */
  pass(): Promise<void> {
    return new Promise((resolve) => {
      if (this.#waiting.push(resolve) === 1) setImmediate(() => this.#turn());
    });
  }

  #turn(): void {
    for (const resolve of this.#waiting.splice(0, this.atOnce)) resolve();
    if (this.#waiting.length > 0) setImmediate(() => this.#turn());
  }
}
