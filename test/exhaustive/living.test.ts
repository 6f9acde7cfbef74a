import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Message } from '../../server/sockets/message.ts';
import { applyToBoard } from '../../shared/games/models.ts';
import { decideEpoch } from '../../shared/games/ocean/epoch.ts';
import { landingOf, population } from '../../shared/games/ocean/state.ts';
import { decideMove, startGame } from '../../shared/games/registry.ts';
import { cellName, readingOrder } from '../../shared/grid.ts';
import { packDeltas } from '../../shared/protocol/events.ts';
import { exportScenario } from '../../shared/scenario/export.ts';
import { freeCells, place } from '../support/api.ts';
import { extent } from '../support/extent.ts';
import { times } from '../support/scope.ts';

const SEEDS = extent({ usual: 10, long: 100 });

const living = (seed, parameters = {}): any => startGame('ocean', { preset: 'living', seed, parameters }, 0);
const next = (ocean): any => applyToBoard(ocean, decideEpoch(ocean));

test(`the preset keeps both species for 1,000 epochs on at least 95% of ${SEEDS} seeds, in waves, at 150 bytes an epoch`, () => {
  let [lasting, largest] = [0, 0];
  for (const seed of times(SEEDS, Number)) {
    let ocean = living(seed);
    const seaLions = times(1000, () => {
      const delta = decideEpoch(ocean);
      largest = Math.max(
        largest,
        Message.of('delta', 999_999, packDeltas({ board: ocean, seats: [] }, [delta], 2)).frame.length,
      );
      return population((ocean = applyToBoard(ocean, delta)), 'sea-lion');
    }).sort((a, b) => a - b);
    if (population(ocean, 'orca') === 0 || seaLions[0] === 0) continue;
    lasting++;
    expect(seaLions[950] / seaLions[50], `seed ${seed}`).toBeGreaterThan(2);
  }

  expect(lasting).toBeGreaterThanOrEqual(SEEDS * 0.95);
  expect(largest).toBeLessThanOrEqual(150);
});

/** The rules as the docs word them, on a map that is changed in place. It gives who stands where, newborns without an id. */
function plainEpoch({ animals, obstacles, life, rows, cols }) {
  const cells = new Map<string, any>(
    [...obstacles, ...animals].map((thing) => [cellName(thing), { ...thing }]),
  );
  const queue = [...cells.values()].filter(({ kind }) => kind).sort(readingOrder);
  for (const animal of queue) {
    const from = { row: animal.row, col: animal.col };
    if (cells.get(cellName(from)) !== animal) continue;
    const to = landingOf({ rows, cols }, animal);
    const isOrca = animal.kind === 'orca';
    const eats = isOrca && cells.get(cellName(to))?.kind === 'sea-lion';
    if (isOrca) animal.hunger = eats ? 0 : animal.hunger + 1;
    if (cells.has(cellName(to)) && !eats) continue;
    cells.delete(cellName(from));
    cells.set(cellName(to), Object.assign(animal, to));
    if ((isOrca && !eats) || ++animal.towardsBirth < (isOrca ? life.calfEvery : life.pupEvery)) continue;
    animal.towardsBirth = 0;
    cells.set(cellName(from), { kind: animal.kind, ...from, towardsBirth: 0, ...(isOrca && { hunger: 0 }) });
  }
  return [...cells.values()]
    .filter(({ kind, hunger = 0 }) => kind && hunger < life.starveAfter)
    .sort(readingOrder);
}

test('any living ocean follows the rules, has one thing a cell, never reuses an id, and loads back the same', () => {
  const rate = fc.integer({ min: 1, max: 6 });
  const numbers = fc.record({
    size: fc.integer({ min: 6, max: 9 }),
    orcas: fc.nat(10),
    seaLions: fc.nat(25),
    pupEvery: rate,
    calfEvery: rate,
    starveAfter: rate,
  });
  fc.assert(
    fc.property(fc.maxSafeInteger(), numbers, (seed, parameters) => {
      let ocean = living(seed, parameters);
      const used = new Set(ocean.animals.map(({ id }) => id));
      for (const epoch of times(25, Number)) {
        const [spot] = freeCells(ocean);
        if (spot && epoch % 6 === 0) ocean = applyToBoard(ocean, decideMove(ocean, place(spot)));
        const [before, after] = [ocean, (ocean = next(ocean))];
        const elders = new Set(before.animals.map(({ id }) => id));
        const known = after.animals.map(({ id, dRow, dCol, ...rest }) =>
          elders.has(id) ? { id, dRow, dCol, ...rest } : rest,
        );
        expect(known.sort(readingOrder)).toEqual(plainEpoch(before));
        expect(new Set([...after.animals, ...after.obstacles].map(cellName)).size).toBe(
          after.animals.length + after.obstacles.length,
        );
        for (const { id, dRow, dCol } of after.animals.filter((animal) => !elders.has(animal.id))) {
          expect([used.has(id), [1, 2, 3].includes(Math.max(Math.abs(dRow), Math.abs(dCol)))]).toEqual([
            false,
            true,
          ]);
          used.add(id);
        }
      }
      expect(startGame('ocean', { scenario: exportScenario(ocean) }, 1)).toEqual(ocean);
    }),
    { seed: 1, numRuns: 150 },
  );
});
