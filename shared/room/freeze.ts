import { endOf } from '../activities/state.ts';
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
