import { modelOf, turnOf } from '../games/models.ts';
import { autoPlay, hasSolver } from '../games/registry.ts';
import { Refusal } from '../refusal.ts';
import { checkNoActivity } from './activities.ts';
import type { RoomState, Delta } from './state.ts';
import { PAUSE } from './undo.ts';

/** The fewest and the most epochs that one command runs ahead. */
export const AHEAD_BOUNDS = [1, 10_000] as const;

/** A run ahead goes in pieces of so many cells × epochs, this far apart, so that it holds up no other room. */
export const AHEAD_PIECE = { cellEpochs: 6000, everyMs: 25 };

/** Has the shared board play many turns as fast as the server allows. Asking again meanwhile changes nothing. */
export function decideRunAhead(room: RoomState, epochs: number): Delta {
  checkNoActivity(room);
  if (hasSolver(room.board))
    throw new Refusal('wrong-game', `The ${room.board.game} game has no epochs to run ahead.`);
  const from = turnOf(room.board);
  return { type: 'running-ahead', ahead: room.ahead ?? { from, to: from + epochs } };
}

/** The next piece of a run ahead. */
export function nextPiece({ board, ahead, settings }: RoomState): readonly Delta[] {
  const { rows, cols } = modelOf(board).size(board);
  const turns = Math.min(
    100,
    Math.ceil(AHEAD_PIECE.cellEpochs / (rows * cols)),
    (ahead?.to ?? 0) - turnOf(board),
  );
  const { deltas } = autoPlay(board, turns, { melt: settings.melt });
  return deltas.length > 0 ? deltas : [PAUSE];
}
