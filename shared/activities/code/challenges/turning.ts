// The challenges in which the robot has a front.
import { msg } from '@lit/localize';
import { beside } from '../../../games/jewels/state.ts';
import { andNot, AROUND, JEWELS_LEFT, looking, type BuiltInChallenge } from '../challenge.ts';
import { digMaze } from './digging.ts';
import { Ground } from './ground.ts';

/** Turning. */
export const lap: BuiltInChallenge = {
  words: () => ({
    title: msg('Lap'),
    goal: msg('Drive around the square, and collect four jewels.'),
    hint: msg('Each side is the same: four steps forward, use, and a turn.'),
  }),
  blocks: ['forward', 'turn', 'use', 'repeat'],
  tests: [],
  par: 5,
  draw(random) {
    const ground = new Ground(random, 7, { row: 1, col: 1 });
    for (const way of ['east', 'south', 'west', 'north'] as const)
      ground.dig(way, 4).jewel(beside(ground.end, way));
    return ground.plant().map();
  },
  // Only the scenery varies.
  hardMaps: [],
};

/** The reference solution of {@link lap}. */
export const lapSolution = `\
for _ in range(4):
    for _ in range(4):
        forward()
    use()
    turn("right")
`;

/** Turning by what is ahead. */
export const spiral: BuiltInChallenge = {
  words: () => ({
    title: msg('Spiral'),
    goal: msg('Wind your way in to the jewel.'),
    hint: msg('Go forward if you can, or else turn right. Try “use” every time.'),
  }),
  blocks: ['forward', 'turn', 'use', 'while', 'if'],
  tests: [JEWELS_LEFT, ...looking('free', 'ahead').flatMap(andNot)],
  par: 5,
  draw(random) {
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
  // These catch a program that counts in place of looking, or is one slip away from a solution.
  hardMaps: [1, 2, 3, 12, 27, 55, 576],
};

/** The reference solution of {@link spiral}. */
export const spiralSolution = `\
while jewels_left():
    if free("ahead"):
        forward()
    else:
        turn("right")
    use()
`;

/** Following a wall. */
export const maze: BuiltInChallenge = {
  words: () => ({
    title: msg('Maze'),
    goal: msg('Find the jewel in any maze.'),
    hint: msg(
      'Keep a wall on your right: turn right if you can, turn left while you are blocked, then go forward and try “use”.',
    ),
  }),
  blocks: ['forward', 'turn', 'use', 'while', 'if'],
  tests: [JEWELS_LEFT, ...looking('free', ...AROUND).flatMap(andNot)],
  par: 7,
  draw(random) {
    const ground = new Ground(random, 9);
    const { deadEnds } = digMaze(ground);
    return ground.put(deadEnds[random(0, deadEnds.length - 1)] ?? ground.end, 'red').map();
  },
  // These catch a program that counts in place of looking, or is one slip away from a solution.
  hardMaps: [7, 10, 59, 181, 563],
};

/** The reference solution of {@link maze}. */
export const mazeSolution = `\
while jewels_left():
    if free("right"):
        turn("right")
    while not free("ahead"):
        turn("left")
    forward()
    use()
`;
