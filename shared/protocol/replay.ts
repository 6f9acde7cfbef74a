import { applyToBoard, modelOf, type Board, type BoardDelta } from '../games/models.ts';

/** A stretch of a game, in its shorthand as far as that goes. */
export interface PackedReplay {
  readonly start: Board;
  readonly deltas: readonly (BoardDelta | string)[];
}

/** A replay without its shorthand, and the board on which it ends. */
export function unpackReplay(
  { start, deltas: packed }: PackedReplay,
  seats: readonly { readonly id: string }[],
): { start: Board; deltas: BoardDelta[]; end: Board } {
  let board = start;
  const deltas = packed.flatMap((each) => {
    const delta = typeof each === 'string' ? modelOf(board).shorthand?.unpack(each, board, seats) : each;
    if (delta) board = applyToBoard(board, delta);
    return delta ?? [];
  });
  return { start, deltas, end: board };
}
