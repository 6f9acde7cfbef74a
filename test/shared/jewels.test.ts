import { describe, expect, test } from 'vitest';
import { jewels } from '../../shared/games/jewels/game.ts';
import { NothingToUse, Occupied, OutOfBounds } from '../../shared/games/jewels/robot.ts';
import { GameOver } from '../../shared/games/jewels/rules.ts';
import { solve } from '../../shared/games/jewels/solver.ts';
import { KEYS } from '../../shared/games/jewels/state.ts';
import { startGame } from '../../shared/games/registry.ts';
import { Refusal } from '../../shared/refusal.ts';
import recorded from '../fixtures/cases/jewels.json' with { type: 'json' };

const play = (game, command) => jewels.apply(game, jewels.decide(game, command, {}));
const press = (game, keys: string) => keys.split('').reduce((now, key) => play(now, KEYS.get(key)), game);
const course = startGame('jewels', {}, 1);
const onMap = (...lines: string[]) => startGame('jewels', { scenario: lines.join('\n') }, 1);

describe('as recorded from the originals', () => {
  test.each(recorded.cases)('$name', ({ steps, last }) => {
    let game = course;
    for (const [key, ...expected] of steps) {
      try {
        game = press(game, key);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
      expect([game.robot.row, game.robot.col, game.energy, game.bag.count, game.bag.value]).toEqual(expected);
    }
    if (!last) return;
    expect(press(game, last.key)).toMatchObject({
      level: 2,
      size: 11,
      robot: { row: 0, col: 0 },
      energy: 5,
      bag: { count: 6, value: 320 },
    });
  });
});

test('each refusal is an error of its own type', () => {
  expect(() => press(course, 'w')).toThrow(OutOfBounds);
  expect(() => press(course, 'dss')).toThrow(Occupied);
  expect(() => press(course, 'g')).toThrow(NothingToUse);
  expect(() => press(course, 'dadadg')).toThrow(GameOver);
});

test('the text form is the map and a line of figures', () => {
  expect(jewels.terminal.text(onMap('ME JR !!', '$$ ## JG', '-- -- JB'))).toBe(
    'ME JR !!\n$$ ## JG\n-- -- JB\nLevel 1 | Energy 5 | Bag total items: 0 | Bag total value: 0',
  );
});

test('one use takes everything beside the robot, and nothing diagonal', () => {
  const game = press(onMap('JG JR --', '$$ ME JB', '-- $$ --'), 'g');
  expect(game).toMatchObject({ energy: 5 + 3 + 3 + 5, bag: { count: 2, value: 110 }, status: 'playing' });
});

test('at no energy the game is lost, even beside a tree, and a retry brings back the level as it began', () => {
  const start = onMap('ME -- $$', '-- -- --', '-- -- JR', 'Energy 1');
  expect(press(start, 'd')).toMatchObject({ status: 'lost', energy: 0 });
  expect(press(start, 'dr')).toEqual({ ...start, turn: 2 });
});

test('radiation costs 10 a side and 30 underfoot, only on moves, and never takes energy below 0', () => {
  const start = onMap('ME -- !!', '$$ !! --', '-- -- JR', 'Energy 100');
  expect(press(start, 'd').energy).toBe(100 - 1 - 20);
  const stepped = press(start, 'ds');
  expect(stepped.energy).toBe(79 - 1 - 30);
  expect(stepped.items.filter(({ kind }) => kind === 'radioactive')).toHaveLength(1);
  expect(press(start, 'dsg').energy).toBe(48 + 3);
  expect(press({ ...start, energy: 5 }, 'd')).toMatchObject({ energy: 0, status: 'lost' });
});

test('classic rules have no energy, trees that are only in the way, and one level', () => {
  const start = startGame('jewels', { rules: 'classic' }, 1);
  expect(start.items).toHaveLength(5);
  expect(() => press(start, 'sdddddddsssdsg')).toThrow(NothingToUse);
  expect(solve(start).reduce(play, start)).toMatchObject({
    status: 'won',
    energy: null,
    level: 1,
    bag: { count: 3, value: 160 },
  });
});

test('the starter map has no route under energy rules', () => {
  expect(solve(startGame('jewels', { preset: 'starter' }, 1))).toBeUndefined();
});

test('the solver goes by way of a blue jewel when the tree is too far', () => {
  const start = startGame('jewels', { scenario: 'Blue (3, 0)\nTree (0, 6)\nRed (9, 9)' }, 1);
  expect(solve(start).reduce(play, start).level).toBe(2);
});

test('a level depends only on the seed and its number', () => {
  const second = (seed, detour) => {
    const game = press(startGame('jewels', { seed }, 0), detour);
    return solve(game).reduce(play, game).items;
  };
  expect(second(5, 'dsg')).toEqual(second(5, ''));
  expect(second(6, '')).not.toEqual(second(5, ''));
});
