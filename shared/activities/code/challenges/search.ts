// Breadth-first search.
import { msg } from '@lit/localize';
import { isCollectable } from '../../../games/jewels/items.ts';
import { JewelMap } from '../../../games/jewels/map.ts';
import { findPath } from '../../../games/jewels/pathfinding.ts';
import { HOME } from '../../../games/jewels/state.ts';
import type { Cell } from '../../../grid.ts';
import type { Random } from '../../../random.ts';
import type { BuiltInChallenge } from '../challenge.ts';
import { digMaze } from './digging.ts';
import { Ground } from './ground.ts';

/** A maze with some of its walls taken out, so that there are several ways, and its rooms. */
function mazeWithLoops(random: Random): { ground: Ground; rooms: Cell[] } {
  const ground = new Ground(random, 11);
  const { rooms } = digMaze(ground);
  for (let gap = 0; gap < 14; gap++) {
    const [along, across] = [2 * random(0, 5), 2 * random(0, 4) + 1];
    ground.put(random(0, 1) ? { row: along, col: across } : { row: across, col: along }, undefined);
  }
  return { ground, rooms: rooms.filter(({ row, col }) => row + col >= 6) };
}

/** The fewest moves from a cell to one beside another, with no jewel in the way. */
function movesBetween(ground: Ground, from: Cell, to: Cell): number {
  const { size, items } = ground.map();
  const map = new JewelMap(size, [...items.filter((item) => item.kind === 'water'), { kind: 'red', ...to }]);
  return findPath(map, from, isCollectable)?.cost ?? 0;
}

/** Searching before moving. */
export const shortestWay: BuiltInChallenge = {
  words: () => ({
    title: msg('Shortest way'),
    goal: msg('There is energy only for the shortest way. Find it on the map before you move.'),
    hint: msg(
      'Keep a queue of cells, and for each the way to it. Take the first, and add its free neighbours that are new.',
    ),
  }),
  blocks: [],
  tests: [],
  starter: `\
STEPS = {"north": (-1, 0), "south": (1, 0), "west": (0, -1), "east": (0, 1)}

def way_to_jewel():
    world = read_map()
    ways = {position(): []}
    queue = [position()]
    while queue:
        row, col = queue.pop(0)
    return []

for direction in way_to_jewel():
    move(direction)
use()
`,
  par: 18,
  draw(random) {
    const { ground, rooms } = mazeWithLoops(random);
    const jewel = rooms[random(0, rooms.length - 1)] ?? ground.end;
    return ground.jewel(jewel, 2).mapFor(movesBetween(ground, HOME, jewel));
  },
  hardMaps: [0, 1, 2],
};

/** The reference solution of {@link shortestWay}. */
export const shortestWaySolution = `\
STEPS = {"north": (-1, 0), "south": (1, 0), "west": (0, -1), "east": (0, 1)}

def way_to_jewel():
    world = read_map()
    ways = {position(): []}
    queue = [position()]
    while queue:
        row, col = queue.pop(0)
        for direction, (down, right) in STEPS.items():
            cell = (row + down, col + right)
            if 0 <= cell[0] < len(world) and 0 <= cell[1] < len(world) and cell not in ways:
                if world[cell[0]][cell[1]] == "jewel":
                    return ways[(row, col)]
                if world[cell[0]][cell[1]] == "free":
                    ways[cell] = ways[(row, col)] + [direction]
                    queue.append(cell)

for direction in way_to_jewel():
    move(direction)
use()
`;

/** Searching again and again. */
export const grandTour: BuiltInChallenge = {
  words: () => ({
    title: msg('Grand tour'),
    goal: msg('Collect all four jewels. There is enough energy if you always go to the nearest.'),
    hint: msg('Copy your search from Shortest way. Run it again for as long as jewels are left.'),
  }),
  blocks: [],
  tests: [],
  par: 19,
  draw(random) {
    const { ground, rooms } = mazeWithLoops(random);
    const jewels = [0, 1, 2, 3].flatMap(() => rooms.splice(random(0, rooms.length - 1), 1));
    // The robot stops beside a jewel, so a stretch may be a move longer, and a jewel that is nearly the nearest may be next.
    const longestTour = (from: Cell, left: readonly Cell[]): number => {
      const distances = left.map((jewel) => movesBetween(ground, from, jewel));
      const tours = left.flatMap((jewel, nth) => {
        const moves = distances[nth] ?? 0;
        return moves > Math.min(...distances) + 2
          ? []
          : moves + 1 + longestTour(jewel, left.toSpliced(nth, 1));
      });
      return Math.max(0, ...tours);
    };
    const moves = longestTour(HOME, jewels);
    for (const jewel of jewels) ground.jewel(jewel, 2);
    return ground.mapFor(moves);
  },
  hardMaps: [0, 3, 6],
};

/** The reference solution of {@link grandTour}. */
export const grandTourSolution = `\
STEPS = {"north": (-1, 0), "south": (1, 0), "west": (0, -1), "east": (0, 1)}

def way_to_jewel():
    world = read_map()
    ways = {position(): []}
    queue = [position()]
    while queue:
        row, col = queue.pop(0)
        for direction, (down, right) in STEPS.items():
            cell = (row + down, col + right)
            if 0 <= cell[0] < len(world) and 0 <= cell[1] < len(world) and cell not in ways:
                if world[cell[0]][cell[1]] == "jewel":
                    return ways[(row, col)]
                if world[cell[0]][cell[1]] == "free":
                    ways[cell] = ways[(row, col)] + [direction]
                    queue.append(cell)

while jewels_left():
    for direction in way_to_jewel():
        move(direction)
    use()
`;
