import type { Cell } from '../../grid.ts';

/** `classic` is one map and no energy; `energy` adds levels and radiation. */
export const RULES = ['energy', 'classic'] as const;
/** One of {@link RULES}. */
export type Rules = (typeof RULES)[number];
/** What can stand on the map, the robot aside. */
export type ItemKind = 'red' | 'green' | 'blue' | 'tree' | 'water' | 'radioactive';
/** North is towards row 0. */
export type Direction = 'north' | 'south' | 'west' | 'east';

/** An item and its place. */
export interface PlacedItem extends Cell {
  readonly kind: ItemKind;
}

/** The jewels collected so far, and their points. */
export interface Bag {
  readonly count: number;
  readonly value: number;
}

/** All that playing a level changes. */
export interface Position {
  readonly robot: Cell;
  /** `null` under `classic` rules. */
  readonly energy: number | null;
  readonly bag: Bag;
  readonly items: readonly PlacedItem[];
}

/** A game of Jewel Collector, on a square map that does not wrap. */
export interface Jewels extends Position {
  readonly game: 'jewels';
  readonly rules: Rules;
  readonly level: number;
  readonly size: number;
  readonly status: 'playing' | 'won' | 'lost';
  /** Commands accepted so far. */
  readonly turn: number;
  /** Decides the maps of all later levels. */
  readonly seed: number;
  /** The level whose last jewel wins the game; `null` if levels never end. */
  readonly lastLevel: number | null;
  /** The level as it began, for `retry`. */
  readonly opening: Position;
}

/** What a driver can ask of the robot. A program says that it is one, so that it can be shown as such. */
export type JewelsCommand =
  | { readonly type: 'move'; readonly direction: Direction; readonly byProgram?: boolean }
  | { readonly type: 'use'; readonly byProgram?: boolean }
  | { readonly type: 'retry' };

/** A change to a game. Each counts as one turn. */
export type JewelsDelta =
  | ({
      readonly type: 'robot';
      readonly did: Direction | 'use';
      readonly taken: readonly Cell[];
      readonly status: Jewels['status'];
    } & Omit<Position, 'items'>)
  | {
      readonly type: 'level';
      readonly did: 'use' | 'retry';
      readonly level: number;
      readonly size: number;
      readonly opening: Position;
    };

/** The energy with which every level begins. */
export const STARTING_ENERGY = 5;
/** Where every generated level begins. */
export const HOME: Cell = { row: 0, col: 0 };
/** The side of the first level's map. */
export const FIRST_SIZE = 10;
/** Maps stop growing at this side. */
export const LARGEST_SIZE = 30;

/** The step that each direction makes. */
export const STEPS: Readonly<Record<Direction, Cell>> = {
  north: { row: -1, col: 0 },
  south: { row: 1, col: 0 },
  west: { row: 0, col: -1 },
  east: { row: 0, col: 1 },
};

/** All four directions. */
export const DIRECTIONS: readonly Direction[] = ['north', 'south', 'west', 'east'];

/** The next cell in a direction, which may be off the map. */
export function beside({ row, col }: Cell, direction: Direction): Cell {
  return { row: row + STEPS[direction].row, col: col + STEPS[direction].col };
}

/** The keys of the console game, and `r` to retry. */
export const KEYS: ReadonlyMap<string, JewelsCommand> = new Map([
  ['w', { type: 'move', direction: 'north' }],
  ['a', { type: 'move', direction: 'west' }],
  ['s', { type: 'move', direction: 'south' }],
  ['d', { type: 'move', direction: 'east' }],
  ['g', { type: 'use' }],
  ['r', { type: 'retry' }],
]);

/** The key of each thing that the robot does, as routes are written. */
export const LETTERS: Readonly<Record<Direction | 'use', string>> = {
  north: 'w',
  west: 'a',
  south: 's',
  east: 'd',
  use: 'g',
};
