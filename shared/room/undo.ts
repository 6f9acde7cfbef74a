import type { Conditions } from '../games/game.ts';
import { applyToBoard, turnOf, type Board, type GameCommand } from '../games/models.ts';
import { decideMove, gameOf, type Opening } from '../games/registry.ts';
import { Refusal } from '../refusal.ts';
import { checkNoActivity, decideDismiss } from './activities.ts';
import type { RewindCommand } from './commands.ts';
import { seatOf } from './seats.ts';
import type { Delta, Move, RoomState } from './state.ts';

/** The state of a log after one of its earlier entries. */
export type PastState<State> = (seq: number) => Promise<State>;

/** The entry that stops auto-play. */
export const PAUSE: Delta = { type: 'settings', settings: { playing: false } };

function isSameBoard(a: Board, b: Board): boolean {
  return a === b || (turnOf(a) === turnOf(b) && JSON.stringify(a) === JSON.stringify(b));
}

/** A move on the shared board, whose log stands at `head`. One that throws work away can be undone. */
export function decideUndoableMove(
  board: Board,
  command: GameCommand,
  conditions: Conditions,
  head: number,
): Move {
  const delta = decideMove(board, command, conditions);
  if (!gameOf(board).discardsWork?.(board, command)) return delta;
  return { ...delta, discards: { what: 'retry', by: conditions.author, undoTo: head } };
}

/** Takes back everyone's edits, or one seat's. With none to take back, the earlier undo stays. */
export function decideClear(room: RoomState, seat: string | undefined, head: number): Delta {
  checkNoActivity(room);
  const { board } = room;
  const delta = gameOf(board).clear?.(board, seat === undefined ? seat : seatOf(room, seat).id);
  if (!delta) throw new Refusal('wrong-game', `The ${board.game} game has nothing to clear.`);
  if (isSameBoard(board, applyToBoard(board, delta))) return delta;
  return { ...delta, discards: { what: 'clear', undoTo: head } };
}

/**
 * A rewind is one more entry. It carries its board, so that a viewer needs no history to follow it. One that would
 * change nothing only pauses, so that a second press of Reset leaves the first one's undo.
 */
export async function decideRewind(
  room: RoomState,
  command: RewindCommand,
  head: number,
  stateAt: PastState<RoomState>,
): Promise<Delta> {
  checkNoActivity(room);
  const to = command.type === 'rewind' ? command.to : command.type === 'reset' ? room.origin : room.undoTo;
  if (to === null) throw new Refusal('nothing-to-undo', 'There is nothing to undo.');
  const { board: past, origin, firstTurn, seed } = await stateAt(to);
  // This also refuses a board that an activity has only lent.
  const game = gameOf(past);
  const keepsEdits = command.type === 'reset' && command.keepObstacles;
  const board = (keepsEdits ? game.withEdits?.(past, room.board) : undefined) ?? past;
  if (command.type !== 'undo' && origin === room.origin && isSameBoard(board, room.board)) return PAUSE;
  // An undo that comes late takes back what was played since, so it can be undone in its turn.
  const undoTo = command.type === 'undo' && room.undoable?.isLatest ? null : head;
  return {
    type: 'rewound',
    to,
    board,
    undoTo,
    ...(origin !== room.origin && { start: { origin, firstTurn, seed } }),
  };
}

/** Puts another board into a room whose log stands at `head`. The old one is kept as a run, and an undo brings it back. */
export function decideBoard(
  room: RoomState,
  { board, seed }: Pick<Opening, 'board' | 'seed'>,
  head: number,
): Delta[] {
  checkNoActivity(room);
  const start = { origin: head + 1, firstTurn: turnOf(board), seed };
  // Loading the same board twice must leave the first time's undo.
  const isRepeat =
    room.undoable?.what === 'board' && room.undoable.isLatest && isSameBoard(board, room.board);
  const loaded: Delta = { type: 'board-loaded', board, start, undoTo: isRepeat ? room.undoTo : head };
  return [loaded, ...decideDismiss(room)];
}
