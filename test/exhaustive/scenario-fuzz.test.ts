import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { GAME_NAMES } from '../../shared/games/models.ts';
import { GAMES, startGame } from '../../shared/games/registry.ts';
import { Refusal } from '../../shared/refusal.ts';
import { exportScenario } from '../../shared/scenario/export.ts';
import outcomes from '../fixtures/inputs/outcomes.json' with { type: 'json' };
import { extent } from '../support/extent.ts';
import { readScenario } from '../support/scenario.ts';
import { ROOT } from '../support/scope.ts';

const HEADINGS = 'riga,colonna,tipo,delta_riga,delta_colonna';
const bytes = (name: string) => readFileSync(`${ROOT}/test/fixtures/inputs/${name}`);

describe.each(GAME_NAMES)('%s', (name) => {
  const game = GAMES[name];
  const readsOrRefuses = (scenario) => {
    try {
      expect(game.terminal.text(readScenario(name, scenario))).toContain('|');
    } catch (error) {
      if (!(error instanceof Refusal) || !/^(bad-scenario|too-large)$/.test(error.code) || !error.message)
        throw error;
    }
  };

  test('any bytes, any JSON and any damage to a good file give a scenario or a named refusal', () => {
    const samples = [
      ...Object.keys(outcomes).map(bytes),
      Buffer.from(exportScenario(startGame(name, {}, 1))),
    ];
    const cut = fc.tuple(
      fc.nat(),
      fc.nat(6),
      fc.string({ unit: fc.constantFrom(...'{}[]",:\n-019 \\/#eME'.split('')), maxLength: 4 }),
    );
    const damaged = fc
      .tuple(fc.constantFrom(...samples), fc.array(cut, { maxLength: 4 }))
      .map(([sample, cuts]) =>
        cuts.reduce(
          (file, [at, length, text]) =>
            Buffer.concat([
              file.subarray(0, at % file.length),
              Buffer.from(text),
              file.subarray((at % file.length) + length),
            ]),
          sample,
        ),
      );
    fc.assert(fc.property(fc.oneof(fc.uint8Array(), fc.jsonValue(), damaged, damaged), readsOrRefuses), {
      seed: 2,
      numRuns: extent({ usual: 500, long: 6000 }),
    });
  });

  // A reader that took the square of the length over any of these would not finish.
  test.each(['"', '“', "'", '/*', '\r', ' ', '1 ', 'ME ', '\\', '"\\', '{},', ',', '\n', 'a', '|'])(
    'a megabyte of %j is dealt with',
    (filler) => {
      for (const opening of ['', '[', `${HEADINGS}\n`])
        readsOrRefuses(opening + filler.repeat(2 ** 20 / filler.length));
    },
  );
});
