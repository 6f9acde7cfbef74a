import { shownMaps } from '../../shared/activities/code/judge.ts';
import { times } from './scope.ts';

export const go = (direction) => ({ do: 'move', direction });
export const USE = { do: 'use' };
const FORWARD = { do: 'forward' };
const turn = (side) => ({ do: 'turn', side });
export const repeat = (times, ...body) => ({ do: 'repeat', times, body });
export const loop = (test, ...body) => ({ do: 'while', test, body });
const when = (test, body, otherwise?) => ({ do: 'if', test, body, ...(otherwise && { otherwise }) });
const free = (direction) => ({ is: 'free', direction });
const safe = (direction) => ({ is: 'safe', direction });
const not = (test) => ({ is: 'not', test });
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
