// The first challenges: sequence, and loops by the compass.
import { msg } from '@lit/localize';
import { beside } from '../../../games/jewels/state.ts';
import { andNot, BESIDE_JEWEL, JEWELS_LEFT, looking, type BuiltInChallenge } from '../challenge.ts';
import { digBends } from './digging.ts';
import { Ground } from './ground.ts';

/** Sequence. */
export const firstSteps: BuiltInChallenge = {
  words: () => ({
    title: msg('First steps'),
    goal: msg('Walk up to the jewel, and use it.'),
    hint: msg('Drag blocks under the yellow one. The robot collects a jewel from the cell beside it.'),
  }),
  blocks: ['move', 'use'],
  tests: [],
  par: 4,
  draw(random) {
    const ground = new Ground(random, 5, { row: 1, col: 0 }).dig('east', 2).dig('south').dig('east');
    return ground.jewel(ground.end).plant().map();
  },
  // Only the scenery varies.
  hardMaps: [],
};

/** The reference solution of {@link firstSteps}. */
export const firstStepsSolution = `\
move("east")
move("east")
move("south")
use()
`;

/** Repeat. */
export const staircase: BuiltInChallenge = {
  words: () => ({
    title: msg('Staircase'),
    goal: msg('Go down the stairs with few blocks.'),
    hint: msg('Every stair takes the same two moves. Put them inside “repeat”.'),
  }),
  blocks: ['move', 'use', 'repeat'],
  tests: [],
  par: 4,
  draw(random) {
    const ground = new Ground(random, 7);
    for (let stair = 0; stair < 5; stair++) ground.dig('east').dig('south');
    return ground.jewel(beside(ground.end, 'east')).plant().map();
  },
  // Only the scenery varies.
  hardMaps: [],
};

/** The reference solution of {@link staircase}. */
export const staircaseSolution = `\
for _ in range(5):
    move("east")
    move("south")
use()
`;

/** While. */
export const corridor: BuiltInChallenge = {
  words: () => ({
    title: msg('Corridor'),
    goal: msg('Reach the jewel, however far away it is.'),
    hint: msg('You cannot count the steps. Keep moving while the way east is free.'),
  }),
  blocks: ['move', 'use', 'while'],
  tests: [...looking('free', 'east'), ...andNot(BESIDE_JEWEL), JEWELS_LEFT],
  par: 3,
  draw: (random) =>
    new Ground(random, 12, { row: 1, col: 0 })
      .dig('east', 11)
      .put({ row: 1, col: random(2, 11) }, 'red')
      .map(),
  // Every distance to the jewel.
  hardMaps: [0, 1, 2, 3, 4, 5, 7, 11, 14, 20],
};

/** The reference solution of {@link corridor}. */
export const corridorSolution = `\
while free("east"):
    move("east")
use()
`;

/** One loop after another. */
export const corner: BuiltInChallenge = {
  words: () => ({
    title: msg('Corner'),
    goal: msg('Go east to the corner, then south to the jewel.'),
    hint: msg('Use one “while” for each stretch, one after the other.'),
  }),
  blocks: ['move', 'use', 'while'],
  tests: looking('free', 'east', 'south'),
  par: 5,
  draw(random) {
    const ground = new Ground(random, 8).dig('east', random(2, 7)).dig('south', random(3, 7));
    return ground.jewel(ground.end).plant().map();
  },
  // Every pair of lengths.
  hardMaps: [
    0, 1, 2, 3, 5, 7, 8, 11, 13, 14, 15, 17, 18, 20, 23, 24, 26, 27, 31, 32, 39, 45, 55, 64, 74, 76, 83, 87,
    97, 126,
  ],
};

/** The reference solution of {@link corner}. */
export const cornerSolution = `\
while free("east"):
    move("east")
while free("south"):
    move("south")
use()
`;

/** If and else. */
export const bends: BuiltInChallenge = {
  words: () => ({
    title: msg('Bends'),
    goal: msg('Follow the path, wherever it bends.'),
    hint: msg('At every step, choose: east if that is free, or else south. Then try “use”.'),
  }),
  blocks: ['move', 'use', 'while', 'if'],
  tests: [JEWELS_LEFT, ...looking('free', 'east', 'south')],
  par: 5,
  draw: (random) => digBends(new Ground(random, 9), [1, 3]).plant().map(),
  // These catch a program that counts in place of looking, or is one slip away from a solution.
  hardMaps: [0, 7, 67, 89],
};

/** The reference solution of {@link bends}. */
export const bendsSolution = `\
while jewels_left():
    if free("east"):
        move("east")
    else:
        move("south")
    use()
`;

/** Nested loops. */
export const terraces: BuiltInChallenge = {
  words: () => ({
    title: msg('Terraces'),
    goal: msg('Collect the jewel on each of three terraces.'),
    hint: msg('Solve one terrace: east to the jewel, use, then south. Put all that inside “repeat”.'),
  }),
  blocks: ['move', 'use', 'repeat', 'while'],
  tests: looking('free', 'east', 'south'),
  par: 6,
  draw(random) {
    const ground = new Ground(random, 11);
    for (let terrace = 0; terrace < 3; terrace++) {
      if (terrace > 0) ground.dig('south', random(2, 3));
      ground.dig('east', random(1, 3)).jewel(beside(ground.end, 'east'));
    }
    return ground.plant().map();
  },
  // These catch a program that counts in place of looking, or is one slip away from a solution.
  hardMaps: [0, 135, 148],
};

/** The reference solution of {@link terraces}. */
export const terracesSolution = `\
for _ in range(3):
    while free("east"):
        move("east")
    use()
    while free("south"):
        move("south")
`;
