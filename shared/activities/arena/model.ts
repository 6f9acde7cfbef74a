import type { Arena, Rival } from '../../games/arena/state.ts';
import type { ActivityModel } from '../activity.ts';
import { higherScoreFirst } from '../scores.ts';
import type { ActivityBase, StartCommand } from '../state.ts';

/** A round in which everyone's robot is on one map. */
export interface ArenaRound extends ActivityBase {
  readonly kind: 'arena';
  readonly seed: number;
  readonly opening: Arena;
  /** The robots that were walled in when that was last looked at. */
  readonly walledIn: readonly number[];
  /** The beats in which nobody could play, as while the server was off. */
  readonly lostBeats: number;
  /** The map as the round ended. */
  readonly closing: Arena | null;
}

/** The command that starts Arena. */
export interface StartArena extends StartCommand<'arena'> {
  readonly seed?: number;
}

/** The types of Arena. */
export interface ArenaTypes {
  readonly state: ArenaRound;
  readonly start: StartArena;
  readonly entry: { readonly type: 'arena-noted' } & Pick<ArenaRound, 'walledIn' | 'lostBeats'>;
  readonly work: never;
  readonly command: never;
  readonly workEntry: never;
  readonly showCommand: never;
}

/** How long a round lasts if the host does not say. */
export const ARENA_SECONDS = 180;

/** The robots of those who have played, whether they are still there or not. */
export function contenders({ robots, away }: Arena): Rival[] {
  return [...robots, ...away].filter(({ seat, commands }) => seat !== null && commands > 0);
}

/** Arena, as its viewers know it. */
export const arenaRoundModel: ActivityModel<ArenaTypes> = {
  game: 'jewels',
  compare: higherScoreFirst,
  apply: (round, { walledIn, lostBeats }) => ({ ...round, walledIn, lostBeats }),
};
