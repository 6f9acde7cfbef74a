/** A batch that has been out for this long is waiting for something, and the next goes without waiting for it. */
const PATIENCE_MS = 20;

interface Waiting<Item, Result> {
  readonly item: Item;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
}

/**
 * Lets many rooms share a statement. The items of one turn of the event loop go together, and those that come while
 * they are out go when they are back. So batches grow with the load, and nothing waits for company.
 */
export class Batcher<Item, Result> {
  readonly #waiting: Waiting<Item, Result>[] = [];
  /** Set while a batch is out. */
  #patience: NodeJS.Timeout | undefined;
  #turnEnd: NodeJS.Immediate | undefined;

  constructor(
    private readonly largest: number,
    /** Runs a batch, and gives the way to the result for each place in it. */
    private readonly run: (items: readonly Item[]) => Promise<(place: number) => Result>,
  ) {}

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ item, resolve, reject });
      if (!this.#patience) this.#sendSoon();
    });
  }

  #sendSoon(): void {
    this.#turnEnd ??= setImmediate(() => void this.#sendWaiting());
  }

  async #sendWaiting(): Promise<void> {
    clearTimeout(this.#patience);
    clearImmediate(this.#turnEnd);
    this.#patience = this.#turnEnd = undefined;
    const batch = this.#waiting.splice(0, this.largest);
    if (batch.length === 0) return;
    const patience = (this.#patience = setTimeout(() => void this.#sendWaiting(), PATIENCE_MS));
    try {
      const resultAt = await this.run(batch.map(({ item }) => item));
      batch.forEach(({ resolve }, place) => resolve(resultAt(place)));
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
    if (this.#patience === patience) this.#sendSoon();
  }
}
