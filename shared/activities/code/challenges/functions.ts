// Functions, their parameters, and what they return.
import { msg } from '@lit/localize';
import type { Cell } from '../../../grid.ts';
import type { BuiltInChallenge } from '../challenge.ts';
import { Ground } from './ground.ts';

/** A function that is called in two places. */
export const ponds: BuiltInChallenge = {
  words: () => ({
    title: msg('Ponds'),
    goal: msg(
      'Drive straight to the first jewel, turn right, and drive to the second. Go round every pond on the way.',
    ),
    hint: msg('Write go_round() with turn and forward only. Then it works whichever way the robot faces.'),
  }),
  blocks: [],
  tests: [],
  starter: `\
def go_round():
    pass

def to_jewel():
    pass

to_jewel()
turn("right")
to_jewel()
`,
  par: 18,
  draw(random) {
    const ground = new Ground(random, 13, { row: 1, col: 0 }).open();
    let moves = 0;
    /** Ponds stand apart, so that the robot is back on its line before the next. */
    const leg = (cellAt: (step: number) => Cell, length: number): void => {
      for (let step = random(2, 3); step < length - 1; step += random(2, 4), moves += 2)
        ground.put(cellAt(step), 'water');
      ground.jewel(cellAt(length + 1), 2);
      moves += length;
    };
    const corner = random(7, 10);
    leg((col) => ({ row: 1, col }), corner);
    leg((step) => ({ row: 1 + step, col: corner }), random(6, 9));
    return ground.mapFor(moves);
  },
  hardMaps: [0, 3, 7],
};

/** The reference solution of {@link ponds}. */
export const pondsSolution = `\
def go_round():
    turn("left")
    forward()
    turn("right")
    forward()
    forward()
    turn("right")
    forward()
    turn("left")

def to_jewel():
    while not beside("jewel"):
        if free("ahead"):
            forward()
        else:
            go_round()
    use()

to_jewel()
turn("right")
to_jewel()
`;

/** Parameters. */
export const paces: BuiltInChallenge = {
  words: () => ({
    title: msg('Paces'),
    goal: msg('This program follows a treasure map, but nobody has written “walk”. Write it at the top.'),
    hint: msg(
      'It begins with “def walk(direction, steps):”. Inside, use those two names as you would a variable.',
    ),
  }),
  blocks: [],
  tests: [],
  starter: `\
steps = 0
while free("east"):
    move("east")
    steps = steps + 1
walk("south", steps)
walk("west", steps - 1)
use()
walk("south", 3)
walk("east", steps + 1)
use()
`,
  par: 13,
  draw(random) {
    const steps = random(3, 7);
    const ground = new Ground(random, 11).open().put({ row: 0, col: steps + 1 }, 'water');
    ground.jewel({ row: steps, col: 0 }, 2).jewel({ row: steps + 3, col: steps + 3 }, 2);
    return ground.mapFor(4 * steps + 3);
  },
  hardMaps: [1, 4, 6],
};

/** The reference solution of {@link paces}. */
export const pacesSolution = `\
def walk(direction, steps):
    for _ in range(steps):
        move(direction)

steps = 0
while free("east"):
    move("east")
    steps = steps + 1
walk("south", steps)
walk("west", steps - 1)
use()
walk("south", 3)
walk("east", steps + 1)
use()
`;

/** A function that returns a value. */
export const centre: BuiltInChallenge = {
  words: () => ({
    title: msg('Centre'),
    goal: msg(
      'Measure the room: east to the wall, then south. Go half the way back west, and then north to the jewel.',
    ),
    hint: msg('Let a function walk to the wall and return its steps. Half of a whole number is steps // 2.'),
  }),
  blocks: [],
  tests: [],
  par: 13,
  draw(random) {
    const [width, height] = [2 * random(2, 5), 2 * random(2, 5)];
    const ground = new Ground(random, 12);
    for (let row = 0; row <= height; row++)
      for (let col = 0; col <= width; col++) ground.put({ row, col }, undefined);
    return ground.jewel({ row: height / 2, col: width / 2 }, 2).mapFor((3 * (width + height)) / 2 - 1);
  },
  hardMaps: [0, 3, 7],
};

/** The reference solution of {@link centre}. */
export const centreSolution = `\
def measure(direction):
    steps = 0
    while free(direction):
        move(direction)
        steps = steps + 1
    return steps

width = measure("east")
measure("south")
for _ in range(width // 2):
    move("west")
while free("north"):
    move("north")
use()
`;
