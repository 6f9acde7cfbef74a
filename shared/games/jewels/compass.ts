import type { Cell } from '../../grid.ts';
import type { Item } from './item.ts';
import type { JewelMap } from './map.ts';
import { costOfEntering } from './robot.ts';
import { beside, DIRECTIONS, type Direction } from './state.ts';

/** The cheapest way, in energy, to stand beside a wanted item. It holds until the map changes. */
export interface Way {
  readonly directions: readonly Direction[];
  readonly cost: number;
}

/**
 * Dijkstra's search from a cell. Of equally cheap ways it takes the one that comes first in the order of
 * {@link DIRECTIONS}, so the rest of a way is the way from wherever it has led: a caller that asks again
 * after every move is never sent round in circles.
 */
export function findWay(map: JewelMap, from: Cell, wanted: (item: Item) => boolean): Way | undefined {
  const settled = new Uint8Array(map.size * map.size);
  // A trail is the directions so far as digits, which makes "comes first" a comparison of strings.
  const byCost: { cell: Cell; trail: string }[][] = [[{ cell: from, trail: '' }]];
  for (let cost = 0; cost < byCost.length; cost++) {
    for (const { cell, trail } of byCost[cost]?.sort((a, b) => (a.trail < b.trail ? -1 : 1)) ?? []) {
      if (settled[cell.row * map.size + cell.col]) continue;
      settled[cell.row * map.size + cell.col] = 1;
      if (map.around(cell).some(({ item }) => wanted(item))) {
        return { cost, directions: trail.split('').flatMap((digit) => DIRECTIONS[Number(digit)] ?? []) };
      }
      DIRECTIONS.forEach((direction, digit) => {
        const next = beside(cell, direction);
        if (!map.contains(next) || map.at(next)?.blocks || settled[next.row * map.size + next.col]) return;
        (byCost[cost + costOfEntering(map, next)] ??= []).push({ cell: next, trail: trail + digit });
      });
    }
  }
  return undefined;
}
