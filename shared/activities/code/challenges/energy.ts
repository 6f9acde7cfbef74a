// The challenges with energy and radiation.
import { msg } from '@lit/localize';
import { HOME, STARTING_ENERGY } from '../../../games/jewels/state.ts';
import { sameCell, type Cell } from '../../../grid.ts';
import {
  andNot,
  AROUND,
  BESIDE_JEWEL,
  BESIDE_TREE,
  energyBelow,
  JEWELS_LEFT,
  looking,
  type BuiltInChallenge,
} from '../challenge.ts';
import { digBends, digMaze } from './digging.ts';
import { Ground } from './ground.ts';

/** Energy and trees. */
export const recharge: BuiltInChallenge = {
  words: () => ({
    title: msg('Recharge'),
    goal: msg('Reach the jewel before your energy runs out.'),
    hint: msg('Each “use” beside a tree gives 3 energy. Stay there until you have enough.'),
  }),
  blocks: ['forward', 'use', 'while', 'if'],
  tests: [JEWELS_LEFT, BESIDE_TREE, ...energyBelow(3, 6, 12)],
  par: 6,
  draw(random) {
    const ground = new Ground(random, 16, { row: 1, col: 0 }).dig('east', 15).jewel({ row: 1, col: 15 }, 2);
    for (let col = random(1, STARTING_ENERGY - 1); col < 14; col += random(6, 11))
      ground.put({ row: random(0, 1) * 2, col }, 'tree');
    return ground.map(STARTING_ENERGY);
  },
  // Every spacing of the trees.
  hardMaps: [0, 1, 3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 15, 16, 17, 24, 26, 27, 31, 32, 43, 52, 123],
};

/** The reference solution of {@link recharge}. */
export const rechargeSolution = `\
while jewels_left():
    forward()
    use()
    if beside("tree"):
        while energy() < 12:
            use()
`;

/** Radiation. */
export const radiation: BuiltInChallenge = {
  words: () => ({
    title: msg('Radiation'),
    goal: msg('Reach the jewel, and keep away from radiation.'),
    hint: msg(
      'A free cell beside radiation costs 10 more energy. Ask whether the way is safe, and try “use” after every step.',
    ),
  }),
  blocks: ['move', 'use', 'while', 'if'],
  tests: [JEWELS_LEFT, ...looking('free', 'east', 'south'), ...looking('safe', 'east', 'south')],
  par: 5,
  /** Beyond each bend the way east looks free, and ends in radiation. */
  draw(random) {
    const ground = new Ground(random, 10);
    const lure = ({ row, col }: Cell): unknown =>
      ground.put({ row, col: col + 1 }, undefined).put({ row, col: col + 2 }, 'radioactive');
    return digBends(ground, [2, 3], lure).map(20);
  },
  // These catch a program that counts in place of looking, or is one slip away from a solution.
  hardMaps: [1, 5, 6, 41],
};

/** The reference solution of {@link radiation}. */
export const radiationSolution = `\
while jewels_left():
    if safe("east"):
        move("east")
    else:
        move("south")
    use()
`;

/** All of the blocks, in any way. */
export const expedition: BuiltInChallenge = {
  words: () => ({
    title: msg('Expedition'),
    goal: msg('Collect three jewels in a dangerous maze, your own way.'),
    hint: msg(
      'Fill up at the tree first. Then follow a wall, treat what is not safe as a wall, and try “use” after every step.',
    ),
  }),
  blocks: ['forward', 'turn', 'use', 'repeat', 'while', 'if'],
  tests: [
    JEWELS_LEFT,
    ...looking('safe', ...AROUND).flatMap(andNot),
    BESIDE_JEWEL,
    BESIDE_TREE,
    ...energyBelow(12, 50, 100),
  ],
  par: 9,
  draw(random) {
    const ground = new Ground(random, 10, { row: 1, col: 0 });
    const { rooms, deadEnds } = digMaze(ground);
    const poisoned = deadEnds[random(0, deadEnds.length - 1)] ?? ground.end;
    const others = rooms.filter((room) => !sameCell(room, poisoned));
    for (let jewel = 0; jewel < 3; jewel++)
      ground.jewel(others.splice(random(0, others.length - 1), 1)[0] ?? poisoned, 2);
    return ground.put(poisoned, 'radioactive').put(HOME, 'tree').map(STARTING_ENERGY);
  },
  // These catch a program that counts in place of looking, or is one slip away from a solution.
  hardMaps: [8, 21, 68, 403, 842],
};

/** The reference solution of {@link expedition}. */
export const expeditionSolution = `\
while energy() < 100:
    use()
while jewels_left():
    if safe("right"):
        turn("right")
    while not safe("ahead"):
        turn("left")
    forward()
    use()
`;
