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
