import type { NamedLimits } from '../../games/game.ts';
import type { GameCommand } from '../../games/models.ts';
import { population, type Ocean } from '../../games/ocean/state.ts';
import { sameCell } from '../../grid.ts';
import { seededRandom } from '../../random.ts';
import { Refusal } from '../../refusal.ts';
import { between } from '../../schema.ts';
import type { ContestRules, Prepared } from '../activity.ts';
import { PUZZLE_SOURCE, startSchema } from '../start-schema.ts';
import { RESCUE_BOUNDS, RESCUE_DEFAULTS, type Rescue, type StartRescue } from './model.ts';
import { assess, findPuzzle } from './puzzle.ts';

/** Every player's board is kept in memory and run to its end, so its size and its run are limited. */
const RESCUE_LIMITS = { rescueAnimals: 500, animalEpochs: 50_000 };

function checkStart(ocean: Ocean, command: StartRescue, limits: NamedLimits): void {
  const { from, epochs, orcas, seaLions } = { ...RESCUE_DEFAULTS, ...command };
  if (from === 'present' && ocean.life)
    throw new Refusal(
      'wrong-game',
      'Rescue counts survivors, so it cannot use an ocean in which animals are born. Use a fresh puzzle.',
    );
  if (from === 'present' && population(ocean, 'sea-lion') === 0)
    throw new Refusal('bad-command', 'The present ocean has no sea lions to rescue.');
  const animals = from === 'present' ? ocean.animals.length : orcas + seaLions;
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

function prepare(ocean: Ocean, command: StartRescue, randomSeed: number): Prepared<Rescue> {
  const { obstacles, epochs, orcas, seaLions, from, seed = randomSeed } = { ...RESCUE_DEFAULTS, ...command };
  const terms = { obstacles, epochs };
  const present = { ...ocean, epoch: 0, obstacles: ocean.obstacles.map(({ row, col }) => ({ row, col })) };
  const puzzle =
    from === 'present' ? assess(present, terms) : findPuzzle(seededRandom(seed), terms, orcas, seaLions);
  return { kind: 'rescue', ...terms, ...puzzle, seed: from === 'present' ? null : seed };
}

function checkMove(rescue: Rescue, ocean: Ocean, command: GameCommand): void {
  if (command.type !== 'obstacle') return;
  if (ocean.epoch > 0)
    throw new Refusal('run-started', 'Obstacles are placed before the run. Undo or reset first.');
  if (rescue.puzzle.obstacles.some((given) => sameCell(given, command)))
    throw new Refusal('occupied', 'That obstacle is part of the puzzle.');
  const isNew = command.present && !ocean.obstacles.some((obstacle) => sameCell(obstacle, command));
  if (isNew && ocean.obstacles.length - rescue.puzzle.obstacles.length >= rescue.obstacles)
    throw new Refusal(
      'no-obstacles-left',
      `You have placed all ${rescue.obstacles} obstacles. Lift one first.`,
    );
}

/** The rules of Rescue. */
export const rescueRules: ContestRules<Rescue, StartRescue, Ocean> = {
  startSchema: startSchema('rescue', {
    ...PUZZLE_SOURCE,
    obstacles: between(...RESCUE_BOUNDS.obstacles),
    epochs: between(...RESCUE_BOUNDS.epochs),
    orcas: between(...RESCUE_BOUNDS.orcas),
    seaLions: between(...RESCUE_BOUNDS.seaLions),
  }),
  limits: RESCUE_LIMITS,
  checkStart,
  isSlowToPrepare: true,
  prepare,
  checkMove,
  mark: ({ epochs }, ocean) => ({ score: ocean.epoch === epochs ? population(ocean, 'sea-lion') : null }),
  turnsLeft: ({ epochs }, ocean) => epochs - ocean.epoch,
  columns: {},
  storedDefaults: { seed: null },
};
