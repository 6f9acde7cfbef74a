import { applyOwn, type OwnDelta, type OwnState } from '../../shared/activities/own-board.ts';
import { modelOf, turnOf } from '../../shared/games/models.ts';
import { apply } from '../../shared/room/apply.ts';
import { nextPace, type Pace } from '../../shared/room/chores.ts';
import { isBoardDelta, type Delta, type RoomState } from '../../shared/room/state.ts';
import type { Machine } from '../log/machine.ts';

/** What the server makes of a room's log: what viewers see, and the times that drive the clock. */
export interface RoomRecord {
  readonly room: RoomState;
  readonly pace: Pace;
}

/** How a room's log adds up. */
export const ROOM_MACHINE: Machine<RoomRecord, Delta> = {
  next(record, delta, { author, time }) {
    if (record) {
      const room = apply(record.room, delta);
      return { room, pace: nextPace(record.pace, record.room, room, author, time) };
    }
    if (delta.type !== 'created') throw new Error('it does not begin a room.');
    return { room: delta.room, pace: { tickAt: time, personAt: time } };
  },
  index(before, { room }, delta) {
    const model = modelOf(room.board);
    const turn = model.turn(room.board);
    if (!before) return { turn, measures: model.measure(room.board) };
    if (delta.type === 'rewound') return { turn, rewindTo: delta.to };
    const isTurn = isBoardDelta(delta) && turn > model.turn(before.room.board);
    return isTurn ? { turn, measures: model.measure(room.board, delta) } : { turn };
  },
  touchesSecrets: ({ type }) =>
    type === 'seated' || type === 'renamed' || type === 'renewed' || type === 'guessed',
};

/** How a player's own log adds up. */
export const OWN_MACHINE: Machine<OwnState, OwnDelta> = {
  next(own, delta) {
    if (own) return applyOwn(own, delta);
    if (delta.type !== 'opened') throw new Error('it does not begin a board.');
    return delta.own;
  },
  index: (_before, { board }, delta) => ({
    turn: turnOf(board),
    ...(delta.type === 'returned' && { rewindTo: delta.to }),
  }),
  touchesSecrets: () => false,
};
