import { expect, test } from 'vitest';
import { findPuzzle, firstJumpTrick } from '../../shared/activities/rescue/puzzle.ts';
import { jewels } from '../../shared/games/jewels/game.ts';
import { generateLevel } from '../../shared/games/jewels/levels.ts';
import { beginJewels } from '../../shared/games/jewels/presets.ts';
import { solve } from '../../shared/games/jewels/solver.ts';
import { nextMove, startGame } from '../../shared/games/registry.ts';
import { seededRandom } from '../../shared/random.ts';
import { extent } from '../support/extent.ts';
import { times } from '../support/scope.ts';

const SEEDS = extent({ usual: 5, long: 200 });

const play = (game, command) => jewels.apply(game, jewels.decide(game, command, {}));

test(`for ${SEEDS} seeds, levels 2 to 22 have their size and counts, and the solver wins each by the real rules`, () => {
  const share = (cells, percent) => Math.max(1, Math.round((cells * percent) / 100));
  for (const seed of times(SEEDS, (index) => index)) {
    let game = startGame('jewels', { seed }, 0);
    for (let level = 2; level <= 23; level++) {
      game = solve(game).reduce(play, game);
      const size = Math.min(9 + level, 30);
      const counts = {};
      for (const { kind } of game.items) counts[kind] = (counts[kind] ?? 0) + 1;
      const [jewel, water, tree, radioactive] = [2, 7, 5, 1].map((percent) => share(size * size, percent));
      expect([game.level, game.size, counts]).toEqual([
        level,
        size,
        { red: jewel, green: jewel, blue: jewel, water, tree, radioactive },
      ]);
    }
  }
}, 600_000);

test('hints, asked afresh after every move, win too', () => {
  for (const seed of times(extent({ usual: 2, long: 25 }), (index) => index)) {
    let game = beginJewels({ ...generateLevel(seed, 6), level: 6 }, 'energy', seed);
    while (game.level === 6 && game.turn < 2000) game = play(game, nextMove(game));
    expect(game.level).toBe(7);
  }
});

test.each([1, 2, 3, 4, 5])('the Rescue puzzle of seed %i rewards thought', (seed) => {
  const terms = { obstacles: 3, epochs: 20 };
  const { puzzle, survivors } = findPuzzle(seededRandom(seed), terms, 8, 40);
  expect(survivors.computer - survivors.nothing).toBeGreaterThanOrEqual(8);
  expect(survivors.computer - firstJumpTrick(puzzle, terms)).toBeGreaterThanOrEqual(2);
  expect(survivors.computer).toBeLessThan(40);
});
