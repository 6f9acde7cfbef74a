import { expect, test } from 'vitest';
import { decideEpoch } from '../../shared/games/ocean/epoch.ts';
import { oceanModel } from '../../shared/games/ocean/model.ts';
import { extent } from '../support/extent.ts';
import { guardRound } from '../support/guard.ts';
import { times } from '../support/scope.ts';
import { roundFor } from '../../shared/room/exhibit-programme.ts';

const SEEDS = extent({ usual: 2, long: 20 });

test.for([1, 3, 12, 28])(
  'in Guard with %i players, luck loses and an attentive class wins',
  async (players) => {
    const wins = { nothing: 0, random: 0, attentive: 0 };
    for (const seed of times(SEEDS, Number)) {
      const play = await guardRound(players, seed);
      for (const way of ['nothing', 'random', 'attentive'] as const)
        wins[way] += Number((await play(way)).met);
    }
    expect(wins.nothing).toBe(0);
    expect(wins.random).toBeLessThanOrEqual(SEEDS * 0.1);
    expect(wins.attentive).toBeGreaterThanOrEqual(SEEDS * 0.75);
  },
);

test('so it is with 100, on a larger ocean', async () => {
  const play = await guardRound(100, 1);
  const goals = [await play('random'), await play('attentive')];
  expect(goals).toMatchObject([
    { start: 300, met: false },
    { start: 300, met: true },
  ]);
});

test("a save is credited only if the sea lion would have been caught without that player's ice", async () => {
  const survives = (start, animal) => {
    const epochs = times(Math.min(3, 40 - start.epoch), Number);
    const end = epochs.reduce((ocean) => oceanModel.apply(ocean, decideEpoch(ocean, 2)), start);
    return end.animals.some(({ id }) => id === animal);
  };
  const checked = [];
  const play = await guardRound(28, 2);
  for (const way of ['random', 'attentive'] as const)
    await play(way, 1, ({ board }, { activities, onScreen }) => {
      for (const { seat, animal } of activities[onScreen].saves) {
        const without = { ...board, obstacles: board.obstacles.filter(({ by }) => by !== seat) };
        checked.push([survives(board, animal), survives(without, animal)].join());
      }
    });
  expect(checked.length).toBeGreaterThan(50);
  expect([...new Set(checked)]).toEqual(['true,false']);
});

test.each([1, 4, 40])(
  'an exhibit’s round for %i is won by paying attention, and not by luck',
  async (players) => {
    const wins = { random: 0, attentive: 0 };
    for (const seed of [1, 2, 3, 4]) {
      const play = await guardRound(players, seed, roundFor(players));
      for (const way of ['random', 'attentive'] as const) wins[way] += Number((await play(way)).met);
    }
    expect(wins.random).toBeLessThanOrEqual(1);
    expect(wins.attentive).toBeGreaterThanOrEqual(3);
  },
);
