import type { BoardDelta } from '../../games/models.ts';
import type { Ocean } from '../../games/ocean/state.ts';
import { sameCell, type Cell } from '../../grid.ts';
import type { ActivityModel } from '../activity.ts';
import { higherScoreFirst } from '../scores.ts';
import type { ActivityBase, StartCommand, WorkBase } from '../state.ts';

/** Where an animal will be. */
export type Guess = Cell | 'eaten' | 'starved';

/** What becomes public when a round of Predict ends. */
export interface Reveal {
  readonly before: Ocean;
  readonly deltas: readonly BoardDelta[];
  readonly answer: Guess;
  /** Viewers are not told whose each is. */
  readonly guesses: readonly { readonly seat?: string; readonly guess: Guess }[];
}

/** Say where an animal will be some epochs from now. */
export interface Predict extends ActivityBase {
  readonly kind: 'predict';
  readonly animal: number;
  readonly epochs: number;
  readonly reveal: Reveal | null;
  /** In a make-up, the ocean that the round asked about, and its reveal, which viewers are not told again. */
  readonly asked?: Ocean | null;
  readonly earlierReveal?: Reveal | null;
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

/** A seat's own work: its guess, which is a secret until the reveal. */
export interface PredictWork extends WorkBase {
  readonly guess: Guess | null;
}

/** What Predict is given when the host does not say. */
export const PREDICT_DEFAULTS = { seconds: 60, epochs: 3 };

/** The fewest and the most epochs to look ahead. */
export const PREDICT_EPOCHS = [1, 20] as const;

/** The types of Predict. */
export interface PredictTypes {
  readonly state: Predict;
  readonly start: StartPredict;
  readonly entry: never;
  readonly work: PredictWork;
  readonly command: GuessCommand;
  readonly workEntry: { readonly type: 'guessed'; readonly guess: Guess };
  readonly showCommand: never;
}

/** Predict, as its viewers know it. The score is a seat's points over all rounds. */
export const predictModel: ActivityModel<PredictTypes> = { game: 'ocean', compare: higherScoreFirst };

/** Whether two guesses say the same. */
export function sameGuess(a: Guess, b: Guess): boolean {
  return typeof a === 'string' || typeof b === 'string' ? a === b : sameCell(a, b);
}

/** The way in which a round's animal could leave this ocean before the reveal, if there is one. */
export function possibleEnd({ animal: id, epochs }: Predict, ocean: Ocean): 'eaten' | 'starved' | undefined {
  const animal = ocean.animals.find((each) => each.id === id);
  if (animal?.kind === 'sea-lion')
    return ocean.animals.some(({ kind }) => kind === 'orca') ? 'eaten' : undefined;
  return animal && ocean.life && (animal.hunger ?? 0) + epochs >= ocean.life.starveAfter
    ? 'starved'
    : undefined;
}
