import { runningActivity, type Delta, type RoomState } from './state.ts';

/** Freezes the players or lets them go on. Whatever had time left when they were frozen has as much afterwards. */
export function decideFreeze(room: RoomState, frozen: boolean, now: number): Delta[] {
  if (frozen) return [{ type: 'settings', settings: { frozen }, frozenAt: now }];
  const { frozenAt, driver } = room;
  const activity = runningActivity(room);
  const moved: Delta[] = [];
  if (frozenAt !== null && activity?.endsAt && activity.endsAt > frozenAt)
    moved.push({ type: 'activity-timed', endsAt: activity.endsAt + now - frozenAt });
  if (frozenAt !== null && driver?.stint) {
    const stint = { ...driver.stint, endsAt: driver.stint.endsAt + now - frozenAt };
    moved.push({ type: 'driver', driver: { ...driver, stint } });
  }
  return [...moved, { type: 'settings', settings: { frozen } }];
}
