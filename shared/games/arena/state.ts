import type { Cell } from '../../grid.ts';
import type { Bag, Direction, JewelsCommand, PlacedItem } from '../jewels/state.ts';

/** One of the robots on an arena's map. */
export interface Rival extends Cell {
  /** It keeps its number for the whole round. */
  readonly id: number;
  /** `null` for one of the computer's. */
  readonly seat: string | null;
  /** With 0 it is out. */
  readonly energy: number;
  readonly bag: Bag;
  /** How many commands it has carried out, and at which beat the latest. */
  readonly commands: number;
  readonly actedAt: number;
  /** Set once a program has driven it. */
  readonly isProgram?: true;
}

/** Many robots on one map of Jewel Collector. */
export interface Arena {
  readonly game: 'arena';
  readonly size: number;
  readonly items: readonly PlacedItem[];
  readonly robots: readonly Rival[];
  /** The robots whose owners have gone, as they left. */
  readonly away: readonly Rival[];
  /** The commands of all robots so far. */
  readonly turn: number;
  /** The round's own clock, which stands in a freeze. */
  readonly beat: number;
}

/** A robot's commands are those of Jewel Collector, but for `retry`. */
export type ArenaCommand = Exclude<JewelsCommand, { type: 'retry' }>;

/** What one command has done. Only one that collects has a haul: the bag, and the jewels that go and come. */
export interface RobotDelta {
  readonly type: 'arena-robot';
  readonly robot: number;
  readonly did: Direction | 'use';
  readonly energy: number;
  readonly haul?: {
    readonly bag: Bag;
    readonly taken: readonly Cell[];
    readonly dropped: readonly PlacedItem[];
  };
}

/** All else: robots that come or are changed, those that leave, and a map that grows. */
export interface ChangeDelta {
  readonly type: 'arena-changed';
  readonly entered?: readonly Rival[];
  readonly left?: readonly number[];
  readonly size?: number;
  readonly added?: readonly PlacedItem[];
}

/** A change to an arena. Only a robot's counts as a turn. */
export type ArenaDelta = RobotDelta | ChangeDelta | { readonly type: 'arena-beat'; readonly beat: number };

/** The length of a beat. */
export const BEAT_MS = 500;
/** The beats for which a robot without energy is out. The one in which it ran out is not a whole one. */
export const OUT_BEATS = 21;
/** The energy with which a robot begins, and comes back. */
export const FRESH_ENERGY = 20;
/** How fast a robot takes commands. */
export const PACE = { perSecond: 4, burst: 2 };
/** How often pages and bots send one. It is a little slower, so that an uneven network costs no command. */
export const STRIDE_MS = 1000 / PACE.perSecond + 10;
/** How many robots may be on the map. */
export const MOST_ROBOTS = 100;

/** A seat's robot, if that is on the map. */
export function robotOf({ robots }: Arena, seat: string | null): Rival | undefined {
  return seat === null ? undefined : robots.find((robot) => robot.seat === seat);
}
