import { modelOf, type Board } from '../games/models.ts';
import { hasSolver, nextMove } from '../games/registry.ts';
import { Refusal } from '../refusal.ts';
import { checkNoActivity } from './activities.ts';
import type { Context } from './context.ts';
import type { Delta, RoomState } from './state.ts';

/** Why the solver has no next command on a board. */
function noSolution(board: Board): Refusal {
  if (modelOf(board).ending(board) === 'won') return new Refusal('game-over', 'This board has been won.');
  return new Refusal('no-solution', 'No winning route was found from here. Retry or rewind first.');
}

/** Lets the shared board play by itself. */
export function decidePlay(room: RoomState, epochsPerSecond: number, { slow }: Context): Delta {
  checkNoActivity(room);
  if (hasSolver(room.board) && !slow.computeOnce(nextMove, room.board)) throw noSolution(room.board);
  return { type: 'settings', settings: { playing: true, epochsPerSecond } };
}

/** Shows everyone the solver's next command. */
export function decideHint(room: RoomState, { slow }: Context): Delta {
  if (!hasSolver(room.board)) throw new Refusal('wrong-game', `The ${room.board.game} game has no hints.`);
  checkNoActivity(room);
  const command = slow.compute(nextMove, room.board);
  if (!command) throw noSolution(room.board);
  return { type: 'hint', command };
}
