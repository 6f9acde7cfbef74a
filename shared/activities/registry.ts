import type { Board } from '../games/models.ts';
import type { Activity } from './activity.ts';
import { arena } from './arena/rules.ts';
import { code } from './code/rules.ts';
import { guard } from './guard/rules.ts';
import type { ActivityName, ActivityState, StartActivity, TypesByActivity } from './models.ts';
import { predict } from './predict/rules.ts';
import { race } from './race/rules.ts';
import { rescue } from './rescue/rules.ts';
import type { Prepared } from './state.ts';

/** Every activity, with its rules. Each takes only its own state and commands. */
export const ACTIVITIES: { readonly [Name in ActivityName]: Activity<TypesByActivity[Name]> } = {
  rescue,
  arena,
  race,
  predict,
  guard,
  code,
};

/** The rules of an activity. */
export function rulesOf<Name extends ActivityName>(name: Name): Activity<TypesByActivity[Name]> {
  return ACTIVITIES[name];
}

/** Works out the activity that a command asks for. */
export function prepareActivity(
  board: Board,
  start: StartActivity,
  seed: number,
  online: readonly string[],
): Prepared<ActivityState> {
  return rulesOf(start.activity).prepare(board, start, seed, online);
}

/** Whether an activity's play comes to an end without a timer or a host. */
export function endsByItself(kind: ActivityName): boolean {
  const { shared, seconds } = rulesOf(kind);
  return shared !== undefined && seconds === null;
}
