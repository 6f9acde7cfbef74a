import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { takeTurns } from '../../shared/games/ocean/epoch.ts';
import { ocean } from '../../shared/games/ocean/game.ts';
import { randomOcean } from '../../shared/games/ocean/presets.ts';
import { population } from '../../shared/games/ocean/state.ts';
import { startGame } from '../../shared/games/registry.ts';
import { seededRandom } from '../../shared/random.ts';
import recorded from '../fixtures/cases/ocean.json' with { type: 'json' };
import { place, STEP } from '../support/api.ts';

const play = (board, command, conditions = {}) =>
  ocean.apply(board, ocean.decide(board, command, conditions));
const run = (board, epochs, conditions = {}) =>
  epochs === 0 ? board : run(play(board, STEP, conditions), epochs - 1, conditions);
const grid = (board) => ocean.terminal.text(board).split('\n').slice(0, -1);
const tiny = startGame('ocean', { preset: 'tiny' }, 0);

describe('as recorded from the original', () => {
  test.each(recorded.cases)('$name', ({ scenario, rounds }) => {
    let board = startGame('ocean', { scenario }, 0);
    for (const round of rounds) {
      for (const [row, col] of round.clicks) {
        const click = () => play(board, place({ row, col }, grid(board)[row][col] !== '#'));
        if ('Os'.includes(grid(board)[row][col]))
          expect(click).toThrow(expect.objectContaining({ code: 'occupied' }));
        else board = click();
      }
      board = run(board, round.epochs);
      expect(grid(board)).toEqual(round.grid);
    }
  });
});

test('the tiny ocean shows the turn order and the wrap in its first epoch', () => {
  expect(takeTurns(tiny).map(({ outcome }) => outcome)).toEqual([
    'ate',
    'eaten-first',
    'moved',
    'moved',
    'moved',
  ]);
  expect(grid(run(tiny, 1))).toEqual(['s.....', '..O...', '......', '..O...', '..s...', '......']);
});

test('presets have their stated animals, and a seed repeats a random one', () => {
  const census = (setup) =>
    ['orca', 'sea-lion'].map((kind) => population(startGame('ocean', setup, 1), kind));
  expect([census({}), census({ preset: 'crowded' })]).toEqual([
    [8, 40],
    [25, 75],
  ]);
  expect(startGame('ocean', { seed: 7 }, 1)).toEqual(startGame('ocean', { preset: 'random', seed: 7 }, 2));
  expect(startGame('ocean', { seed: 7 }, 1)).not.toEqual(startGame('ocean', { seed: 7 + 2 ** 32 }, 1));
  expect(() => startGame('ocean', { preset: 'constructor' }, 0)).toThrow(
    'There is no preset "constructor". Try default, tiny',
  );
});

test('a jump as large as a number can be still lands exactly', () => {
  const scenario = [{ riga: 19, colonna: 0, tipo: 0, delta_riga: 2 ** 53 - 1, delta_colonna: 1 - 2 ** 53 }];
  expect(run(startGame('ocean', { scenario }, 0), 1).animals[0]).toMatchObject({ row: 10, col: 9 });
});

test('an obstacle melts once it has blocked for its epochs, unless it came with the scenario', () => {
  const board = play({ ...run(tiny, 2), obstacles: [{ row: 0, col: 5 }] }, place({ row: 0, col: 4 }));
  expect(run(board, 2, { melt: 3 }).obstacles).toHaveLength(2);
  expect(run(board, 3, { melt: 3 }).obstacles).toEqual([{ row: 0, col: 5 }]);
});

test("at the budget a new obstacle moves its author's oldest, and nobody else's", () => {
  const taps = [
    ['ann', 0],
    ['bob', 1],
    ['ann', 2],
    ['ann', 3],
  ] as const;
  const board = taps.reduce(
    (now, [author, col]) => play(now, place({ row: 0, col }), { author, budget: 2 }),
    tiny,
  );
  expect(board.obstacles.map(({ by, col }) => `${by}${col}`)).toEqual(['bob1', 'ann2', 'ann3']);
});

test('whatever is played, a cell holds one thing, orcas never vanish, and the deltas replay to the same ocean', () => {
  const commands = fc.array(
    fc.oneof(
      fc.constant(STEP),
      fc.tuple(fc.nat(6), fc.nat(4), fc.boolean()).map(([row, col, present]) => place({ row, col }, present)),
    ),
    { maxLength: 80, size: 'max' },
  );
  fc.assert(
    fc.property(fc.integer(), fc.nat(10), fc.nat(20), commands, (seed, orcas, seaLions, played) => {
      const first = randomOcean(seededRandom(seed), orcas, seaLions, { rows: 7, cols: 5 });
      let board = first;
      const log = [];
      for (const command of played) {
        if (
          command.type === 'obstacle' &&
          board.animals.some(({ row, col }) => row === command.row && col === command.col)
        )
          continue;
        const delta = ocean.decide(board, command, { melt: 4, budget: 5 });
        log.push(JSON.stringify(delta));
        board = ocean.apply(board, delta);
        const things = [...board.animals, ...board.obstacles];
        expect(new Set(things.map(({ row, col }) => `${row},${col}`)).size).toBe(things.length);
        expect(population(board, 'orca')).toBe(orcas);
      }
      expect(log.reduce((now, json) => ocean.apply(now, JSON.parse(json)), first)).toEqual(board);
    }),
    { seed: 1, numRuns: 200 },
  );
});
