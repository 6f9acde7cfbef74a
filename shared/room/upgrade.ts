// What an earlier release stored is brought up to date here, as it is read. The store itself is never rewritten.
// A new field of a room or a setting gets its default in `newRoom`, and one of a game or an activity in its
// `storedDefaults`.
import { isContest, type Activity, type Contest } from '../activities/models.ts';
import { newOwnBoard, type OwnDelta, type OwnState } from '../activities/own-board.ts';
import { ACTIVITIES } from '../activities/registry.ts';
import type { Board } from '../games/models.ts';
import { GAMES } from '../games/registry.ts';
import { newRoom, type Delta, type RoomState } from './state.ts';

/** A stored object with the fields that it lacks. Those that it has keep their values and their order. */
function withDefaults<Stored extends object>(stored: Stored, defaults: object): Stored {
  const missing = Object.entries(defaults).filter(([field]) => !Object.hasOwn(stored, field));
  return missing.length === 0 ? stored : { ...stored, ...Object.fromEntries(missing) };
}

function upgradeBoard<Stored extends Board>(board: Stored): Stored {
  return withDefaults(board, GAMES[board.game].storedDefaults);
}

function upgradeActivity(stored: Activity): Activity {
  const activity = withDefaults(stored, ACTIVITIES[stored.kind].storedDefaults);
  return isContest(activity)
    ? Object.assign({}, activity, { puzzle: upgradeBoard(activity.puzzle) })
    : activity;
}

/** A room from a snapshot or from entry 0. */
export function upgradeRoom(stored: RoomState): RoomState {
  const board = upgradeBoard(stored.board);
  const fresh = newRoom(board);
  const room = withDefaults(stored, fresh);
  return {
    ...room,
    board,
    settings: withDefaults(room.settings, fresh.settings),
    activity: room.activity && upgradeActivity(room.activity),
  };
}

/** An entry of a room's log. */
export function upgradeDelta(delta: Delta): Delta {
  switch (delta.type) {
    case 'created':
      return { ...delta, room: upgradeRoom(delta.room) };
    case 'rewound':
    case 'board-loaded':
      return { ...delta, board: upgradeBoard(delta.board) };
    case 'activity-started':
    case 'activity-recalled':
      return { ...delta, activity: upgradeActivity(delta.activity) };
    default:
      return delta;
  }
}

/** An own board from a snapshot. A log that is long enough to have one has been played on. */
export function upgradeOwnState(contest: Contest, stored: OwnState): OwnState {
  return {
    ...withDefaults(stored, { ...newOwnBoard(contest), attempts: 1, isTrying: true }),
    board: upgradeBoard(stored.board),
  };
}

/** An entry of an own board's log. Store format 1 kept the whole board in a `returned` entry. */
export function upgradeOwnDelta(delta: OwnDelta & { readonly board?: Board }): OwnDelta {
  return delta.type === 'returned' && delta.board ? { ...delta, changes: delta.board } : delta;
}
