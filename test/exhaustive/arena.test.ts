import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { arenaModel } from '../../shared/games/arena/model.ts';
import { arenaShorthand } from '../../shared/games/arena/shorthand.ts';
import { robotOf } from '../../shared/games/arena/state.ts';
import { ITEMS } from '../../shared/games/jewels/items.ts';
import { DIRECTIONS } from '../../shared/games/jewels/state.ts';
import { sameCell } from '../../shared/grid.ts';
import { move } from '../support/api.ts';
import { arenaRound, jewelsOn, simulate, STRATEGIES } from '../support/arena.ts';
import { extent, IS_LONG } from '../support/extent.ts';
import { times } from '../support/scope.ts';

const COMMANDS = [...DIRECTIONS.map(move), { type: 'use' }];
const sum = (values: number[]) => values.reduce((total, each) => total + each, 0);
const mean = (values: number[]) => sum(values) / values.length;
const everyRobot = ({ robots, away }) => [...robots, ...away];

function checkChange(delta, before, after) {
  const things = [...after.items, ...after.robots];
  expect(new Set(things.map(({ row, col }) => `${row},${col}`)).size).toBe(things.length);
  expect(things.every(({ row, col }) => Math.min(row, col) >= 0 && Math.max(row, col) < after.size)).toBe(
    true,
  );
  const gone = jewelsOn(before).filter((jewel) => !after.items.some((item) => sameCell(item, jewel)));
  const bags = (arena, figure: string) => sum(everyRobot(arena).map(({ bag }) => bag[figure]));
  expect(bags(after, 'count') - bags(before, 'count')).toBe(gone.length);
  expect(bags(after, 'value') - bags(before, 'value')).toBe(sum(gone.map(({ kind }) => ITEMS[kind].points)));
  expect(jewelsOn(after).length).toBeGreaterThanOrEqual(Math.max(6, jewelsOn(before).length));
  expect(after.robots.length).toBeGreaterThanOrEqual(4);
  const packed = arenaShorthand.pack(delta, before, []);
  if (packed) expect(arenaShorthand.unpack(packed, before, [])).toEqual(delta);
}

test('whoever comes, goes and presses what: one thing a cell, a jewel counted once, and a replay equal to the game', () => {
  const deed = fc.record({ who: fc.nat(39), what: fc.nat(19) });
  let hauls = 0;
  const property = fc.property(
    fc.integer(),
    fc.integer({ min: 0, max: 40 }),
    fc.array(deed, { minLength: 100, maxLength: 300 }),
    (seed, count, deeds) => {
      const [seats, deltas] = [times(40, String), []];
      const play = arenaRound(seats.slice(0, count), seed, (delta, before, after) => {
        deltas.push(JSON.parse(JSON.stringify(delta)));
        hauls += Number(!!delta.haul);
        checkChange(delta, before, after);
      });
      const opening = play.board;
      play.seats = seats;
      for (const { who, what } of deeds) {
        const seat = `${who % (count + 10)}`;
        const robot = robotOf(play.board, seat);
        if (what < 5) play.send(seat, COMMANDS[what]);
        else if (what < 8) play.beat();
        else if (what < 10) play.online[play.online.has(seat) ? 'delete' : 'add'](seat);
        else play.send(seat, (robot && STRATEGIES['nearest jewel'](play.board, robot)) ?? COMMANDS[4]);
      }
      expect(deltas.reduce(arenaModel.apply, opening)).toEqual(play.board);
    },
  );
  fc.assert(property, { seed: 1, numRuns: extent({ usual: 60, long: 1000 }) });
  expect(hauls).toBeGreaterThan(100);
});

describe.for(
  extent({
    usual: [{ robots: 4, seeds: 20 }],
    long: [
      { robots: 4, seeds: 100 },
      { robots: 30, seeds: 20 },
      { robots: 100, seeds: 6 },
    ],
  }),
)('among $robots robots', ({ robots, seeds }) => {
  test('better play scores more', { timeout: 600_000 }, () => {
    const names = Object.keys(STRATEGIES);
    const bags = names.map(() => []);
    for (const seed of times(seeds, Number)) {
      const playing = times(robots, (nth) => (nth + seed) % names.length);
      const values = simulate(
        playing.map((strategy) => names[strategy]),
        seed,
      );
      for (const [nth, strategy] of playing.entries()) bags[strategy].push(values[nth]);
    }
    const means = bags.map(mean);
    expect(means).toEqual(means.toSorted((a, b) => a - b));
  });
});

