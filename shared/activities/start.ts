import { seededDice } from '../dice.ts';
import { generateLevel } from '../games/jewels/levels.ts';
import { beginJewels } from '../games/jewels/presets.ts';
import { solve } from '../games/jewels/solver.ts';
import type { Jewels } from '../games/jewels/state.ts';
import { population, type Ocean } from '../games/ocean/state.ts';
import { Refusal } from '../refusal.ts';
import type { RoomState } from '../room/state.ts';
import type { Work } from '../work.ts';
import { assess, findPuzzle } from './rescue-puzzle.ts';
import { checkNoActivity } from './running.ts';
import { DEFAULTS, type Activity, type StartActivity } from './state.ts';

type Start<Kind> = Extract<StartActivity, { activity: Kind }>;
/** An activity that has no id and no deadline yet. */
export type Plan = {
  [Kind in Activity['kind']]: Omit<Extract<Activity, { kind: Kind }>, 'id' | 'endsAt'>;
}[Activity['kind']];

const FRESH = { results: null, shown: true, spotlight: null };

function* planRescue(board: Ocean, command: Start<'rescue'>, seed: number): Work<Plan> {
  const { obstacles, epochs, orcas, seaLions, from } = { ...DEFAULTS.rescue, ...command };
  const terms = { obstacles, epochs };
  if (from === 'present' && population(board, 'sea-lion') === 0) {
    throw new Refusal('bad-command', 'The present ocean has no sea lions to rescue.');
  }
  const present = { ...board, epoch: 0, obstacles: board.obstacles.map(({ row, col }) => ({ row, col })) };
  const puzzle = yield* from === 'present'
    ? assess(present, terms)
    : findPuzzle(seededDice(seed), terms, orcas, seaLions);
  return { kind: 'rescue', ...FRESH, ...terms, ...puzzle };
}

function planRace(board: Jewels, command: Start<'race'>, seed: number): Plan {
  const { size, items, robot, energy, level, rules } = board;
  const game =
    command.from === 'present'
      ? beginJewels({ size, items, robot, energy, level }, rules, seed)
      : beginJewels(generateLevel(seed, 1), rules, seed);
  if (!solve(game)?.length)
    throw new Refusal('no-solution', 'No winning route was found from the present board.');
  return { kind: 'race', ...FRESH, puzzle: { ...game, lastLevel: game.level } };
}

function planPredict(board: Ocean, command: Start<'predict'>, seed: number): Plan {
  const { animal: wanted, epochs } = { ...DEFAULTS.predict, ...command };
  const animal =
    wanted === undefined
      ? board.animals[seededDice(seed)(0, Math.max(0, board.animals.length - 1))]
      : board.animals.find(({ id }) => id === wanted);
  if (!animal) throw new Refusal('bad-command', `There is no animal ${wanted ?? 'left'} in the ocean.`);
  return { kind: 'predict', ...FRESH, animal: animal.id, epochs, guessed: [], reveal: null };
}

/** Works out the activity that a command asks for. `luck` is the seed to use if it names none. */
export function* planActivity(room: RoomState, command: StartActivity, luck: number): Work<Plan> {
  checkNoActivity(room);
  const { board } = room;
  if (command.activity === 'race' && board.game === 'jewels')
    return planRace(board, command, command.seed ?? luck);
  if (command.activity === 'predict' && board.game === 'ocean') return planPredict(board, command, luck);
  if (command.activity === 'rescue' && board.game === 'ocean') {
    return yield* planRescue(board, command, command.seed ?? luck);
  }
  throw new Refusal('wrong-game', `The ${board.game} game has no activity "${command.activity}".`);
}
