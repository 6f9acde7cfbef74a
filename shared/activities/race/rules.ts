import { generateLevel } from '../../games/jewels/levels.ts';
import { beginJewels } from '../../games/jewels/presets.ts';
import { solve } from '../../games/jewels/solver.ts';
import type { Jewels } from '../../games/jewels/state.ts';
import { Refusal } from '../../refusal.ts';
import type { ContestRules, Prepared } from '../activity.ts';
import { PUZZLE_SOURCE, startSchema } from '../start-schema.ts';
import type { Race, RaceMark, StartRace } from './model.ts';

function prepare(present: Jewels, { from, seed: chosen }: StartRace, randomSeed: number): Prepared<Race> {
  const { size, items, robot, energy, level, rules } = present;
  const seed = chosen ?? randomSeed;
  const map = from === 'present' ? { size, items, robot, energy, level } : generateLevel(seed, 1);
  const game = beginJewels(map, rules, seed);
  if (!solve(game)?.length)
    throw new Refusal('no-solution', 'No winning route was found from the present board.');
  return { kind: 'race', puzzle: { ...game, lastLevel: game.level }, seed: from === 'present' ? null : seed };
}

/** The rules of Race, which are those of its game, on one level. */
export const raceRules: ContestRules<Race, StartRace, Jewels> = {
  startSchema: startSchema('race', PUZZLE_SOURCE),
  limits: {},
  isSlowToPrepare: true,
  prepare,
  mark: (_race, { status, bag }, commands): RaceMark => ({
    score: status === 'won' ? commands : null,
    bagValue: bag.value,
  }),
  turnsLeft: () => null,
  columns: { bag_value: ({ bagValue }: RaceMark) => bagValue ?? null },
  storedDefaults: { seed: null },
};
