import * as z from 'zod';
import type { Animal, Ocean } from '../../games/ocean/state.ts';
import { cellName, contains } from '../../grid.ts';
import { seededRandom } from '../../random.ts';
import { Refusal } from '../../refusal.ts';
import { between, commandSchema } from '../../schema.ts';
import type { Prepared, RoundContext, RoundRules, SeatMark } from '../activity.ts';
import { startSchema } from '../start-schema.ts';
import {
  guessOf,
  PREDICT_DEFAULTS,
  PREDICT_EPOCHS,
  sameGuess,
  type Guess,
  type GuessCommand,
  type Guessed,
  type Predict,
  type Reveal,
  type StartPredict,
} from './model.ts';

/** The animals that a round may ask about. Refuses a round that has none. */
function candidates({ animals }: Ocean, { animal: wanted }: StartPredict): [Animal, ...Animal[]] {
  const [first, ...others] = animals.filter(({ id }) => wanted === undefined || id === wanted);
  if (!first) throw new Refusal('bad-command', `There is no animal ${wanted ?? 'left'} in the ocean.`);
  return [first, ...others];
}

function prepare(ocean: Ocean, command: StartPredict, randomSeed: number): Prepared<Predict> {
  const { epochs } = { ...PREDICT_DEFAULTS, ...command };
  const animals = candidates(ocean, command);
  const animal = animals[seededRandom(randomSeed)(0, animals.length - 1)] ?? animals[0];
  return { kind: 'predict', animal: animal.id, epochs, guessed: [], reveal: null };
}

function marksOf({ seats, points }: RoundContext<Ocean>, right = new Set<string>()): SeatMark[] {
  return seats.map((seat) => ({ seat, score: (points[seat] ?? 0) + (right.has(seat) ? 1 : 0) }));
}

/** The rules of Predict: the epochs run at the reveal, and each exact guess earns a point. */
export const predictRules: RoundRules<
  Predict,
  StartPredict,
  Ocean,
  GuessCommand,
  Guessed,
  { readonly reveal: Reveal }
> = {
  startSchema: startSchema('predict', {
    animal: z.int().min(0).optional(),
    epochs: between(...PREDICT_EPOCHS),
  }),
  limits: {},
  checkStart: (ocean, command) => void candidates(ocean, command),
  isSlowToPrepare: false,
  prepare,
  commandSchemas: {
    guess: commandSchema('guess', {
      guess: z.union([z.enum(['eaten', 'starved']), z.strictObject({ row: z.int(), col: z.int() })]),
    }),
  },
  decide(_predict, { guess }, seat, { board }) {
    if (typeof guess !== 'string' && !contains(board, guess))
      throw new Refusal('out-of-bounds', `${cellName(guess)} is outside the ocean.`);
    return { deltas: [{ type: 'guessed', seat }], secret: JSON.stringify(guess) };
  },
  participation({ guessed }, seat) {
    const tookPart = guessed.includes(seat);
    return { tookPart, attempts: Number(tookPart) };
  },
  marks: (_predict, context) => marksOf(context),
  turnsAtEnd: ({ epochs }) => epochs,
  conclude(predict, { deltas, board: after }, context) {
    const animal = after.animals.find(({ id }) => id === predict.animal);
    const isOrca = context.board.animals.some(({ id, kind }) => id === predict.animal && kind === 'orca');
    const end = isOrca ? 'starved' : 'eaten';
    const answer: Guess = animal ? { row: animal.row, col: animal.col } : end;
    const guesses = context.seats.flatMap((seat) => {
      const guess = guessOf(predict, seat, context.secretOf);
      return guess ? [{ seat, guess }] : [];
    });
    const right = guesses.filter(({ guess }) => sameGuess(guess, answer)).map(({ seat }) => seat);
    const reveal = { before: context.board, deltas, answer, guesses };
    return { marks: marksOf(context, new Set(right)), outcome: { reveal } };
  },
  columns: {},
  storedDefaults: {},
};
