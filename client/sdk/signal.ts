/** A list of listeners. */
export class Signal<Args extends unknown[] = []> {
  readonly #listeners = new Set<{ readonly call: (...args: Args) => void }>();

  /** Returns the way to stop listening. */
  listen(call: (...args: Args) => void): () => void {
    const listener = { call };
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** A listener that throws is reported, and hinders neither the others nor the caller. */
  emit(...args: Args): void {
    for (const { call } of this.#listeners) {
      try {
        call(...args);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
