import { beforeAll, describe, expect, test } from 'vitest';
import { choiceRequest } from '../../client/activities/arena/pilot.ts';
import { STARTER } from '../../client/activities/arena/starter.ts';
import { pythonOf } from '../../client/activities/code/notation.ts';
import { endingOfPython } from '../../client/activities/code/python/error-words.ts';
import { BLOCK_CHALLENGES, builtIn, CHALLENGE_NAMES } from '../../shared/activities/code/built-in.ts';
import { Driver } from '../../shared/activities/code/driver.ts';
import { runProgram } from '../../shared/activities/code/interpreter.ts';
import { judgeRoutes } from '../../shared/activities/code/judge.ts';
import { drawMap, roundMaps } from '../../shared/activities/code/maps.ts';
import { printedMap } from '../../shared/activities/code/printed-map.ts';
import { countLines, PYTHON_LIMITS } from '../../shared/activities/code/python-source.ts';
import { robotOf } from '../../shared/games/arena/state.ts';
import { ARENA_KEYS } from '../../shared/games/arena/steering.ts';
import { arenaRound, jewelsOn } from '../support/arena.ts';
import { NEARLY_RIGHT, SOLUTIONS } from '../support/code.ts';
import { extent } from '../support/extent.ts';
import { NEARLY_RIGHT_PYTHON, pythonSolution, realPython, wallFollower } from '../support/python.ts';
import { times } from '../support/scope.ts';

const SEEDS = times(200, Number);
const OPEN_WATER = printedMap('ME -- --\n-- ## --\n-- $$ JR\n');

let python: Awaited<ReturnType<typeof realPython>>;
beforeAll(async () => void (python = await realPython()));

const run = (source: string, map = OPEN_WATER) => python({ source, map, isTraced: true });

/** The server's verdict on what a page would send. */
function passes(challenge: string, source: string, roundSeed: number) {
  const routes = [];
  for (const { map } of roundMaps(challenge, roundSeed)) {
    const { route, ending } = python({ source, map, isTraced: false });
    routes.push(route);
    if (ending !== 'won') break;
  }
  return judgeRoutes(challenge, roundSeed, routes) === null;
}

describe.for(CHALLENGE_NAMES)('in Python, %s', (challenge) => {
  const { par, starter } = builtIn(challenge);

  test('is solved in par by its reference solution', () => {
    const seeds = SEEDS.slice(0, extent({ usual: 2, long: 100 }));
    expect(seeds.filter((seed) => !passes(challenge, pythonSolution(challenge), seed))).toEqual([]);
    expect(countLines(pythonSolution(challenge))).toBe(par);
  });

  if (BLOCK_CHALLENGES.includes(challenge)) {
    test('takes the routes of the blocks that it is made from', () => {
      for (const program of [SOLUTIONS[challenge], ...Object.values(NEARLY_RIGHT[challenge] ?? {})])
        for (const { map } of roundMaps(challenge, 1).slice(0, 8)) {
          const driver = new Driver(map);
          const ending = runProgram(program, map, undefined, driver);
          expect(run(pythonOf(program), map)).toMatchObject({ ending, route: driver.route });
        }
    });
    return;
  }

  test('fails a wall follower, its starter and a program that is nearly right, on every seed', () => {
    const nearlyRight = NEARLY_RIGHT_PYTHON[challenge];
    const wrong = [
      wallFollower('right', 'left'),
      wallFollower('left', 'right'),
      starter ?? [],
      nearlyRight,
    ].flat();
    const seeds = SEEDS.slice(0, extent({ usual: 3, long: 200 }));
    expect(seeds.flatMap((seed) => wrong.filter((source) => passes(challenge, source, seed)))).toEqual([]);

    const clears = (seed) => run(nearlyRight, drawMap(challenge, seed).map).ending === 'won';
    expect(SEEDS.slice(0, 40).filter(clears).length).toBeGreaterThan(10);
    expect(builtIn(challenge).hardMaps.every(clears)).toBe(false);
  });
});

