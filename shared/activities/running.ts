import { Refusal } from '../refusal.ts';
import { admitted, type RoomState } from '../room/state.ts';
import type { Activity, Contest } from './state.ts';

/** The activity that has started and not finished. */
export function runningActivity({ activity }: RoomState): Activity | undefined {
  return activity?.results === null ? activity : undefined;
}

/** Whether an activity gives players their own boards. One from a later version does not, as far as we know. */
export function isContest(activity: Activity | null | undefined): activity is Contest {
  return activity?.kind === 'rescue' || activity?.kind === 'race';
}

/** The running activity, if it gives players their own boards. */
export function runningContest(room: RoomState): Contest | undefined {
  const activity = runningActivity(room);
  return isContest(activity) ? activity : undefined;
}

/** The shared board holds still during an activity. */
export function checkNoActivity(room: RoomState): void {
  const activity = runningActivity(room);
  if (activity)
    throw new Refusal('activity-running', `An activity (${activity.kind}) is running. Finish it first.`);
}

/** The seats that take part: all who are admitted while it runs, and afterwards those who were. */
export function seatsIn(contest: Contest, room: RoomState): string[] {
  return contest.results?.map(({ seat }) => seat) ?? admitted(room).map(({ id }) => id);
}
