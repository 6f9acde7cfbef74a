import { endOf } from '../activities/state.ts';
import type { Context } from './context.ts';
import { inSequence, type Part } from './sequence.ts';
import { runningActivity, type Delta, type RoomState } from './state.ts';

/** Freezes the players or lets them go on. Whatever had time left when they were frozen has as much afterwards. */
export function decideFreeze(room: RoomState, frozen: boolean, now: number): Delta[] {
  if (frozen) return [{ type: 'settings', settings: { frozen }, frozenAt: now }];
  const { frozenAt, driver, nextAt, lesson } = room;
  const activity = runningActivity(room);
  const moved: Delta[] = [];
  if (frozenAt !== null && activity && activity.closedAt === undefined && endOf(activity) > frozenAt) {
    const { id: activityId, endsAt, beganAt } = activity;
    const pause = now - frozenAt;
    moved.push({
      type: 'activity-timed',
      activityId,
      endsAt: endsAt && endsAt + pause,
      beganAt: beganAt + pause,
    });
  }
  if (frozenAt !== null && driver?.stint) {
    const stint = { ...driver.stint, endsAt: driver.stint.endsAt + now - frozenAt };
    moved.push({ type: 'driver', driver: { ...driver, stint } });
  }
  if (frozenAt !== null && nextAt !== undefined && !lesson?.hasFrozen)
    moved.push({ type: 'timed', nextAt: nextAt + now - frozenAt });
  return [...moved, { type: 'settings', settings: { frozen } }];
}

/** The host's own freeze takes the place of a step's, so that it holds a lesson which goes on by itself. */
export function decideHostsFreeze(room: RoomState, frozen: boolean, context: Context): Delta[] {
  const isTakingOver = frozen && room.lesson?.hasFrozen && room.lesson.after !== undefined;
  const parts = (isTakingOver ? [false, true] : [frozen]).map(
    (each): Part =>
      (before, { now }) =>
        decideFreeze(before, each, now),
  );
  return inSequence(parts, room, context);
}
