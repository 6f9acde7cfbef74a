import type { Situation } from '../activities/activity.ts';
import type { ActivityState, Work } from '../activities/models.ts';
import { rulesOf } from '../activities/registry.ts';
import { rank, type Standing } from '../activities/scores.ts';
import type { Moment } from './context.ts';
import { admittedIds, seatsIn, type RoomState } from './state.ts';

/** What an activity may know of this room. */
export function situationOf(room: RoomState, activity: ActivityState, { now, online }: Moment): Situation {
  const { board, points, settings } = room;
  return { board, conditions: { melt: settings.melt }, seats: seatsIn(activity, room), online, points, now };
}

/**
 * The ranking of an activity, for the wall and for its results alike. Who took no part has no score, and is left out if
 * they have been removed.
 */
export function standingsOf(
  room: RoomState,
  activity: ActivityState,
  work: ReadonlyMap<string, Work>,
  moment: Moment,
): Standing[] {
  const { score, compare } = rulesOf(activity.kind);
  const situation = { ...situationOf(room, activity, moment), work };
  const present = new Set(admittedIds(room));
  const scores = situation.seats.flatMap((seat) => {
    const line = { seat, ...score(activity, seat, situation) };
    if (line.tookPart) return line;
    return present.has(seat) ? { ...line, score: null } : [];
  });
  return rank(scores, compare);
}
