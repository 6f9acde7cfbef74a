import { applyToBoard, type Board, type BoardDelta } from '../../games/models.ts';
import type { Ocean } from '../../games/ocean/state.ts';
import { sameCell, type Cell } from '../../grid.ts';
import {
  higherScoreFirst,
  type ActivityBase,
  type RoundModel,
  type SecretLookup,
  type StartCommand,
} from '../activity.ts';

/** Where an animal will be. */
export type Guess = Cell | 'eaten' | 'starved';

/** What becomes public when a round of Predict ends. */
export interface Reveal {
  readonly before: Ocean;
  readonly deltas: readonly BoardDelta[];
  readonly answer: Guess;
  readonly guesses: readonly { readonly seat: string; readonly guess: Guess }[];
}

/** Say where an animal will be some epochs from now. */
export interface Predict extends ActivityBase {
  readonly kind: 'predict';
  readonly animal: number;
  readonly epochs: number;
  /** Who has guessed. What they guessed is a secret until the reveal. */
  readonly guessed: readonly string[];
  readonly reveal: Reveal | null;
}

/** The command that starts a round of Predict. */
export interface StartPredict extends StartCommand<'predict'> {
  readonly animal?: number;
  readonly epochs?: number;
}

/** A player's guess. A later one replaces an earlier one. */
export interface GuessCommand {
  readonly type: 'guess';
  readonly guess: Guess;
}

/** The entry that says that a seat has guessed, and not what. */
export interface Guessed {
  readonly type: 'guessed';
  readonly seat: string;
}

/** What Predict is given when the host does not say. */
export const PREDICT_DEFAULTS = { seconds: 60, epochs: 3 };

/** The fewest and the most epochs to look ahead. */
export const PREDICT_EPOCHS = [1, 20] as const;

/** A seat's guess in this round. */
export function guessOf({ guessed }: Predict, seat: string, secretOf: SecretLookup): Guess | undefined {
  const json = guessed.includes(seat) ? secretOf('guess', seat) : undefined;
  return json === undefined ? undefined : JSON.parse(json);
}

/** Predict, as its viewers know it. The score is a seat's points over all rounds. */
export const predictModel: RoundModel<
  Predict,
  StartPredict,
  GuessCommand,
  Guessed,
  { readonly reveal: Reveal },
  { readonly guess: Guess | undefined }
> = {
  style: 'round',
  game: 'ocean',
  defaults: PREDICT_DEFAULTS,
  compare: higherScoreFirst,
  commands: { guess: 'player' },
  entries: { guessed: 'changes-secrets' },
  apply: (predict, { seat }) =>
    predict.guessed.includes(seat) ? predict : { ...predict, guessed: [...predict.guessed, seat] },
  applyOutcome: (predict, { reveal }) => ({ ...predict, reveal }),
  lastTurns: ({ reveal }) => (reveal ? { start: reveal.before, deltas: reveal.deltas } : undefined),
  finalBoard: ({ reveal }) => reveal?.deltas.reduce<Board>(applyToBoard, reveal.before),
  keepsPoints: true,
  privateFields: (predict, seat, secretOf) => ({ guess: guessOf(predict, seat, secretOf) }),
};

/** The way in which a round's animal could leave this ocean before the reveal, if there is one. */
export function possibleEnd({ animal: id, epochs }: Predict, ocean: Ocean): 'eaten' | 'starved' | undefined {
  const animal = ocean.animals.find((each) => each.id === id);
  if (animal?.kind === 'sea-lion')
    return ocean.animals.some(({ kind }) => kind === 'orca') ? 'eaten' : undefined;
  return animal && ocean.life && (animal.hunger ?? 0) + epochs >= ocean.life.starveAfter
    ? 'starved'
    : undefined;
}

/** Whether two guesses say the same. */
export function sameGuess(a: Guess, b: Guess): boolean {
  return typeof a === 'string' || typeof b === 'string' ? a === b : sameCell(a, b);
}
