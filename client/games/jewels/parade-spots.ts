import { cellAt, cellName, type Cell, type Size } from '../../../shared/grid.ts';

/** Where a robot is drawn, in fractions of cells, and how many cells wide. */
export interface Spot extends Cell {
  readonly size: number;
}

/** A cell holds so many robots in a row, and as many rows. */
const MOST_ABREAST = 3;

function spotIn({ row, col }: Cell, nth: number, abreast: number): Spot {
  const offset = (index: number): number => (index + 0.5) / abreast - 0.5;
  return {
    row: row + offset(Math.floor(nth / abreast)),
    col: col + offset(nth % abreast),
    size: 1 / abreast,
  };
}

/** A spot for each robot, so that none covers another. Those on one cell share it, and a crowd spills into empty cells. */
export function spotsFor(cells: readonly Cell[], size: Size): Spot[] {
  const counts = new Map<string, number>();
  const order = cells.map((cell) => {
    const nth = counts.get(cellName(cell)) ?? 0;
    counts.set(cellName(cell), nth + 1);
    return nth;
  });
  const free = Array.from({ length: size.rows * size.cols }, (_, index) => cellAt(size, index))
    .filter((cell) => !counts.has(cellName(cell)))
    .flatMap((cell) =>
      Array.from({ length: MOST_ABREAST ** 2 }, (_, nth) => spotIn(cell, nth, MOST_ABREAST)),
    );
  return cells.map((cell, index) => {
    const [nth = 0, count = 1] = [order[index], counts.get(cellName(cell))];
    const abreast = Math.min(MOST_ABREAST, Math.ceil(Math.sqrt(count)));
    if (nth < abreast ** 2) return spotIn(cell, nth, abreast);
    const distances = free.map(({ row, col }) => Math.hypot(row - cell.row, col - cell.col));
    const nearest = distances.indexOf(Math.min(...distances));
    return free.splice(nearest, 1)[0] ?? spotIn(cell, nth % abreast ** 2, abreast);
  });
}
