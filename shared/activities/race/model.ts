import type { Jewels } from '../../games/jewels/state.ts';
import type { ActivityModel } from '../activity.ts';
import type { OwnBoardTypes } from '../own-board.ts';
import type { Score } from '../scores.ts';
import type { ActivityBase, StartCommand } from '../state.ts';

/** Clear one level in the fewest commands. */
export interface Race extends ActivityBase {
  readonly kind: 'race';
  readonly puzzle: Jewels;
  /** The seed that repeats the puzzle, if it was drawn from one. */
  readonly seed: number | null;
  /** The commands that the solver takes. It finds a good route, not always the best. */
  readonly par: number;
}

/** The command that starts a Race. */
export interface StartRace extends StartCommand<'race'> {
  readonly from?: 'fresh' | 'present';
  readonly seed?: number;
  readonly level?: number;
}

/** How long a Race lasts if the host does not say. */
export const RACE_SECONDS = 300;

/** Maps stop growing at level 21, and the last of these is one more of that size. */
export const RACE_LEVELS = [1, 22] as const;

/** The score is the commands that it took to finish. */
export interface RaceScore extends Score {
  /** Ranks those who have not finished. */
  readonly bagValue?: number;
}

function compare(a: RaceScore, b: RaceScore): number {
  if (a.score === null && b.score === null) return (b.bagValue ?? 0) - (a.bagValue ?? 0);
  return (a.score ?? Infinity) - (b.score ?? Infinity);
}

/** The types of Race. */
export interface RaceTypes extends OwnBoardTypes {
  readonly state: Race;
  readonly start: StartRace;
}

/** Race, as its viewers know it. */
export const raceModel: ActivityModel<RaceTypes> = { game: 'jewels', compare };
