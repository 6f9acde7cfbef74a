/** The entry `seq` brought back the board of the entry `to`. */
export interface Rewind {
  readonly seq: number;
  readonly to: number;
}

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
  line.push({ from: 0, to: end });
  return line.reverse();
}
