import type { Ocean } from '../../games/ocean/state.ts';
import type { ActivityModel } from '../activity.ts';
import { higherScoreFirst, type Score } from '../scores.ts';
import type { ActivityBase, StartCommand } from '../state.ts';

/** How the class stands against its target, in sea lions. */
export interface Goal {
  readonly start: number;
  readonly target: number;
  readonly alive: number;
  readonly met: boolean;
}

/** One player's part. */
export interface Keeper {
  /** The ids of their sea lions. */
  readonly herd: readonly number[];
  /** The epoch from which they may place an iceberg. */
  readonly readyAt: number;
  /** Set while they do not play, in a round that shares its ice. */
  readonly isAway?: boolean;
  /** Viewers are told neither of these. */
  readonly icebergs?: number;
  readonly saves?: number;
}

/** A sea lion that would have been caught but for a player's iceberg. */
export interface Save {
  readonly seat: string;
  readonly animal: number;
}

/** The whole class keeps its sea lions alive, on one ocean that runs by itself. */
export interface Guard extends ActivityBase {
  readonly kind: 'guard';
  readonly seed: number;
  readonly epochs: number;
  readonly epochsPerSecond: number;
  /** The epochs from placing one iceberg until the next is ready. */
  readonly iceWait: number;
  /** Whether those who play get the icebergs, and the warnings, of those who do not. */
  readonly sharesIce?: true;
  readonly opening: Ocean;
  readonly target: number;
  readonly keepers: Readonly<Record<string, Keeper>>;
  /** When the next epoch is due, counted from `beganAt`. */
  readonly beatMs: number;
  /** Those of the latest epoch. */
  readonly saves: readonly Save[];
  /** The ocean as the round ended. */
  readonly closing: Ocean | null;
}

/** The command that starts Guard. */
export interface StartGuard extends StartCommand<'guard'> {
  readonly seed?: number;
  readonly epochs?: number;
  readonly epochsPerSecond?: number;
  readonly iceWait?: number;
  readonly sharesIce?: boolean;
}

/** The entries of Guard: a player's part has changed, or an epoch has passed. */
export type GuardDelta =
  | { readonly type: 'keepers'; readonly keepers: Guard['keepers'] }
  | { readonly type: 'guard-beat'; readonly beatMs: number; readonly saves: readonly Save[] };

/** The score is the player's own sea lions that are alive. Their saves rank first, since those are their own doing. */
export interface GuardScore extends Score {
  readonly saves?: number;
}

/** What Guard is given when the host does not say. Its epochs end it, so it needs no timer. */
export const GUARD_DEFAULTS = { seconds: null, epochs: 40, epochsPerSecond: 0.25 };

/** The fewest and the most epochs. */
export const GUARD_EPOCHS = [1, 200] as const;

/** The types of Guard. */
export interface GuardTypes {
  readonly state: Guard;
  readonly start: StartGuard;
  readonly entry: GuardDelta;
  readonly work: never;
  readonly command: never;
  readonly workEntry: never;
  readonly showCommand: never;
}

/** Guard, as its viewers know it. */
export const guardModel: ActivityModel<GuardTypes> = {
  game: 'ocean',
  compare: (a: GuardScore, b: GuardScore) => (b.saves ?? 0) - (a.saves ?? 0) || higherScoreFirst(a, b),
  apply: (guard, delta) =>
    delta.type === 'keepers'
      ? { ...guard, keepers: { ...guard.keepers, ...delta.keepers } }
      : { ...guard, beatMs: delta.beatMs, saves: delta.saves },
};
