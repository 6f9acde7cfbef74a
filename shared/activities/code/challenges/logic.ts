// Conditions with `and` and `or`.
import { msg } from '@lit/localize';
import type { Direction } from '../../../games/jewels/state.ts';
import type { BuiltInChallenge } from '../challenge.ts';
import { Ground } from './ground.ts';

/** And. */
export const crossing: BuiltInChallenge = {
  words: () => ({
    title: msg('Crossing'),
    goal: msg(
      'Go east to the crossing, where a path leads both north and south. The jewel is down the southern one.',
    ),
    hint: msg('Side paths lead only one way. Ask: free("north") and free("south").'),
  }),
  blocks: [],
  tests: [],
  par: 5,
  draw(random) {
    const ground = new Ground(random, 12, { row: 4, col: 0 }).dig('east', 11);
    const branch = (col: number, way: Direction, cells: number): Ground => {
      ground.end = { row: 4, col };
      return ground.dig(way, cells);
    };
    const crossing = 2 * random(3, 5);
    const first = random(0, 1);
    for (let col = 2; col < crossing; col += 2)
      branch(col, (col / 2 + first) % 2 ? 'north' : 'south', random(2, 3));
    const depth = random(2, 5);
    branch(crossing, 'north', random(2, 3));
    return branch(crossing, 'south', depth + 1)
      .jewel(ground.end, 2)
      .mapFor(crossing + depth);
  },
  hardMaps: [0, 1, 2],
};

/** The reference solution of {@link crossing}. */
export const crossingSolution = `\
while not (free("north") and free("south")):
    move("east")
while free("south"):
    move("south")
use()
`;

/** Or. */
export const signpost: BuiltInChallenge = {
  words: () => ({
    title: msg('Signpost'),
    goal: msg(
      'Go east until there is water north or south of you. From there, go two steps east and three south.',
    ),
    hint: msg('Stop if not free("north") or not free("south"). Or go on while both are free.'),
  }),
  blocks: [],
  tests: [],
  par: 7,
  draw(random) {
    const col = random(1, 7);
    const ground = new Ground(random, 11, { row: 2, col: 0 })
      .open()
      .put({ row: random(0, 1) ? 1 : 3, col }, 'water');
    // Water that is further off is no signpost.
    ground.put({ row: 0, col: random(0, 10) }, 'water');
    return ground.jewel({ row: 6, col: col + 2 }, 2).mapFor(col + 5);
  },
  hardMaps: [0, 1, 3],
};

/** The reference solution of {@link signpost}. */
export const signpostSolution = `\
while free("north") and free("south"):
    move("east")
for _ in range(2):
    move("east")
for _ in range(3):
    move("south")
use()
`;
