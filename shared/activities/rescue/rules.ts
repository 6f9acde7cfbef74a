import type { NamedLimits } from '../../games/game.ts';
import { checkGame, type Board, type GameCommand } from '../../games/models.ts';
import { population, type Ocean } from '../../games/ocean/state.ts';
import { sameCell } from '../../grid.ts';
import { seededRandom } from '../../random.ts';
import { Refusal } from '../../refusal.ts';
import { between } from '../../schema.ts';
import type { Activity } from '../activity.ts';
import { bestScore, ownBoards } from '../own-board-rules.ts';
import { markFor, type Score } from '../scores.ts';
import { OPEN_WORK, PUZZLE_SOURCE, startSchema } from '../start-schema.ts';
import type { Prepared } from '../state.ts';
import {
  RESCUE_BOUNDS,
  RESCUE_DEFAULTS,
  rescueModel,
  type Rescue,
  type RescueTypes,
  type StartRescue,
} from './model.ts';
import { assess, findPuzzle } from './puzzle.ts';

/** Every player's board is kept in memory and run to its end, so its size and its run are limited. */
const RESCUE_LIMITS = { rescueAnimals: 500, animalEpochs: 50_000 };

/** The room's own ocean as a puzzle, if it can be one. */
function presentOcean(board: Board): Ocean {
  checkGame(board, 'ocean', 'A Rescue on the present board');
  if (board.life)
    throw new Refusal(
      'wrong-game',
      'Rescue counts survivors, so it cannot use an ocean in which animals are born. Use a fresh puzzle.',
    );
  if (population(board, 'sea-lion') === 0)
    throw new Refusal('bad-command', 'The present ocean has no sea lions to rescue.');
  return { ...board, epoch: 0, obstacles: board.obstacles.map(({ row, col }) => ({ row, col })) };
}

function checkStart(board: Board, command: StartRescue, limits: NamedLimits): void {
  const { from, epochs, orcas, seaLions } = { ...RESCUE_DEFAULTS, ...command };
  const animals = from === 'present' ? presentOcean(board).animals.length : orcas + seaLions;
  const { rescueAnimals, animalEpochs } = { ...RESCUE_LIMITS, ...limits };
  if (animals > rescueAnimals)
    throw new Refusal(
      'too-large',
      `A Rescue may have ${rescueAnimals} animals at most, and this has ${animals}.`,
    );
  if (animals * epochs <= animalEpochs) return;
  throw new Refusal(
    'too-large',
    `In Rescue, animals × epochs may be ${animalEpochs} at most, and this is ${animals} × ${epochs}.`,
  );
}

function prepare(board: Board, command: StartRescue, randomSeed: number): Prepared<Rescue> {
  const { obstacles, epochs, orcas, seaLions, from, seed = randomSeed } = { ...RESCUE_DEFAULTS, ...command };
  const terms = { obstacles, epochs };
  const puzzle =
    from === 'present'
      ? assess(presentOcean(board), terms)
      : findPuzzle(seededRandom(seed), terms, orcas, seaLions);
  return { kind: 'rescue', ...terms, ...puzzle, seed: from === 'present' ? null : seed };
}

function checkMove({ puzzle, obstacles }: Rescue, ocean: Ocean, command: GameCommand): void {
  if (command.type !== 'obstacle') return;
  if (ocean.epoch > 0)
    throw new Refusal('run-started', 'Obstacles are placed before the run. Undo or reset first.');
  if (puzzle.obstacles.some((given) => sameCell(given, command)))
    throw new Refusal('occupied', 'That obstacle is part of the puzzle.');
  const isNew = command.present && !ocean.obstacles.some((obstacle) => sameCell(obstacle, command));
  if (isNew && ocean.obstacles.length - puzzle.obstacles.length >= obstacles)
    throw new Refusal('no-obstacles-left', `You have placed all ${obstacles} obstacles. Lift one first.`);
}

/** The mark runs from doing nothing to the computer's try. There is none until a run has ended. */
export function rescueMark({ survivors: { nothing, computer } }: Rescue, { score }: Score): number | null {
  if (score === null) return null;
  return markFor(computer > nothing ? (score - nothing) / (computer - nothing) : Number(score >= computer));
}

/** Rescue: obstacles are placed first, and then the ocean plays its epochs by itself. */
export const rescue: Activity<RescueTypes> = {
  ...rescueModel,
  startSchema: startSchema('rescue', {
    ...PUZZLE_SOURCE,
    ...OPEN_WORK,
    obstacles: between(...RESCUE_BOUNDS.obstacles),
    epochs: between(...RESCUE_BOUNDS.epochs),
    orcas: between(...RESCUE_BOUNDS.orcas),
    seaLions: between(...RESCUE_BOUNDS.seaLions),
  }),
  seconds: RESCUE_DEFAULTS.seconds,
  limits: RESCUE_LIMITS,
  checkStart,
  prepare,
  score: (state, seat, room) => bestScore(seat, room, (best) => rescueMark(state, best)),
  baseline: ({ survivors }) => ({ score: survivors.nothing }),
  own: ownBoards<Rescue, 'ocean'>({
    game: 'ocean',
    compare: rescueModel.compare,
    checkMove,
    scoreOf: ({ epochs }, ocean) => ({
      score: ocean.epoch === epochs ? population(ocean, 'sea-lion') : null,
    }),
    lastTurn: ({ epochs }) => epochs,
  }),
};
