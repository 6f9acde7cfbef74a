import { activityModel, type ActivityState } from '../activities/models.ts';
import { without } from '../without.ts';
import { admittedIds, type ActivityDelta, type RoomState } from './state.ts';

type Finished = Extract<ActivityDelta, { type: 'activity-finished' }>;

function withActivity(room: RoomState, activity: ActivityState): RoomState {
  return { ...room, activities: { ...room.activities, [activity.id]: activity } };
}

function withoutActivity(room: RoomState, id: string | null): RoomState {
  const { [id ?? '']: _, ...activities } = room.activities;
  return { ...room, activities, onScreen: room.onScreen === id ? null : room.onScreen };
}

/** Puts an activity on the projector, in the place of the results that were there. What was to come next waits for it. */
function withOnScreen(room: RoomState, activity: ActivityState): RoomState {
  const shown = withActivity(withoutActivity(room, room.onScreen), activity);
  return { ...without(shown, 'nextAt'), onScreen: activity.id };
}

/** A room's activities, once some seats have been removed. The open ones go on scoring them. */
export function withSeatsLeft(room: RoomState, seats: readonly string[]): RoomState['activities'] {
  const named = new Set(seats);
  const leaving = admittedIds(room).filter((seat) => named.has(seat));
  const left = (activity: ActivityState): ActivityState =>
    activity.results ? activity : { ...activity, left: [...new Set([...(activity.left ?? []), ...leaving])] };
  return Object.fromEntries(Object.entries(room.activities).map(([id, activity]) => [id, left(activity)]));
}

/** A seat that has been merged during the round earns its points for its student too. */
function pointsAfter(
  { points: before, seats }: RoomState,
  { points: totals = {} }: Finished,
): RoomState['points'] {
  const points = { ...before, ...totals };
  for (const { id, mergedInto } of seats)
    if (mergedInto && id in totals)
      points[mergedInto] = (points[mergedInto] ?? 0) + (totals[id] ?? 0) - (before[id] ?? 0);
  return points;
}

/** An activity as an entry finishes it. */
export function finishedActivity(activity: ActivityState, { results, outcome }: Finished): ActivityState {
  const { makeUp: _, ...finished } = { ...activity, ...outcome, results, spotlight: null };
  return finished;
}

/** Carries out an entry about one activity. */
export function applyToActivity(room: RoomState, delta: ActivityDelta): RoomState {
  if ('activity' in delta) {
    const { activity } = delta;
    if (delta.type === 'activity-recalled') return withOnScreen(room, activity);
    if (activity.openWork) return withActivity(withoutActivity(room, activity.id), activity);
    const settings = { ...room.settings, playing: false };
    return { ...withOnScreen(room, activity), settings, vote: null, hint: null, ahead: null };
  }
  if (delta.type === 'activity-counted') return room;
  const activity = room.activities[delta.activityId];
  if (!activity) throw new Error(`The entry "${delta.type}" has no activity.`);
  switch (delta.type) {
    case 'activity-closed':
      return withActivity(room, { ...activity, closedAt: delta.at });
    case 'activity-finished': {
      const scored = { ...room, points: pointsAfter(room, delta) };
      if (room.onScreen !== activity.id) return withoutActivity(scored, activity.id);
      return withActivity(scored, finishedActivity(activity, delta));
    }
    case 'activity-shown':
      return withActivity(room, { ...activity, spotlight: delta.spotlight });
    case 'activity-timed':
      return withActivity(room, {
        ...activity,
        endsAt: delta.endsAt,
        beganAt: delta.beganAt ?? activity.beganAt,
      });
    case 'activity-cancelled': {
      const { lesson } = room;
      const played = lesson?.played?.filter(
        ({ activityId }) => activityId !== room.onScreen || activityId !== activity.id,
      );
      return withoutActivity(
        { ...room, lesson: lesson && { ...lesson, ...(played && { played }) } },
        activity.id,
      );
    }
    case 'activity-dismissed':
      return withoutActivity(room, activity.id);
    default: {
      const { apply } = activityModel(activity.kind);
      if (!apply) throw new Error(`The entry "${delta.type}" does not belong to ${activity.kind}.`);
      return withActivity(room, apply(activity, delta));
    }
  }
}
