import { beside, DIRECTIONS } from '../../../games/jewels/state.ts';
import type { Cell } from '../../../grid.ts';
import type { Ground } from './ground.ts';

/** Digs east and south by turns, and ends with a jewel in the last row or column. */
export function digBends(
  ground: Ground,
  south: readonly [number, number],
  atBend?: (cell: Cell) => void,
): Ground {
  const last = ground.size - 1;
  for (;;) {
    ground.dig('east', Math.min(ground.random(1, 3), last - ground.end.col));
    const bend = ground.end;
    if (bend.col === last) break;
    ground.dig('south', Math.min(ground.random(...south), last - bend.row));
    if (bend.col + 2 <= last && ground.end.row - bend.row >= south[0]) atBend?.(bend);
    if (ground.end.row === last) break;
  }
  return ground.jewel(ground.end, 2);
}

/** Digs a maze with no loops, whose rooms are two cells apart. Gives its rooms, and those that are dead ends. */
export function digMaze(ground: Ground): { rooms: Cell[]; deadEnds: Cell[] } {
  const [rooms, deadEnds]: [Cell[], Cell[]] = [[], []];
  const explore = (room: Cell): void => {
    for (let exits = 0; ; exits++) {
      const open = DIRECTIONS.filter((way) => ground.isWater(beside(beside(room, way), way)));
      const way = open[ground.random(0, Math.max(0, open.length - 1))];
      if (!way && exits === 0) deadEnds.push(room);
      if (!way) return;
      ground.end = room;
      rooms.push(ground.dig(way, 2).end);
      explore(ground.end);
    }
  };
  explore(ground.start);
  return { rooms, deadEnds };
}
