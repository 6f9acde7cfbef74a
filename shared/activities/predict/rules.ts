import * as z from 'zod';
import { checkGame, type Board } from '../../games/models.ts';
import type { Animal } from '../../games/ocean/state.ts';
import { autoPlay } from '../../games/registry.ts';
import { cellName, contains } from '../../grid.ts';
import { seededRandom } from '../../random.ts';
import { Refusal } from '../../refusal.ts';
import { between, commandSchema } from '../../schema.ts';
import type { SlowWork } from '../../slow-work.ts';
import type { Activity, Ending, Situation, WithWork } from '../activity.ts';
import { markFor, type Earned } from '../scores.ts';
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
  type Reveal,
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

/** An exact guess earns the whole mark, and any other none of it. */
export function predictMark(guess: Guess, { answer }: Reveal): number {
  return markFor(Number(sameGuess(guess, answer)));
}

/** A seat's points before this round, if it has played any. A make-up builds on those that it had then. */
function pointsBefore({ makeUp }: Predict, seat: string, { points }: Situation): number | undefined {
  if (!makeUp) return points[seat];
  const { score = null, mark } = makeUp.earlier.find((line) => line.seat === seat) ?? {};
  return score === null ? undefined : score - Number(!!mark);
}

function score(state: Predict, seat: string, room: WithWork<PredictTypes>): Earned {
  const before = pointsBefore(state, seat, room);
  const guess = room.work.get(seat)?.guess;
  if (!guess) return { score: before ?? null, mark: null, tookPart: false, attempts: 0 };
  const reveal = state.reveal ?? state.earlierReveal;
  const mark = reveal ? predictMark(guess, reveal) : null;
  const earned = { score: (before ?? 0) + Number(!!mark), mark, tookPart: true, attempts: 1 };
  return state.earlierReveal ? { ...earned, isWithheld: true } : earned;
}

/** The room's own ocean plays the epochs, and the guesses are shown. A make-up leaves the ocean and the points alone. */
function finish(state: Predict, room: WithWork<PredictTypes>, slow: SlowWork): Ending<PredictTypes> {
  const { animal: id, epochs, earlierReveal } = state;
  if (earlierReveal) return { outcome: { reveal: earlierReveal, asked: null, earlierReveal: null } };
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
  const totals = guesses.map(({ seat }) => [seat, score({ ...state, ...outcome }, seat, room).score ?? 0]);
  return { moves: deltas, outcome, points: Object.fromEntries(totals) };
}

/** The guesses without their seats, and in an order that does not give those away. */
function withoutSeats(reveal: Reveal | null): Reveal | null {
  const name = (guess: Guess): string => (typeof guess === 'string' ? guess : cellName(guess));
  const guesses = reveal?.guesses.map(({ guess }) => ({ guess })) ?? [];
  return reveal && { ...reveal, guesses: guesses.sort((a, b) => name(a.guess).localeCompare(name(b.guess))) };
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
  isQuickToPrepare: () => true,
  score,
  privateFields: { reveal: withoutSeats, earlierReveal: () => null },
  finish,
  own: {
    commands: {
      guess: commandSchema('guess', {
        guess: z.union([z.enum(['eaten', 'starved']), z.strictObject({ row: z.int(), col: z.int() })]),
      }),
    },
    begin: () => ({ guess: null, sealed: false }),
    reopen: (state) => ({ ...state, reveal: null, asked: state.reveal?.before, earlierReveal: state.reveal }),
    decide({ asked }, _work, { guess }, context) {
      const board = asked ?? context.board;
      checkGame(board, 'ocean', 'Predict');
      if (typeof guess !== 'string' && !contains(board, guess))
        throw new Refusal('out-of-bounds', `${cellName(guess)} is outside the ocean.`);
      return [{ type: 'guessed', guess }];
    },
    apply: (_state, work, { guess }) => ({ ...work, guess }),
    access: (_state, { guess }) => (guess ? { guess } : {}),
  },
};
