import { isDeepStrictEqual } from 'node:util';
import { changesRoundSecrets, type Contest } from '../../shared/activities/models.ts';
import {
  applyOwn,
  countAttempt,
  newOwnBoard,
  type OwnDelta,
  type OwnState,
} from '../../shared/activities/own-board.ts';
import { modelOf, turnOf } from '../../shared/games/models.ts';
import { apply } from '../../shared/room/apply.ts';
import { nextClockTimes, type ClockTimes } from '../../shared/room/clock.ts';
import { CLOCK } from '../../shared/room/roles.ts';
import { isBoardDelta, type Delta, type RoomState } from '../../shared/room/state.ts';
import { NEW_BOARD } from '../../shared/room/timeline.ts';
import { upgradeDelta, upgradeOwnDelta, upgradeOwnState, upgradeRoom } from '../../shared/room/upgrade.ts';
import type { Reducer } from '../log/reducer.ts';
import { nextSpaceUsed, NO_SPACE_USED, type SpaceUsed } from './space.ts';

/** What the server makes of a room's log: what viewers see, the times that drive the clock, and its space. */
export interface RoomRecord {
  readonly room: RoomState;
  /** Stored snapshots have this name for it. */
  readonly pace: ClockTimes;
  readonly used: SpaceUsed;
}

const WITH_SECRETS: ReadonlySet<Delta['type']> = new Set([
  'seated',
  'seated-many',
  'join-requested',
  'join-answered',
  'card-given',
  'renamed',
  'retitled',
  'renewed',
  'lesson-loaded',
]);

/** How a room's log adds up. */
export const ROOM_REDUCER: Reducer<RoomRecord, Delta> = {
  next(record, delta, { author, time }) {
    if (record) {
      const room = apply(record.room, delta);
      return {
        room,
        pace: nextClockTimes(record.pace, record.room, room, author, time),
        used: nextSpaceUsed(record.used, room, delta, author),
      };
    }
    if (delta.type !== 'created') throw new Error('it does not begin a room.');
    return { room: delta.room, pace: { tickAt: time, personAt: time }, used: NO_SPACE_USED };
  },
  index(before, { room }, delta) {
    const model = modelOf(room.board);
    const turn = model.turn(room.board);
    if (!before) return { turn, measures: model.measure(room.board) };
    if (delta.type === 'board-loaded')
      return { turn, rewindTo: NEW_BOARD, measures: model.measure(room.board) };
    if (delta.type === 'rewound') return { turn, rewindTo: delta.to };
    const isTurn = isBoardDelta(delta) && turn > model.turn(before.room.board);
    return isTurn ? { turn, measures: model.measure(room.board, delta) } : { turn };
  },
  // Showing something again has the pages play it again.
  isSame: (before, after, deltas) =>
    !deltas.some(({ type }) => type === 'activity-shown' || type === 'activity-recalled') &&
    before.used.since === after.used.since &&
    isDeepStrictEqual(before.room, after.room),
  touchesSecrets: (delta) => WITH_SECRETS.has(delta.type) || changesRoundSecrets(delta),
  // An activity's entries hold whole boards. With this, opening a room replays those of one activity at most.
  isMilestone: ({ type }) => type === 'activity-finished' || type === 'activity-cancelled',
  upgradeState: (record) => ({
    ...record,
    room: upgradeRoom(record.room),
    used: record.used ?? NO_SPACE_USED,
  }),
  upgradeDelta,
};

/** How a player's own log in a contest adds up. */
export function ownBoardReducer(contest: Contest): Reducer<OwnState, OwnDelta> {
  return {
    next(own, delta, { author }) {
      if (!own && delta.type !== 'opened') throw new Error('it does not begin a board.');
      const next = applyOwn(contest, own ?? newOwnBoard(contest), delta);
      return author === CLOCK ? next : countAttempt(next, delta);
    },
    index: (_before, { board }, delta) => ({
      turn: turnOf(board),
      ...(delta.type === 'returned' && { rewindTo: delta.to }),
    }),
    isSame: isDeepStrictEqual,
    touchesSecrets: () => false,
    upgradeState: (own) => upgradeOwnState(contest, own),
    upgradeDelta: upgradeOwnDelta,
  };
}
