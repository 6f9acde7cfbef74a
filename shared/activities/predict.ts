import { decideEpoch } from '../games/ocean/epoch.ts';
import { oceanModel } from '../games/ocean/model.ts';
import { modelOf } from '../games/models.ts';
import type { OceanDelta } from '../games/ocean/state.ts';
import { cellName, contains, sameCell } from '../grid.ts';
import { Refusal } from '../refusal.ts';
import { admitted, type Delta, type RoomState } from '../room/state.ts';
import { rank } from './ranking.ts';
import { runningActivity } from './running.ts';
import type { Guess, Predict } from './state.ts';

/** Notes that a seat has guessed. A later guess replaces an earlier one. */
export function decideGuess(room: RoomState, seat: string | null, guess: Guess, now: number): Delta {
  const activity = runningActivity(room);
  if (activity?.kind !== 'predict' || now >= activity.endsAt) {
    throw new Refusal('no-activity', 'No round of Predict is open.');
  }
  if (seat === null) throw new Refusal('forbidden', 'Only a seated player can guess.');
  if (guess !== 'eaten' && !contains(modelOf(room.board).size(room.board), guess)) {
    throw new Refusal('out-of-bounds', `${cellName(guess)} is outside the ocean.`);
  }
  return { type: 'guessed', seat };
}

/** Runs the epochs on the shared board, publishes the guesses, and gives a point for each exact one. */
export function decideReveal(
  room: RoomState,
  predict: Predict,
  guessOf: (seat: string) => Guess | undefined,
): Delta[] {
  const before = room.board;
  if (before.game !== 'ocean') throw new Error('Predict runs on an ocean.');
  let ocean = before;
  const deltas = Array.from({ length: predict.epochs }, (): OceanDelta => {
    const delta = decideEpoch(ocean, room.settings.melt);
    ocean = oceanModel.apply(ocean, delta);
    return delta;
  });
  const animal = ocean.animals.find(({ id }) => id === predict.animal);
  const answer: Guess = animal ? { row: animal.row, col: animal.col } : 'eaten';

  const seats = admitted(room).map(({ id }) => id);
  const guesses = seats.flatMap((seat) => {
    const guess = predict.guessed.includes(seat) ? guessOf(seat) : undefined;
    return guess ? [{ seat, guess }] : [];
  });
  const right = new Set(guesses.filter(({ guess }) => sameGuess(guess, answer)).map(({ seat }) => seat));
  const marks = seats.map((seat) => ({ seat, score: (room.points[seat] ?? 0) + (right.has(seat) ? 1 : 0) }));
  return [
    ...deltas,
    {
      type: 'activity-finished',
      results: rank('predict', marks),
      reveal: { before, deltas, answer, guesses },
    },
  ];
}

/** Whether two guesses say the same. */
function sameGuess(a: Guess, b: Guess): boolean {
  return a === 'eaten' || b === 'eaten' ? a === b : sameCell(a, b);
}