test.for([
  ['while free("east")\n    move("east")', 'Line 1: A colon “:” is missing at the end.'],
  [
    'if free("east"):\nmove("east")',
    'Line 2: After a line that ends in “:”, the next one has to be indented.',
  ],
  ['use()\n  use()', 'Line 2: It is indented too far.'],
  ['if True:\n    use()\n  use()', 'Line 3: Its indent matches no line above it.'],
  ['move("east)', 'Line 1: A quotation mark is opened, and never closed.'],
  ['move("east"\nuse()', 'Line 1: The brackets do not match.'],
  ['print "hello"', 'Line 1: What “print” shows goes between brackets'],
  ['n = 1\nif n = 1:\n    use()', 'Line 2: To compare two things, write “==”.'],
  ['use()\nmvoe("east")', 'Line 2: Python does not know “mvoe”. Did you mean move?'],
  ['Move("east")', 'Line 1: Python does not know “Move”. Did you mean move?'],
  ['move(east)', 'Line 1: Python does not know “east”. Did you mean "east"?'],
  ['While true:\n    use()', 'Line 1: Python does not know “While”. Did you mean while?'],
  ['while true:\n    use()', 'Line 1: Python does not know “true”. Did you mean True?'],
  ['steps = 1\nprint(stpes)', 'Line 2: Python does not know “stpes”. Did you mean steps?'],
  ['way = []\nway.apend(1)', 'Line 2: Python does not know “apend”. Did you mean append?'],
  ['total = total + 1', 'Line 1: Python does not know “total”. Give it a value'],
  ['n = 0\ndef more():\n    n = n + 1\nmore()', 'Line 3: “n” has no value inside this function yet.'],
  ['use()\nforward', 'Line 2: “forward” does nothing without brackets. Write forward(…).'],
  ['while jewels_left:\n    use()', 'Line 1: “jewels_left” does nothing without brackets.'],
  ['for step in 5:\n    use()', 'Line 1: A loop cannot go through a number.'],
  ['move = 3\nmove("east")', 'Line 2: What stands before the brackets is no function.'],
  [
    'if True:\n    use()\nelse if True:\n    use()',
    'Line 3: Python does not know “else if”. Did you mean elif?',
  ],
  ['move()', 'Line 1: “move” is given too many or too few things'],
  ['move("up")', 'Line 1: "up" will not do here. Write one of "north", "south", "east", "west".'],
  ['print("steps: " + 3)', 'Line 1: A text and a number do not go together here.'],
  ['way = [1]\nway[1]', 'Line 2: The list has no item at that place.'],
  ['{}["a"]', 'Line 1: The dictionary does not have that key.'],
  ['1 / 0', 'Line 1: Nothing can be divided by zero.'],
  ['def again():\n    again()\nagain()', 'Line 2: A function keeps calling itself'],
  ['name = input()', 'Line 1: Nobody can type an answer'],
  ['import os', 'Line 1: “os” cannot be imported here. There are math,'],
  ['raise ValueError("<b>mine</b>")', 'Line 1: ValueError: <b>mine</b>'],
  ['move("south")\nmove("east")', 'Line 2: Something is in the way.'],
  ['move("north")', 'Line 1: The map ends there.'],
  ['while True:\n    pass', 'It ran too long, and was stopped at line'],
  ['while True:\n    move("east")\n    move("west")', 'It ran too long, and was stopped at line 3.'],
  ['while True:\n    print("more")', 'It printed too much, and was stopped at line 2.'],
  ['exec("use()")', 'Line 1: Python does not know “exec”.'],
  ['globals()[1] = 2\nraise ValueError(10**5000)', 'Line 2: ValueError'],
  ['use()', 'The program has ended, and a jewel is left.'],
  ['# Nothing yet.', 'Write a line such as move("east") first.'],
])('%j is told: %s', ([source, sentence]) => {
  expect(endingOfPython(run(source)).slice(0, sentence.length)).toBe(sentence);
});

test('each step has its line, its variables and what has been printed', () => {
  const { steps, printed, route } = run(
    'def walk(n):\n    move("east")\n\nway = ["a"]\nwalk(2)\nprint(position(), read_map()[2])',
  );
  expect(printed).toBe("(0, 1) ['free', 'tree', 'jewel']\n");
  expect(route).toBe('d');
  expect(steps).toEqual([
    [1, 0, 0, []],
    [4, 0, 0, [['way', '["a"]']]],
    [5, 0, 0, null],
    [
      2,
      1,
      0,
      [
        ['way', '["a"]'],
        ['n', '2'],
      ],
    ],
    [6, 1, printed.length, [['way', '["a"]']]],
  ]);
});

test('a program stays within its limits, and leaves nothing to the next', () => {
  expect(run('print("x" * 1000000)').printed).toHaveLength(PYTHON_LIMITS.printed);
  expect(run('while True:\n    move("east")\n    move("west")').route).toHaveLength(PYTHON_LIMITS.actions);
  const random = 'import random\nrandom.seed()\nprint(random.random(), {"a", "b", "c"})';
  expect(run(random).printed).toBe(run(random).printed);
  const unread = 'from collections import deque\nrest = iter(deque([7]))\nuse()\nprint(next(rest))';
  expect(run(unread).printed).toBe('7\n');
  run('import math\nmath.pi = 3\nsecret = 1');
  expect(run('import math\nprint(math.pi > 3)\nsecret')).toMatchObject({
    printed: 'True\n',
    error: { kind: 'name' },
  });
});

describe('a function that chooses in an Arena', () => {
  const choose = (source: string, { board }) => python(choiceRequest(source, board, robotOf(board, 'a')));

  test('is told the jewels with their values and the other robots, and one action is all that it gets', () => {
    const play = arenaRound(['a'], 1);
    const source =
      'def choose():\n    print(sorted(jewels()), str(read_map()).count("robot"))\n    move("north")\n    move("south")';
    const jewels = jewelsOn(play.board)
      .toSorted((a, b) => a.row - b.row || a.col - b.col)
      .map(({ row, col, kind }) => `(${row}, ${col}, ${{ red: 100, green: 50, blue: 10 }[kind]})`);
    expect(choose(source, play)).toMatchObject({ route: 'w', printed: `[${jewels.join(', ')}] 3\n` });
  });

  test('may choose at random, and is told of a wrong answer or a missing function', () => {
    const play = arenaRound(['a'], 1);
    const wandering =
      'import random\ndef choose():\n    return random.choice(["north", "south", "east", "west"])';
    expect(new Set(times(100, () => choose(wandering, play).route)).size).toBe(4);
    expect(endingOfPython(choose('def choose():\n    return "nrth"', play))).toContain('north');
    expect(endingOfPython(choose('def chose():\n    return "use"', play))).toContain('choose');
  });

  test('as the starter has it, scores, and less than the computer', () => {
    const play = arenaRound(['a'], 1);
    for (const stride of times(360, Number)) {
      const { route, error } =
        robotOf(play.board, 'a').energy > 0 ? choose(STARTER, play) : { route: '', error: null };
      expect(error).toBeNull();
      if (route) play.send('a', ARENA_KEYS.get(route));
      if (stride % 2) play.beat();
    }
    const [own, ...computers] = play.board.robots.map(({ bag }) => bag.value);
    expect(own).toBeGreaterThan(100);
    expect(own).toBeLessThan(Math.max(...computers));
  });
});
