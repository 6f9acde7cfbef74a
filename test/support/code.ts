import { shownMaps } from '../../shared/activities/code/maps.ts';
import { times } from './scope.ts';

export const go = (direction) => ({ do: 'move', direction });
export const USE = { do: 'use' };
export const FORWARD = { do: 'forward' };
const turn = (side) => ({ do: 'turn', side });
export const repeat = (times, ...body) => ({ do: 'repeat', times, body });
export const loop = (test, ...body) => ({ do: 'while', test, body });
export const when = (test, body, otherwise?) => ({ do: 'if', test, body, ...(otherwise && { otherwise }) });
const free = (direction) => ({ is: 'free', direction });
const safe = (direction) => ({ is: 'safe', direction });
export const not = (test) => ({ is: 'not', test });
const below = (amount) => ({ is: 'energy-below', amount });
export const JEWELS_LEFT = { is: 'jewels-left' };

const run = (direction) => loop(free(direction), go(direction));
const bends = (look) => [loop(JEWELS_LEFT, when(look('east'), [go('east')], [go('south')]), USE)];
const followWall = (look, side = 'right', other = 'left') =>
  loop(JEWELS_LEFT, when(look(side), [turn(side)]), loop(not(look('ahead')), turn(other)), FORWARD, USE);

export const LEFT_HAND = [followWall(free, 'left', 'right')];

/** A reference solution to each challenge. */
export const SOLUTIONS: Record<string, any[]> = {
  'first-steps': [go('east'), go('east'), go('south'), USE],
  staircase: [repeat(5, go('east'), go('south')), USE],
  corridor: [run('east'), USE],
  corner: [run('east'), run('south'), USE],
  bends: bends(free),
  terraces: [repeat(3, run('east'), USE, run('south'))],
  lap: [repeat(4, repeat(4, FORWARD), USE, turn('right'))],
  spiral: [loop(JEWELS_LEFT, when(free('ahead'), [FORWARD], [turn('right')]), USE)],
  maze: [followWall(free)],
  recharge: [loop(JEWELS_LEFT, FORWARD, USE, when({ is: 'beside', thing: 'tree' }, [loop(below(12), USE)]))],
  radiation: bends(safe),
  expedition: [loop(below(100), USE), followWall(safe)],
};

const BESIDE_TREE = { is: 'beside', thing: 'tree' };
const untilDone = (...body) => [loop(JEWELS_LEFT, ...body)];
const runAhead = loop(free('ahead'), FORWARD);
/** A solution's last loop, with `repeat` in place of its condition. */
const counting = (outer, inner, solution) => [
  ...solution.slice(0, -1),
  repeat(outer, repeat(inner, ...solution.at(-1).body)),
];

/** Likely mistakes in the challenges about sensing. Each program clears most maps of its family, but not all. */
export const NEARLY_RIGHT: Record<string, Record<string, any[]>> = {
  corridor: {
    'gives up after nine steps': [repeat(9, go('east'), USE)],
    'takes two steps before it looks': [go('east'), go('east'), run('east'), USE],
  },
  corner: {
    'takes three steps east before it looks': [repeat(3, go('east')), run('east'), run('south'), USE],
    'gives up after five steps south': [run('east'), repeat(5, go('south'), USE)],
  },
  bends: {
    'expects four bends at most': [repeat(4, run('east'), run('south')), USE],
    'expects five bends at most': [repeat(5, run('east'), run('south'), USE)],
  },
  terraces: {
    'expects eight steps east at most': [repeat(8, go('east'), USE, run('south'))],
  },
  spiral: {
    'takes three steps after each turn': untilDone(
      runAhead,
      USE,
      turn('right'),
      FORWARD,
      USE,
      FORWARD,
      FORWARD,
    ),
    'gives up after 36 steps': counting(4, 9, SOLUTIONS.spiral),
  },
  maze: {
    'gives up after 50 steps': counting(5, 10, SOLUTIONS.maze),
    'follows the left wall for 80 steps': counting(8, 10, LEFT_HAND),
  },
  recharge: {
    'uses each tree three times': untilDone(FORWARD, USE, USE, USE),
    'uses a tree twice more when it sees one': untilDone(FORWARD, USE, when(BESIDE_TREE, [USE, USE])),
  },
  radiation: {
    'expects four bends at most': [repeat(4, loop(safe('east'), go('east')), run('south'), USE)],
  },
  expedition: {
    'fills up to 50 only': [loop(below(50), USE), followWall(safe)],
    'gives up after 72 steps': counting(8, 9, SOLUTIONS.expedition),
  },
};

export const submit = (challenge, program, more = {}): any => ({
  type: 'program',
  challenge,
  program,
  ...more,
});

/** A round's seed, and a program that clears its shown corridors but not the longest ones. */
export const SHORT_SIGHTED = times(50, (seed) => {
  const furthest = Math.max(
    ...shownMaps('corridor', seed).map(({ map }) => map.items.find(({ kind }) => kind === 'red').col),
  );
  return furthest <= 8 && { seed, program: [repeat(furthest - 1, go('east'), USE)] as any };
}).find(Boolean);
