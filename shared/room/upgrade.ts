// What an earlier release stored is brought up to date here, as it is read. What cannot be mended entry by entry is
// mended once, by the store's migrations. A new field of a room or a setting gets its default in `newRoom`.
import type { ActivityState, Work, WorkEntry } from '../activities/models.ts';
import { hasPuzzle, newOwnBoard } from '../activities/own-board.ts';
import { codeMark } from '../activities/code/progress.ts';
import { guardMark } from '../activities/guard/rules.ts';
import { predictMark } from '../activities/predict/rules.ts';
import { raceMark } from '../activities/race/rules.ts';
import { rescueMark } from '../activities/rescue/rules.ts';
import { hasScored, type SeatScore } from '../activities/scores.ts';
import type { Board } from '../games/models.ts';
import { newRoom, type Delta, type RoomState } from './state.ts';

/** Up to store format 4, a room had one activity. It stayed there when its results were put away. */
type StoredActivity = ActivityState & {
  readonly shown?: boolean;
  readonly progress?: object;
  readonly guessed?: object;
};

/** A room in a snapshot, or in entry 0. */
export type StoredRoom = RoomState & { readonly activity?: StoredActivity | null };

/** The entries about that one activity did not name it, and its end had its outcome among its own fields. */
type UnnamedDelta =
  | { readonly type: 'activity-started' | 'activity-recalled'; readonly activity: StoredActivity }
  | {
      readonly type: 'activity-finished';
      readonly results: readonly SeatScore[];
      readonly reveal?: object;
      readonly closing?: Board;
    }
  | { readonly type: 'progress' | 'guessed' };

/** An entry of a room's log. */
export type StoredDelta = Delta | UnnamedDelta;

const UNNAMED = /^(activity-|keepers$|guard-beat$|showing$)/;

/** A stored object with the fields that it lacks. Those that it has keep their values and their order. */
function withDefaults<Stored extends object>(stored: Stored, defaults: object): Stored {
  const missing = Object.entries(defaults).filter(([field]) => !Object.hasOwn(stored, field));
  return missing.length === 0 ? stored : { ...stored, ...Object.fromEntries(missing) };
}

function markOf(activity: ActivityState, line: SeatScore): number | null {
  switch (activity.kind) {
    case 'rescue':
      return rescueMark(activity, line);
    case 'race':
      return raceMark(activity, line);
    case 'guard':
      return guardMark(activity, line);
    case 'code':
      return codeMark(activity, line.score ?? 0);
    case 'predict': {
      const guess = activity.reveal?.guesses.find(({ seat }) => seat === line.seat)?.guess;
      return activity.reveal && guess ? predictMark(guess, activity.reveal) : null;
    }
    default:
      return null;
  }
}

/** Up to format 4, results had a line with a rank for every seat, and no marks. */
function withMarks(ended: ActivityState, results: readonly (SeatScore & { rank?: number })[]): SeatScore[] {
  return results
    .filter(hasScored)
    .map(({ rank: _, ...line }) => ({ ...line, mark: line.tookPart ? markOf(ended, line) : null }));
}

/** Code's progress and who has guessed are now in the seats' own logs. Format 1 kept no seed, and no time of beginning. */
function upgradeActivity(stored: StoredActivity, time: number): ActivityState {
  const activity = withDefaults(
    { ...stored },
    {
      beganAt: time,
      ...('puzzle' in stored && { seed: null }),
      ...(stored.kind === 'guard' && { iceWait: 4 }),
      ...(stored.kind === 'code' && { language: 'blocks' }),
    },
  );
  for (const field of ['shown', 'progress', 'guessed']) Reflect.deleteProperty(activity, field);
  return { ...activity, results: activity.results && withMarks(activity, activity.results) };
}

/** A room from a snapshot or from entry 0, which was stored at some time. */
export function upgradeRoom({ activity: only, ...stored }: StoredRoom, time: number): RoomState {
  const fresh = newRoom(stored.board);
  const room = { ...withDefaults(stored, fresh), settings: withDefaults(stored.settings, fresh.settings) };
  return only?.shown
    ? { ...room, activities: { [only.id]: upgradeActivity(only, time) }, onScreen: only.id }
    : room;
}

function isUnnamed(delta: StoredDelta): delta is UnnamedDelta {
  return (
    !('activityId' in delta) &&
    (UNNAMED.test(delta.type) || delta.type === 'progress' || delta.type === 'guessed')
  );
}

/** An entry of a room's log, which was stored at some time while this activity was on the projector. */
export function upgradeDelta(delta: StoredDelta, time: number, activity: ActivityState | undefined): Delta {
  if (!isUnnamed(delta))
    return 'room' in delta && delta.room ? { ...delta, room: upgradeRoom(delta.room, time) } : delta;
  if ('activity' in delta)
    return {
      type: delta.type,
      activityId: delta.activity.id,
      activity: upgradeActivity(delta.activity, time),
    };
  if (!activity || delta.type === 'progress' || delta.type === 'guessed') return { type: 'obsolete' };
  if (delta.type !== 'activity-finished')
    return Object.assign({ type: 'obsolete' as const }, delta, { activityId: activity.id });
  const { results, reveal, closing } = delta;
  const scored = results.flatMap(({ seat, score }) => (score === null ? [] : [[seat, score] as const]));
  const outcome = {
    ...(reveal && { reveal }),
    ...(closing && { closing }),
    ...('showing' in activity && { showing: null }),
  };
  return {
    type: 'activity-finished',
    activityId: activity.id,
    results: withMarks(Object.assign({}, activity, outcome), results),
    outcome,
    ...(reveal && { points: Object.fromEntries(scored) }),
  };
}

/** A seat's work from a snapshot. A board whose log is long enough to have one has been played on. */
export function upgradeWork(activity: ActivityState, stored: Work): Work {
  return hasPuzzle(activity)
    ? withDefaults(stored, { ...newOwnBoard(activity), attempts: 1, isTrying: true })
    : stored;
}

/** An entry of a seat's own log. Format 1 kept the whole board in a `returned` entry. */
export function upgradeWorkEntry(entry: WorkEntry & { readonly board?: Board }): WorkEntry {
  return entry.type === 'returned' && entry.board ? { ...entry, changes: entry.board } : entry;
}
