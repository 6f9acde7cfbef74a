// Variables. The robot has no energy to spare, and nothing in the open tells it where to turn.
import { msg } from '@lit/localize';
import type { BuiltInChallenge } from '../challenge.ts';
import { Ground } from './ground.ts';

/** Reading an error, and mending it. */
export const repair: BuiltInChallenge = {
  words: () => ({
    title: msg('Repair'),
    goal: msg('This program should walk down the diagonal to the jewel. It has three mistakes.'),
    hint: msg(
      'Run it, read what Python says, and mend that line. The last mistake gives no error: step through it.',
    ),
  }),
  blocks: [],
  tests: [],
  starter: `\
while not beside("jewel")
    move("east")
    mvoe("south")
    move("south")
use()
`,
  par: 4,
  draw(random) {
    const steps = random(2, 9);
    return new Ground(random, 11)
      .open()
      .jewel({ row: steps, col: steps + 1 }, 2)
      .mapFor(2 * steps);
  },
  hardMaps: [0, 11, 15],
};

/** The reference solution of {@link repair}. */
export const repairSolution = `\
while not beside("jewel"):
    move("east")
    move("south")
use()
`;

/** A variable that counts. */
export const mirror: BuiltInChallenge = {
  words: () => ({
    title: msg('Mirror'),
    goal: msg('Go east to the water, as many steps south, and two west. The jewel is beside you.'),
    hint: msg('Begin with steps = 0, and add 1 for each move east. Then use “for _ in range(steps):”.'),
  }),
  blocks: [],
  tests: [],
  par: 9,
  draw(random) {
    const steps = random(3, 9);
    const ground = new Ground(random, 11).open().put({ row: 0, col: steps + 1 }, 'water');
    return ground.jewel({ row: steps, col: steps - 3 }, 2).mapFor(2 * steps + 2);
  },
  hardMaps: [1, 5, 13],
};

/** The reference solution of {@link mirror}. */
export const mirrorSolution = `\
steps = 0
while free("east"):
    move("east")
    steps = steps + 1
for _ in range(steps):
    move("south")
move("west")
move("west")
use()
`;

/** Counting only some things. */
export const tally: BuiltInChallenge = {
  words: () => ({
    title: msg('Tally'),
    goal: msg(
      'Collect the jewels on your way east. At the edge, go one step south for each, and then two west.',
    ),
    hint: msg('Add 1 to a variable only if you are beside a jewel. Look before you use it.'),
  }),
  blocks: [],
  tests: [],
  par: 11,
  draw(random) {
    const ground = new Ground(random, 10, { row: 1, col: 0 }).open();
    const columns = [1, 2, 3, 4, 5, 6, 7, 8, 9];
    const count = random(2, 7);
    for (let jewel = 0; jewel < count; jewel++)
      ground.jewel({ row: 0, col: columns.splice(random(0, columns.length - 1), 1)[0] ?? 1 }, 2);
    return ground.jewel({ row: 1 + count, col: 6 }, 2).mapFor(9 + count + 2);
  },
  hardMaps: [0, 2, 3],
};

/** The reference solution of {@link tally}. */
export const tallySolution = `\
found = 0
while free("east"):
    move("east")
    if beside("jewel"):
        use()
        found = found + 1
for _ in range(found):
    move("south")
move("west")
move("west")
use()
`;

/** Finding a mistake that gives no error. */
export const twice: BuiltInChallenge = {
  words: () => ({
    title: msg('Twice'),
    goal: msg(
      'Twice over: east to the water, and as many steps south. Then two west. Why does this program go too far?',
    ),
    hint: msg('Step through it, and watch the variable. What should it be when the second stretch begins?'),
  }),
  blocks: [],
  tests: [],
  starter: `\
steps = 0
for stretch in range(2):
    while free("east"):
        move("east")
        steps = steps + 1
    for _ in range(steps):
        move("south")
move("west")
move("west")
use()
`,
  par: 10,
  draw(random) {
    const [first, second] = [random(2, 5), random(2, 5)];
    const end = first + second;
    const ground = new Ground(random, 12).open().put({ row: 0, col: first + 1 }, 'water');
    return ground
      .put({ row: first, col: end + 1 }, 'water')
      .jewel({ row: end, col: end - 3 }, 2)
      .mapFor(2 * end + 2);
  },
  hardMaps: [0, 1, 2],
};

/** The reference solution of {@link twice}. */
export const twiceSolution = `\
for stretch in range(2):
    steps = 0
    while free("east"):
        move("east")
        steps = steps + 1
    for _ in range(steps):
        move("south")
move("west")
move("west")
use()
`;
