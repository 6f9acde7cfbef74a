import type { ActivityName } from '../activities/models.ts';

/** The activity that an exhibit plays after so many rounds. Its pages announce it, and need none of the rules for that. */
export function activityAfter(rounds: number): ActivityName {
  return rounds % 3 === 2 ? 'arena' : 'guard';
}
