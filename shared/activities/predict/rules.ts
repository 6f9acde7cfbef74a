import * as z from 'zod';
import { checkGame, type Board } from '../../games/models.ts';
import type { Animal } from '../../games/ocean/state.ts';
import { autoPlay } from '../../games/registry.ts';
import { cellName, contains } from '../../grid.ts';
import { seededRandom } from '../../random.ts';
import { Refusal } from '../../refusal.ts';
import { between, commandSchema } from '../../schema.ts';
import type { SlowWork } from '../../slow-work.ts';
import type { Activity, Ending, WithWork } from '../activity.ts';
import { startSchema } from '../start-schema.ts';
import type { Prepared } from '../state.ts';
import {
  PREDICT_DEFAULTS,
  PREDICT_EPOCHS,
  predictModel,
  sameGuess,
  type Guess,
  type Predict,
  type PredictTypes,
  type StartPredict,
} from './model.ts';

/** The animals that a round may ask about. Refuses a round that has none. */
function candidates(board: Board, { animal: wanted }: StartPredict): [Animal, ...Animal[]] {
  checkGame(board, 'ocean', 'Predict');
  const [first, ...others] = board.animals.filter(({ id }) => wanted === undefined || id === wanted);
  if (!first) throw new Refusal('bad-command', `There is no animal ${wanted ?? 'left'} in the ocean.`);
  return [first, ...others];
}

function prepare(board: Board, command: StartPredict, randomSeed: number): Prepared<Predict> {
  const { epochs } = { ...PREDICT_DEFAULTS, ...command };
  const animals = candidates(board, command);
  const animal = animals[seededRandom(randomSeed)(0, animals.length - 1)] ?? animals[0];
  return { kind: 'predict', animal: animal.id, epochs, reveal: null };
}

function pointsOf(
  { reveal }: Pick<Predict, 'reveal'>,
  seat: string,
  { points, work }: WithWork<PredictTypes>,
): number {
  const guess = work.get(seat)?.guess;
  return (points[seat] ?? 0) + (reveal && guess && sameGuess(guess, reveal.answer) ? 1 : 0);
}

/** The room's own ocean plays the epochs, and everyone's guess becomes public. */
function finish(
  { animal: id, epochs }: Predict,
  room: WithWork<PredictTypes>,
  slow: SlowWork,
): Ending<PredictTypes> {
  const { board: before, conditions, seats, work } = room;
  const { deltas, board: after } = slow.compute(autoPlay, before, epochs, conditions);
  checkGame(before, 'ocean', 'Predict');
  checkGame(after, 'ocean', 'Predict');
  const survivor = after.animals.find((animal) => animal.id === id);
  const isOrca = before.animals.some((animal) => animal.id === id && animal.kind === 'orca');
  const answer: Guess = survivor ? { row: survivor.row, col: survivor.col } : isOrca ? 'starved' : 'eaten';
  const guesses = seats.flatMap((seat) => {
    const guess = work.get(seat)?.guess;
    return guess ? [{ seat, guess }] : [];
  });
  const outcome = { reveal: { before, deltas, answer, guesses } };
  const points = Object.fromEntries(guesses.map(({ seat }) => [seat, pointsOf(outcome, seat, room)]));
  return { moves: deltas, outcome, points };
}

/** Predict: the epochs run at the reveal, and each exact guess earns a point. */
export const predict: Activity<PredictTypes> = {
  ...predictModel,
  startSchema: startSchema('predict', {
    animal: z.int().min(0).optional(),
    epochs: between(...PREDICT_EPOCHS),
  }),
  seconds: PREDICT_DEFAULTS.seconds,
  checkStart: (board, start) => void candidates(board, start),
  prepare,
  isQuickToPrepare: true,
  score(state, seat, room) {
    const tookPart = !!room.work.get(seat)?.guess;
    return { score: pointsOf(state, seat, room), tookPart, attempts: Number(tookPart) };
  },
  finish,
  own: {
    commands: {
      guess: commandSchema('guess', {
        guess: z.union([z.enum(['eaten', 'starved']), z.strictObject({ row: z.int(), col: z.int() })]),
      }),
    },
    begin: () => ({ guess: null, sealed: false }),
    decide(_state, _work, { guess }, { board }) {
      checkGame(board, 'ocean', 'Predict');
      if (typeof guess !== 'string' && !contains(board, guess))
        throw new Refusal('out-of-bounds', `${cellName(guess)} is outside the ocean.`);
      return [{ type: 'guessed', guess }];
    },
    apply: (_state, work, { guess }) => ({ ...work, guess }),
    access: (_state, { guess }) => (guess ? { guess } : {}),
  },
};
