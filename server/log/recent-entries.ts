/** A viewer that has missed more than this gets a snapshot. One entry may hold a whole board, so size counts too. */
const KEPT = { entries: 256, bytes: 512 * 1024 };

/** The latest entries of a log, for viewers that are a little behind. */
export class RecentEntries<Delta> {
  readonly #entries: { readonly delta: Delta; readonly bytes: number }[] = [];
  #bytes = 0;

  add(delta: Delta, bytes: number): void {
    this.#entries.push({ delta, bytes });
    this.#bytes += bytes;
    while (this.#entries.length > KEPT.entries || this.#bytes > KEPT.bytes)
      this.#bytes -= this.#entries.shift()?.bytes ?? 0;
  }

  /** The last so many deltas, if all of them are still here. */
  last(count: number): Delta[] | undefined {
    if (count < 0 || count > this.#entries.length) return undefined;
    return this.#entries.slice(this.#entries.length - count).map(({ delta }) => delta);
  }
}
