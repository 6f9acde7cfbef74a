import type { Cell } from '../../grid.ts';
import type { Item } from './items.ts';
import type { JewelMap } from './map.ts';
import { costOfEntering } from './robot.ts';
import { beside, DIRECTIONS, type Direction } from './state.ts';

/** The cheapest path, in energy, to stand beside a wanted item. It holds until the map changes. */
export interface Path {
  readonly directions: readonly Direction[];
  readonly cost: number;
}

/**
 * Dijkstra's search from a cell. Of equally cheap paths it takes the one that comes first in the order of
 * {@link DIRECTIONS}, so the rest of a path is the path from wherever it has led: a caller that asks again
 * after every move is never sent round in circles.
 */
export function findPath(map: JewelMap, from: Cell, wanted: (item: Item) => boolean): Path | undefined {
  const settled = new Uint8Array(map.size * map.size);
  // `digits` is the directions so far, which makes "comes first" a comparison of strings.
  const byCost: { cell: Cell; digits: string }[][] = [[{ cell: from, digits: '' }]];
  for (let cost = 0; cost < byCost.length; cost++) {
    for (const { cell, digits } of byCost[cost]?.sort((a, b) => (a.digits < b.digits ? -1 : 1)) ?? []) {
      if (settled[cell.row * map.size + cell.col]) continue;
      settled[cell.row * map.size + cell.col] = 1;
      if (map.around(cell).some(({ item }) => wanted(item))) {
        return { cost, directions: digits.split('').flatMap((digit) => DIRECTIONS[Number(digit)] ?? []) };
      }
      DIRECTIONS.forEach((direction, digit) => {
        const next = beside(cell, direction);
        if (!map.contains(next) || map.at(next)?.blocks || settled[next.row * map.size + next.col]) return;
        (byCost[cost + costOfEntering(map, next)] ??= []).push({ cell: next, digits: digits + digit });
      });
    }
  }
  return undefined;
}
