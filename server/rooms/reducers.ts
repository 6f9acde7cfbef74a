import { isRoundDelta, type Contest } from '../../shared/activities/models.ts';
import { applyOwn, newOwnBoard, type OwnDelta, type OwnState } from '../../shared/activities/own-board.ts';
import { modelOf, turnOf } from '../../shared/games/models.ts';
import { apply } from '../../shared/room/apply.ts';
import { nextClockTimes, type ClockTimes } from '../../shared/room/clock.ts';
import { isBoardDelta, type Delta, type RoomState } from '../../shared/room/state.ts';
import { upgradeDelta, upgradeOwnDelta, upgradeOwnState, upgradeRoom } from '../../shared/room/upgrade.ts';
import type { Reducer } from '../log/reducer.ts';

/** What the server makes of a room's log: what viewers see, and the times that drive the clock. */
export interface RoomRecord {
  readonly room: RoomState;
  /** Stored snapshots have this name for it. */
  readonly pace: ClockTimes;
}

/** How a room's log adds up. */
export const ROOM_REDUCER: Reducer<RoomRecord, Delta> = {
  next(record, delta, { author, time }) {
    if (record) {
      const room = apply(record.room, delta);
      return { room, pace: nextClockTimes(record.pace, record.room, room, author, time) };
    }
    if (delta.type !== 'created') throw new Error('it does not begin a room.');
    return { room: delta.room, pace: { tickAt: time, personAt: time } };
  },
  index(before, { room }, delta) {
    const model = modelOf(room.board);
    const turn = model.turn(room.board);
    if (!before) return { turn, measures: model.measure(room.board) };
    if (delta.type === 'rewound') return { turn, rewindTo: delta.to };
    // The line goes straight on through a clearing, but what stood before it is kept as a run of its own.
    if (isBoardDelta(delta) && delta.discards?.what === 'clear')
      return { turn, rewindTo: delta.discards.undoTo };
    const isTurn = isBoardDelta(delta) && turn > model.turn(before.room.board);
    return isTurn ? { turn, measures: model.measure(room.board, delta) } : { turn };
  },
  touchesSecrets: (delta) =>
    delta.type === 'seated' || delta.type === 'renamed' || delta.type === 'renewed' || isRoundDelta(delta),
  upgradeState: (record) => ({ ...record, room: upgradeRoom(record.room) }),
  upgradeDelta,
};

/** How a player's own log in a contest adds up. */
export function ownBoardReducer(contest: Contest): Reducer<OwnState, OwnDelta> {
  return {
    next(own, delta) {
      if (!own && delta.type !== 'opened') throw new Error('it does not begin a board.');
      return applyOwn(contest, own ?? newOwnBoard(contest), delta);
    },
    index: (_before, { board }, delta) => ({
      turn: turnOf(board),
      ...(delta.type === 'returned' && { rewindTo: delta.to }),
    }),
    touchesSecrets: () => false,
    upgradeState: (own) => upgradeOwnState(contest, own),
    upgradeDelta: upgradeOwnDelta,
  };
}
