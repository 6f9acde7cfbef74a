import { readingOrder } from '../../grid.ts';
import type { StartOptions } from '../game.ts';
import { generateLevel, type Layout } from './levels.ts';
import {
  FIRST_SIZE,
  HOME,
  RULES,
  STARTING_ENERGY,
  type ItemKind,
  type Jewels,
  type Position,
  type Rules,
} from './state.ts';

/** A map, with as much about the game on it as its source told. */
export type LoadedMap = Layout & Partial<Omit<Jewels, 'game' | 'size' | 'items'>>;

function layout(...places: (readonly [ItemKind, number, number])[]): Layout {
  return {
    size: FIRST_SIZE,
    items: places.map(([kind, row, col]) => ({ kind, row, col })).sort(readingOrder),
  };
}

// prettier-ignore
const STARTER = layout(['red', 1, 9], ['green', 7, 6], ['blue', 2, 1], ['water', 5, 0], ['tree', 5, 9]);

// prettier-ignore
const COURSE = layout(
  ['red', 1, 9], ['red', 8, 8], ['green', 9, 1], ['green', 7, 6], ['blue', 3, 4], ['blue', 2, 1],
  ...[0, 1, 2, 3, 4, 5, 6].map((col) => ['water', 5, col] as const),
  ['tree', 5, 9], ['tree', 3, 9], ['tree', 8, 3], ['tree', 2, 5], ['tree', 1, 4],
);

/** The first levels that come with the game. */
export const JEWELS_PRESETS: Readonly<Record<string, (options: StartOptions) => Jewels>> = {
  course: (options) => startOnMap(COURSE, options),
  starter: (options) => startOnMap(STARTER, options),
  random: (options) => startOnMap(generateLevel(options.seed ?? options.randomSeed, 1), options),
};

/** The rules that were asked for, if any. */
export function rulesOf({ rules }: StartOptions): Rules | undefined {
  return RULES.find((known) => known === rules);
}

/** Begins a game on a map. What the request chose comes before what the map says. */
export function startOnMap(loaded: LoadedMap, options: StartOptions): Jewels {
  const rules = rulesOf(options) ?? loaded.rules ?? 'energy';
  return beginJewels(loaded, rules, options.seed ?? loaded.seed ?? options.randomSeed);
}

/** Fills in whatever a map leaves open, as for a new game. */
export function beginJewels(loaded: LoadedMap, rules: Rules, seed: number): Jewels {
  const level = loaded.level ?? 1;
  const underRules = ({ robot, energy, bag, items }: Position): Position => ({
    robot,
    energy: rules === 'classic' ? null : (energy ?? STARTING_ENERGY),
    bag,
    items,
  });
  const position = underRules({ robot: HOME, energy: null, bag: { count: 0, value: 0 }, ...loaded });
  const opening = loaded.opening ? underRules(loaded.opening) : position;
  const ownLastLevel = loaded.rules === rules ? loaded.lastLevel : null;
  return {
    game: 'jewels',
    rules,
    level,
    size: loaded.size,
    status: loaded.status === 'won' ? 'won' : position.energy === 0 ? 'lost' : 'playing',
    ...position,
    turn: loaded.turn ?? 0,
    seed,
    lastLevel: rules === 'classic' ? level : (ownLastLevel ?? null),
    opening: opening.energy === 0 ? { ...opening, energy: STARTING_ENERGY } : opening,
  };
}
