import type { ActivityState } from '../activities/models.ts';
import { rulesOf } from '../activities/registry.ts';
import { Refusal } from '../refusal.ts';
import { checkMayOpenWork, endedActivity } from './activities.ts';
import type { Reopen } from './commands.ts';
import type { Context } from './context.ts';
import { seatOf } from './seats.ts';
import { ownersOf } from './standings.ts';
import { openActivities, type Delta, type RoomState } from './state.ts';

/** A finished activity as open work, with the very same puzzle, and as yet for nobody. */
function reopened(room: RoomState, id: string, context: Context): ActivityState {
  const { closedAt: _, left, isRecalled, ...ended } = endedActivity(room, id, context);
  const { own } = rulesOf(ended.kind);
  if (!own)
    throw new Refusal('bad-command', `The class plays ${ended.kind} together, so it cannot be made up.`);
  checkMayOpenWork(room);
  const [earlier, owners] = [ended.results ?? [], ownersOf(room.seats)];
  const marked = earlier.flatMap(({ seat, mark }) => (mark === null ? [] : (owners.get(seat) ?? seat)));
  return {
    ...(own.reopen?.(ended) ?? ended),
    endsAt: null,
    results: null,
    makeUp: { since: context.seq + 1, seats: [], isForUnmarked: false, marked, earlier },
  };
}

function seatInRoom(room: RoomState, id: string): string {
  if (seatOf(room, id).removed) throw new Refusal('no-such-seat', `The seat "${id}" has been removed.`);
  return id;
}

/** Opens a finished activity again. While it is open, the same command opens it to more seats. */
export function decideReopen(
  room: RoomState,
  { activityId, seats, title, due }: Reopen,
  context: Context,
): Delta {
  const open = openActivities(room).find(
    ({ id, makeUp, closedAt }) => id === activityId && makeUp && !closedAt,
  );
  const { makeUp, openWork, ...activity } = open ?? reopened(room, activityId, context);
  if (!makeUp) throw new Error('A reopened activity has no make-up.');
  const owners = ownersOf(room.seats);
  const named =
    seats === 'all'
      ? makeUp.earlier.map(({ seat }) => owners.get(seat) ?? seat)
      : (seats ?? []).map((seat) => seatInRoom(room, seat));
  return {
    type: 'activity-reopened',
    activityId,
    activity: {
      ...activity,
      openWork: {
        title: title ?? openWork?.title ?? '',
        due: due === undefined ? (openWork?.due ?? null) : due,
      },
      makeUp: {
        ...makeUp,
        seats: [...new Set([...makeUp.seats, ...named])],
        isForUnmarked: makeUp.isForUnmarked || !Array.isArray(seats),
      },
    },
  };
}
