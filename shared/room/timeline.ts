/** The entry `seq` brought back the board of the entry `to`, or with {@link NEW_BOARD} loaded another. */
export interface Rewind {
  readonly seq: number;
  readonly to: number;
}

/** What a loaded board goes back to: nothing, since its history begins with it. */
export const NEW_BOARD = -1;

/** A run of entries, both ends included. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
}

/**
 * The entries that led to the board at `head`, oldest first: back from the head, jumping at each rewind.
 * Turns never decrease along it. `rewinds` must be in the order of the log.
 */
export function currentLine(head: number, rewinds: readonly Rewind[]): Stretch[] {
  const line: Stretch[] = [];
  let end = head;
  for (const { seq, to } of rewinds.toReversed()) {
    if (seq > end) continue;
    line.push({ from: seq, to: end });
    end = to;
  }
  if (end !== NEW_BOARD) line.push({ from: 0, to: end });
  return line.reverse();
}

/** For each rewind, the entry with which the history of the board that it left behind began. */
export function originsBefore(rewinds: readonly Rewind[]): number[] {
  const origins = [0];
  for (const { seq, to } of rewinds)
    origins.push(
      to === NEW_BOARD ? seq : (origins[rewinds.findLastIndex((earlier) => earlier.seq <= to) + 1] ?? 0),
    );
  return origins.slice(0, -1);
}
