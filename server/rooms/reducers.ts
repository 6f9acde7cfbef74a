import { isDeepStrictEqual } from 'node:util';
import type { ActivityState, Work, WorkEntry } from '../../shared/activities/models.ts';
import { modelOf, turnOf } from '../../shared/games/models.ts';
import { apply } from '../../shared/room/apply.ts';
import { nextClockTimes, type ClockTimes } from '../../shared/room/clock.ts';
import { hasTrait, isBoardDelta } from '../../shared/room/entry-traits.ts';
import { CLOCK } from '../../shared/room/roles.ts';
import { activityOnScreen, firstSeqOf, type Delta, type RoomState } from '../../shared/room/state.ts';
import { NEW_BOARD } from '../../shared/room/timeline.ts';
import { upgradeDelta, upgradeRoom, upgradeWork, upgradeWorkEntry } from '../../shared/room/upgrade.ts';
import { applyToWork } from '../../shared/room/work.ts';
import type { Reducer } from '../log/reducer.ts';
import { nextSpaceUsed, NO_SPACE_USED, type SpaceUsed } from './space.ts';
import { nextRestedAt, type RestedAt } from './pace.ts';

/** What the server makes of a room's log: what viewers see, the times that drive the clock, and its space. */
export interface RoomRecord {
  readonly room: RoomState;
  /** Stored snapshots have this name for it. */
  readonly pace: ClockTimes;
  readonly used: SpaceUsed;
  readonly restedAt?: RestedAt | undefined;
}

/** Showing something again has the pages play it again, and what counts is known only to the record of activities. */
const ALWAYS_NEWS: readonly Delta['type'][] = ['activity-shown', 'activity-recalled', 'activity-counted'];

/** How a room's log adds up. */
export const ROOM_REDUCER: Reducer<RoomRecord, Delta> = {
  next(record, delta, { author, time }) {
    if (delta.type === 'checkpoint' && delta.room)
      return {
        room: delta.room,
        pace: { tickAt: time, personAt: time },
        used: { ...NO_SPACE_USED, since: delta.seq },
      };
    if (record) {
      const room = apply(record.room, delta);
      const isTurn = turnOf(room.board) > turnOf(record.room.board);
      const restedAt = nextRestedAt(record.restedAt, room, isTurn ? author : undefined, time);
      return {
        room,
        ...(restedAt && { restedAt }),
        pace: nextClockTimes(record.pace, record.room, room, author, time),
        used: nextSpaceUsed(record.used, record.room, room, delta, author),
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
  isSame: (before, after, deltas) =>
    !deltas.some(({ type }) => ALWAYS_NEWS.includes(type)) &&
    before.used.since === after.used.since &&
    isDeepStrictEqual(before.room, after.room),
  firstSeq: ({ room }) => firstSeqOf(room),
  touchesSecrets: (delta) => hasTrait(delta, 'secrets'),
  upgradeState: (record, time) => ({
    ...record,
    room: upgradeRoom(record.room, time),
    used: record.used ?? NO_SPACE_USED,
  }),
  upgradeDelta: (delta, time, before) => upgradeDelta(delta, time, before && activityOnScreen(before.room)),
};

/** How the log of a seat's own work in an activity adds up. */
export function workReducer(activity: ActivityState): Reducer<Work, WorkEntry> {
  return {
    next: (work, entry, { author }) => applyToWork(activity, work, entry, author !== CLOCK),
    index: (_before, _after, entry) => ({ turn: 0, ...('to' in entry && { rewindTo: entry.to }) }),
    isSame: isDeepStrictEqual,
    touchesSecrets: () => false,
    upgradeState: (work) => upgradeWork(activity, work),
    upgradeDelta: upgradeWorkEntry,
  };
}
