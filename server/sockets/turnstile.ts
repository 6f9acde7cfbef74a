/** Lets a crowd through a few at a time, so that whoever need not queue is served in between. */
export class Turnstile {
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
