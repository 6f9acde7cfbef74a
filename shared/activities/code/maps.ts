import { beside, DIRECTIONS, HOME, STARTING_ENERGY, type Jewels } from '../../games/jewels/state.ts';
import { sameCell, type Cell } from '../../grid.ts';
import type { Random } from '../../random.ts';
import { Ground } from './ground.ts';
import type { ChallengeName } from './model.ts';

/** Digs east and south by turns, and ends with a jewel in the last row or column. */
function digBends(ground: Ground, south: readonly [number, number], atBend?: (cell: Cell) => void): Ground {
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
function digMaze(ground: Ground): { rooms: Cell[]; deadEnds: Cell[] } {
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

/** Each challenge's family of maps. The robot starts facing east. Maps are stored by seed, so a seed must always draw the same one. */
export const FAMILIES: Readonly<Record<ChallengeName, (random: Random) => Jewels>> = {
  'first-steps'(random) {
    const ground = new Ground(random, 5, { row: 1, col: 0 }).dig('east', 2).dig('south').dig('east');
    return ground.jewel(ground.end).plant().map();
  },

  staircase(random) {
    const ground = new Ground(random, 7);
    for (let stair = 0; stair < 5; stair++) ground.dig('east').dig('south');
    return ground.jewel(beside(ground.end, 'east')).plant().map();
  },

  corridor: (random) =>
    new Ground(random, 12, { row: 1, col: 0 })
      .dig('east', 11)
      .put({ row: 1, col: random(2, 11) }, 'red')
      .map(),

  corner(random) {
    const ground = new Ground(random, 8).dig('east', random(2, 7)).dig('south', random(3, 7));
    return ground.jewel(ground.end).plant().map();
  },

  bends: (random) => digBends(new Ground(random, 9), [1, 3]).plant().map(),

  terraces(random) {
    const ground = new Ground(random, 11);
    for (let terrace = 0; terrace < 3; terrace++) {
      if (terrace > 0) ground.dig('south', random(2, 3));
      ground.dig('east', random(1, 3)).jewel(beside(ground.end, 'east'));
    }
    return ground.plant().map();
  },

  lap(random) {
    const ground = new Ground(random, 7, { row: 1, col: 1 });
    for (const way of ['east', 'south', 'west', 'north'] as const)
      ground.dig(way, 4).jewel(beside(ground.end, way));
    return ground.plant().map();
  },

  spiral(random) {
    const [east, south] = [random(6, 8), random(6, 8)];
    const [west, north] = [east - random(0, 1), south - random(2, 3)];
    const ground = new Ground(random, 9)
      .dig('east', east)
      .dig('south', south)
      .dig('west', west)
      .dig('north', north);
    ground.dig('east', random(2, west - 2));
    return ground.jewel(ground.end).plant().map();
  },

  maze(random) {
    const ground = new Ground(random, 9);
    const { deadEnds } = digMaze(ground);
    return ground.put(deadEnds[random(0, deadEnds.length - 1)] ?? ground.end, 'red').map();
  },

  recharge(random) {
    const ground = new Ground(random, 16, { row: 1, col: 0 }).dig('east', 15).jewel({ row: 1, col: 15 }, 2);
    for (let col = random(1, STARTING_ENERGY - 1); col < 14; col += random(6, 11))
      ground.put({ row: random(0, 1) * 2, col }, 'tree');
    return ground.map(STARTING_ENERGY);
  },

  /** Beyond each bend the way east looks free, and ends in radiation. */
  radiation(random) {
    const ground = new Ground(random, 10);
    const lure = ({ row, col }: Cell): unknown =>
      ground.put({ row, col: col + 1 }, undefined).put({ row, col: col + 2 }, 'radioactive');
    return digBends(ground, [2, 3], lure).map(20);
  },

  expedition(random) {
    const ground = new Ground(random, 10, { row: 1, col: 0 });
    const { rooms, deadEnds } = digMaze(ground);
    const poisoned = deadEnds[random(0, deadEnds.length - 1)] ?? ground.end;
    const others = rooms.filter((room) => !sameCell(room, poisoned));
    for (let jewel = 0; jewel < 3; jewel++)
      ground.jewel(others.splice(random(0, others.length - 1), 1)[0] ?? poisoned, 2);
    return ground.put(poisoned, 'radioactive').put(HOME, 'tree').map(STARTING_ENERGY);
  },
};