test.runIf(IS_LONG)(
  'no start cell decides a game: the same cells, played in another order, have other winners',
  { timeout: 600_000 },
  () => {
    const all = times(12, () => 'nearest jewel');
    const pairs = times(60, (seed) => [1, 2].map((luck) => simulate(all, seed, { luck })));
    const centred = (nth: number) =>
      pairs.flatMap((pair) => pair[nth].map((value) => value - mean(pair[nth])));
    const [first, second] = [centred(0), centred(1)];
    const product = (a: number[], b: number[]) => sum(a.map((value, nth) => value * b[nth]));
    // The share of the spread in scores that follows the start cell.
    expect(product(first, second) / Math.sqrt(product(first, first) * product(second, second))).toBeLessThan(
      0.25,
    );
  },
);

test('a robot that others wall in is put on open ground within four seconds, with its bag', () => {
  const play = arenaRound(['a', 'b', 'c', 'd'], 1);
  const cells = [
    [0, 0],
    [0, 1],
    [1, 0],
    [9, 9],
  ];
  const bag = { count: 1, value: 50 };
  const robots = play.board.robots.map((robot, nth) => ({
    ...robot,
    bag,
    row: cells[nth][0],
    col: cells[nth][1],
  }));
  play.board = { ...play.board, robots, items: [] };
  expect([play.send('a', move('east')), play.send('a', move('south'))]).toEqual(['occupied', 'occupied']);
  for (const _ of times(8, Number)) play.beat();
  expect(robotOf(play.board, 'a')).toMatchObject({ bag, energy: 20 });
  expect(DIRECTIONS.map((way) => play.send('a', move(way)))).toContain(undefined);
  expect(robotOf(play.board, 'b')).toEqual(robots[1]);
});

test('a robot without energy is out for ten seconds, also if its owner leaves and comes back', () => {
  const play = arenaRound(['a'], 1);
  const bag = { count: 1, value: 50 };
  const robot = { ...robotOf(play.board, 'a'), row: 5, col: 5, energy: 1, bag };
  play.board = { ...play.board, robots: [robot], items: [] };
  play.send('a', move('east'));
  play.online.delete('a');
  play.beat();
  expect(robotOf(play.board, 'a')).toBeUndefined();
  play.online.add('a');
  while (play.now < 10_000) play.beat();
  expect(play.send('a', move('west'))).toBe('game-over');
  play.beat();
  expect(robotOf(play.board, 'a')).toMatchObject({ energy: 20, bag });
});

test.for([
  [1, 12, 6, 3],
  [4, 12, 6, 0],
  [30, 25, 15, 0],
  [100, 45, 50, 0],
])(
  '%i players get a map of size %i with %i jewels, and %i robots of the computer',
  ([players, size, jewels, computers]) => {
    const { board } = arenaRound(times(players, String), 1);
    expect([board.size, jewelsOn(board).length, board.robots.length - players]).toEqual([
      size,
      jewels,
      computers,
    ]);
  },
);

test('the 101st player waits for a place, and latecomers make a small map grow', () => {
  const play = arenaRound(['0'], 1);
  play.seats = times(101, String);
  play.online = new Set(play.seats);
  play.beat();
  expect([play.board.size, play.board.robots.length, jewelsOn(play.board).length]).toEqual([45, 100, 50]);
  expect(play.send('100', move('east'))).toBe('room-full');
  play.online.delete('7');
  play.beat();
  play.beat();
  expect(robotOf(play.board, '100')).toBeDefined();
});

test('the mark is the bag out of ten a second, for the time in which the round could be played', () => {
  const play = arenaRound(['a', 'b', 'c', 'd'], 1);
  const robots = play.board.robots.map((robot) => ({ ...robot, commands: 1, bag: { count: 1, value: 50 } }));
  play.board = { ...play.board, robots };
  while (play.now < 10_000) play.beat();
  expect(play.score('a', null).mark).toBe(50);
  // Everyone has left, and the round is found to be over a day later.
  play.now += 86_400_000;
  expect(play.score('a', 20_000).mark).toBe(25);
  // Or it has no timer, and goes on after that outage.
  play.beat();
  expect(play.score('a', null).mark).toBe(48);
});
