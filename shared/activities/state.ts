import type { Jewels } from '../games/jewels/state.ts';
import type { Ocean, OceanDelta } from '../games/ocean/state.ts';
import type { Cell } from '../grid.ts';

/** How well a player did. */
export interface Mark {
  /** Sea lions alive, commands to finish, or points. `null` for a player who has yet to finish. */
  readonly score: number | null;
  /** In a race, what ranks those who have not finished. */
  readonly bagValue?: number;
}

/** A line of the ranking. Equal marks share a rank. */
export interface Standing extends Mark {
  readonly seat: string;
  readonly rank: number;
}

/** What every activity has. */
export interface ActivityBase {
  readonly id: string;
  readonly endsAt: number;
  /** `null` while it runs. */
  readonly results: readonly Standing[] | null;
  /** Whether it is on the projector. Results stay there until the host puts them away. */
  readonly shown: boolean;
  /** The board that the host has put on the projector. Each rise of `replays` plays it once. */
  readonly spotlight: { readonly seat: string; readonly replays: number } | null;
}

/** Place a few obstacles, then keep the most sea lions alive. */
export interface Rescue extends ActivityBase {
  readonly kind: 'rescue';
  readonly puzzle: Ocean;
  readonly obstacles: number;
  readonly epochs: number;
  /** The sea lions that survive with no obstacle, and with the computer's. */
  readonly survivors: { readonly nothing: number; readonly computer: number };
}

/** Clear one level in the fewest commands. */
export interface Race extends ActivityBase {
  readonly kind: 'race';
  readonly puzzle: Jewels;
}

/** Where an animal will be. */
export type Guess = Cell | 'eaten';

/** What becomes public when a round of Predict ends. */
export interface Reveal {
  readonly before: Ocean;
  readonly deltas: readonly OceanDelta[];
  readonly answer: Guess;
  readonly guesses: readonly { readonly seat: string; readonly guess: Guess }[];
}

/** Say where an animal will be some epochs from now. */
export interface Predict extends ActivityBase {
  readonly kind: 'predict';
  readonly animal: number;
  readonly epochs: number;
  /** Who has guessed. What they guessed is a secret until the reveal. */
  readonly guessed: readonly string[];
  readonly reveal: Reveal | null;
}

/** An activity in which every player has a board of their own. */
export type Contest = Rescue | Race;

/** Something for the whole class to do. */
export type Activity = Contest | Predict;

/** The command that starts an activity. Whatever it leaves out has a default. */
export type StartActivity = { readonly type: 'start-activity'; readonly seconds?: number } & (
  | {
      readonly activity: 'rescue';
      readonly from?: 'fresh' | 'present';
      readonly seed?: number;
      readonly obstacles?: number;
      readonly epochs?: number;
      readonly orcas?: number;
      readonly seaLions?: number;
    }
  | { readonly activity: 'race'; readonly from?: 'fresh' | 'present'; readonly seed?: number }
  | { readonly activity: 'predict'; readonly animal?: number; readonly epochs?: number }
);

/** What an activity is given when the host does not say. */
export const DEFAULTS = {
  rescue: { seconds: 300, obstacles: 3, epochs: 20, orcas: 8, seaLions: 40 },
  race: { seconds: 300 },
  predict: { seconds: 60, epochs: 3 },
} as const;

/** The least and the most of the settings that the host's page offers. */
export const BOUNDS = {
  seconds: [1, 3600],
  obstacles: [1, 10],
  rescueEpochs: [1, 100],
  predictEpochs: [1, 20],
} as const;

/** The commands of the activities, on the shared board. */
export type ActivityCommand =
  | StartActivity
  | { readonly type: 'finish-activity' }
  | { readonly type: 'dismiss-activity' }
  | { readonly type: 'spotlight'; readonly seat: string | null; readonly replay?: boolean }
  | { readonly type: 'guess'; readonly guess: Guess };

/** The activities' entries in a room's log. */
export type ActivityDelta =
  | { readonly type: 'activity-started'; readonly activity: Activity }
  | { readonly type: 'guessed'; readonly seat: string }
  | { readonly type: 'activity-finished'; readonly results: readonly Standing[]; readonly reveal?: Reveal }
  | { readonly type: 'activity-shown'; readonly spotlight: ActivityBase['spotlight'] }
  | { readonly type: 'activity-dismissed' };
