import { isCollectable, ITEMS } from '../../games/jewels/items.ts';
import { generateLevel } from '../../games/jewels/levels.ts';
import { beginJewels, type LoadedMap } from '../../games/jewels/presets.ts';
import { solve } from '../../games/jewels/solver.ts';
import type { Rules } from '../../games/jewels/state.ts';
import { checkGame, type Board } from '../../games/models.ts';
import { Refusal } from '../../refusal.ts';
import { between } from '../../schema.ts';
import type { Activity } from '../activity.ts';
import { bestScore, ownBoards } from '../own-board-rules.ts';
import { markFor } from '../scores.ts';
import { OPEN_WORK, PUZZLE_SOURCE, startSchema } from '../start-schema.ts';
import type { Prepared } from '../state.ts';
import {
  RACE_LEVELS,
  RACE_SECONDS,
  raceModel,
  type Race,
  type RaceScore,
  type RaceTypes,
  type StartRace,
} from './model.ts';

function freshMap(seed: number, level: number, rules: Rules): LoadedMap {
  const { size, items } = generateLevel(seed, level);
  return {
    size,
    level,
    items: rules === 'classic' ? items.filter(({ kind }) => kind !== 'radioactive') : items,
  };
}

function presentMap(board: Board): LoadedMap {
  checkGame(board, 'jewels', 'A Race on the present board');
  if (board.status === 'won')
    throw new Refusal('game-over', 'The present board has been won. Reset it first.');
  const { size, items, robot, energy, level } = board;
  return { size, items, robot, energy, level };
}

function prepare(present: Board, start: StartRace, randomSeed: number): Prepared<Race> {
  const { from, seed = randomSeed, level = 1 } = start;
  const rules = present.game === 'jewels' ? present.rules : 'energy';
  const map = from === 'present' ? presentMap(present) : freshMap(seed, level, rules);
  const game = beginJewels(map, rules, seed);
  const par = solve(game)?.length;
  if (!par) throw new Refusal('no-solution', 'No winning route was found from the present board.');
  const puzzle = { ...game, lastLevel: game.level };
  return { kind: 'race', puzzle, par, seed: from === 'present' ? null : seed };
}

/** Half of the mark is for the jewels, by their value. The other half is for finishing in as few commands as the solver. */
export function raceMark({ puzzle, par }: Race, { score, bagValue = 0 }: RaceScore): number {
  if (score !== null) return markFor(0.5 + 0.5 * Math.min(1, par / score));
  const jewels = puzzle.items.map(({ kind }) => ITEMS[kind]).filter(isCollectable);
  return markFor((0.5 * bagValue) / jewels.reduce((sum, { points }) => sum + points, 0));
}

/** Race: the rules of its game, on one level. */
export const race: Activity<RaceTypes> = {
  ...raceModel,
  startSchema: startSchema('race', { ...PUZZLE_SOURCE, ...OPEN_WORK, level: between(...RACE_LEVELS) }),
  seconds: RACE_SECONDS,
  checkStart(board, { from }) {
    if (from === 'present') presentMap(board);
  },
  prepare,
  score: (state, seat, room) => ({ bagValue: 0, ...bestScore(seat, room, (best) => raceMark(state, best)) }),
  baseline: () => ({ score: null }),
  columns: { bag_value: ({ bagValue }: RaceScore) => bagValue ?? null },
  own: ownBoards<Race, 'jewels'>({
    game: 'jewels',
    compare: raceModel.compare,
    scoreOf: (_race, { status, bag }, commands): RaceScore => ({
      score: status === 'won' ? commands : null,
      bagValue: bag.value,
    }),
  }),
};
