import { readingOrder } from '../../grid.ts';
import { generateLevel, type Layout } from './levels.ts';
import { FIRST_SIZE, HOME, STARTING_ENERGY } from './state.ts';
import type { ItemKind, Jewels, Position, Rules } from './state.ts';

/** A map, with as much about the game on it as its source told. */
export type Sketch = Layout & Partial<Omit<Jewels, 'game' | 'size' | 'items'>>;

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
export const JEWELS_PRESETS: Readonly<Record<string, (seed: number) => Layout>> = {
  course: () => COURSE,
  starter: () => STARTER,
  random: (seed) => generateLevel(seed, 1),
};

/** Fills in whatever a sketch leaves open, as for a new game. */
export function beginJewels(sketch: Sketch, rules: Rules, seed: number): Jewels {
  const level = sketch.level ?? 1;
  const underRules = ({ robot, energy, bag, items }: Position): Position => ({
    robot,
    energy: rules === 'classic' ? null : (energy ?? STARTING_ENERGY),
    bag,
    items,
  });
  const position = underRules({ robot: HOME, energy: null, bag: { count: 0, value: 0 }, ...sketch });
  const opening = sketch.opening ? underRules(sketch.opening) : position;
  const ownLastLevel = sketch.rules === rules ? sketch.lastLevel : null;
  return {
    game: 'jewels',
    rules,
    level,
    size: sketch.size,
    status: sketch.status === 'won' ? 'won' : position.energy === 0 ? 'lost' : 'playing',
    ...position,
    turn: sketch.turn ?? 0,
    seed,
    lastLevel: rules === 'classic' ? level : (ownLastLevel ?? null),
    opening: opening.energy === 0 ? { ...opening, energy: STARTING_ENERGY } : opening,
  };
}
