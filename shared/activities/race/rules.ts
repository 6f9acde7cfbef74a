import { generateLevel } from '../../games/jewels/levels.ts';
import { beginJewels, type LoadedMap } from '../../games/jewels/presets.ts';
import { solve } from '../../games/jewels/solver.ts';
import type { Jewels, Rules } from '../../games/jewels/state.ts';
import { Refusal } from '../../refusal.ts';
import { between } from '../../schema.ts';
import type { ContestRules, Prepared } from '../activity.ts';
import { PUZZLE_SOURCE, startSchema } from '../start-schema.ts';
import { RACE_LEVELS, type Race, type RaceMark, type StartRace } from './model.ts';

function freshMap(seed: number, level: number, rules: Rules): LoadedMap {
  const { size, items } = generateLevel(seed, level);
  return {
    size,
    level,
    items: rules === 'classic' ? items.filter(({ kind }) => kind !== 'radioactive') : items,
  };
}

function prepare(present: Jewels, command: StartRace, randomSeed: number): Prepared<Race> {
  const { size, items, robot, energy, level, rules } = present;
  const { from, seed = randomSeed } = command;
  const map =
    from === 'present' ? { size, items, robot, energy, level } : freshMap(seed, command.level ?? 1, rules);
  const game = beginJewels(map, rules, seed);
  if (!solve(game)?.length)
    throw new Refusal('no-solution', 'No winning route was found from the present board.');
  return { kind: 'race', puzzle: { ...game, lastLevel: game.level }, seed: from === 'present' ? null : seed };
}

/** The rules of Race, which are those of its game, on one level. */
export const raceRules: ContestRules<Race, StartRace, Jewels> = {
  startSchema: startSchema('race', { ...PUZZLE_SOURCE, level: between(...RACE_LEVELS) }),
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
