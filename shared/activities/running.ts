import { Refusal } from '../refusal.ts';
import type { RoomState } from '../room/state.ts';
import type { Activity, Contest } from './state.ts';

/** The activity that has started and not finished. */
export function runningActivity({ activity }: RoomState): Activity | undefined {
  return activity?.results === null ? activity : undefined;
}

/** The running activity, if it gives players their own boards. */
export function runningContest(room: RoomState): Contest | undefined {
  const activity = runningActivity(room);
  return activity?.kind === 'predict' ? undefined : activity;
}

/** The shared board holds still during an activity. */
export function checkNoActivity(room: RoomState): void {
  const activity = runningActivity(room);
  if (activity)
    throw new Refusal('activity-running', `An activity (${activity.kind}) is running. Finish it first.`);
}
