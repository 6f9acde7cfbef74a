import { LETTERS, type Jewels } from '../../games/jewels/state.ts';
import type { ActivityBase, ContestModel, Mark, StartCommand } from '../activity.ts';

/** Clear one level in the fewest commands. */
export interface Race extends ActivityBase {
  readonly kind: 'race';
  readonly puzzle: Jewels;
  /** The seed that repeats the puzzle, if it was drawn from one. */
  readonly seed: number | null;
}

/** The command that starts a Race. */
export interface StartRace extends StartCommand<'race'> {
  readonly from?: 'fresh' | 'present';
  readonly seed?: number;
  readonly level?: number;
}

/** Maps stop growing at level 21, and the last of these is one more of that size. */
export const RACE_LEVELS = [1, 22] as const;

/** The score is the commands that it took to finish. */
export interface RaceMark extends Mark {
  /** Ranks those who have not finished. */
  readonly bagValue?: number;
}

function compare(a: RaceMark, b: RaceMark): number {
  if (a.score === null && b.score === null) return (b.bagValue ?? 0) - (a.bagValue ?? 0);
  return (a.score ?? Infinity) - (b.score ?? Infinity);
}

/** Race, as its viewers know it. */
export const raceModel: ContestModel<Race, StartRace> = {
  style: 'contest',
  game: 'jewels',
  defaults: { seconds: 300 },
  compare,
  letterOf: (delta) => (delta.type === 'robot' ? LETTERS[delta.did] : ''),
  firstMark: (): RaceMark => ({ score: null, bagValue: 0 }),
};
