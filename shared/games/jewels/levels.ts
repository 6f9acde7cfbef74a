import { readingOrder, type Cell } from '../../grid.ts';
import { freeCellPicker, seededRandom, type Random } from '../../random.ts';
import { isCollectable, TREE, WATER } from './items.ts';
import { JewelMap } from './map.ts';
import { findPath } from './pathfinding.ts';
import {
  beside,
  DIRECTIONS,
  FIRST_SIZE,
  HOME,
  LARGEST_SIZE,
  STARTING_ENERGY,
  type ItemKind,
  type PlacedItem,
} from './state.ts';

/** A map without its robot. */
export interface Layout {
  readonly size: number;
  readonly items: readonly PlacedItem[];
}

const PERCENT_OF_CELLS: readonly (readonly [ItemKind, number])[] = [
  ['red', 2],
  ['green', 2],
  ['blue', 2],
  ['water', 7],
  ['tree', 5],
  ['radioactive', 1],
];

function scatter(random: Random, level: number): Layout {
  const size = Math.min(FIRST_SIZE + level - 1, LARGEST_SIZE);
  const pickCell = freeCellPicker(random, { rows: size, cols: size }, [HOME]);
  const items = PERCENT_OF_CELLS.filter(([kind]) => kind !== 'radioactive' || level > 1).flatMap(
    ([kind, percent]) => {
      const count = Math.max(1, Math.round((size * size * percent) / 100));
      return Array.from({ length: count }, () => ({ kind, ...pickCell() }));
    },
  );
  return { size, items: items.sort(readingOrder) };
}

/** A jewel stops blocking once it is collected, so only trees and water can wall one in. */
function reachableJewels(map: JewelMap): number {
  const reached: Cell[] = [HOME];
  const seen = new Set([0]);
  let jewels = 0;
  for (const cell of reached) {
    for (const next of DIRECTIONS.map((direction) => beside(cell, direction))) {
      const item = map.at(next);
      const index = next.row * map.size + next.col;
      if (!map.contains(next) || seen.has(index) || item === TREE || item === WATER) continue;
      seen.add(index);
      reached.push(next);
      if (item && isCollectable(item)) jewels++;
    }
  }
  return jewels;
}

/** A tree gives energy without end, so a robot that gets to one can then afford any route. */
function canBeWon({ size, items }: Layout): boolean {
  const map = new JewelMap(size, items);
  const toTree = findPath(map, HOME, (item) => item === TREE);
  return toTree !== undefined && toTree.cost < STARTING_ENERGY && reachableJewels(map) === map.jewels;
}

/** A level that can be won. It depends on nothing but the seed and its number. */
export function generateLevel(seed: number, level: number): Layout {
  const random = seededRandom(seed, level);
  for (;;) {
    const layout = scatter(random, level);
    if (canBeWon(layout)) return layout;
  }
}
