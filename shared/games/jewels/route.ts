import type { Cell } from '../../grid.ts';
import { beside, KEYS } from './state.ts';

/** The cell after each key of a route, with the one before the first. The route leads from a known cell, or to one. */
export function cellsOnRoute(route: string, known: Cell, leads: 'from' | 'to'): Cell[] {
  const cells = [known];
  let cell = known;
  for (const key of route) {
    const command = KEYS.get(key);
    cells.push((cell = command?.type === 'move' ? beside(cell, command.direction) : cell));
  }
  if (leads === 'from') return cells;
  return cells.map(({ row, col }) => ({ row: row + known.row - cell.row, col: col + known.col - cell.col }));
}
