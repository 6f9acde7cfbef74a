import type { Ocean } from '../../games/ocean/state.ts';
import type { ActivityModel } from '../activity.ts';
import type { OwnBoardTypes } from '../own-board.ts';
import { higherScoreFirst } from '../scores.ts';
import type { ActivityBase, StartCommand } from '../state.ts';

/** Place a few obstacles, then keep the most sea lions alive. */
export interface Rescue extends ActivityBase {
  readonly kind: 'rescue';
  readonly puzzle: Ocean;
  /** The seed that repeats the puzzle, if it was drawn from one. */
  readonly seed: number | null;
  readonly obstacles: number;
  readonly epochs: number;
  /** The sea lions that survive with no obstacle, and with the computer's. */
  readonly survivors: { readonly nothing: number; readonly computer: number };
}

/** The command that starts a Rescue. */
export interface StartRescue extends StartCommand<'rescue'> {
  readonly from?: 'fresh' | 'present';
  readonly seed?: number;
  readonly obstacles?: number;
  readonly epochs?: number;
  readonly orcas?: number;
  readonly seaLions?: number;
}

/** What a Rescue is given when the host does not say. */
export const RESCUE_DEFAULTS = { seconds: 300, obstacles: 3, epochs: 20, orcas: 8, seaLions: 40 };

/** The least and the most of each setting. */
export const RESCUE_BOUNDS = {
  obstacles: [1, 10],
  epochs: [1, 100],
  orcas: [1, 50],
  seaLions: [1, 200],
} as const;

/** The types of Rescue. */
export interface RescueTypes extends OwnBoardTypes {
  readonly state: Rescue;
  readonly start: StartRescue;
}

/** Rescue, as its viewers know it. The score is the sea lions alive after the last epoch. */
export const rescueModel: ActivityModel<RescueTypes> = { game: 'ocean', compare: higherScoreFirst };
