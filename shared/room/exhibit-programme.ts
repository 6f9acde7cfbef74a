// What an exhibit shows. It is the one part of an exhibit that knows a game or an activity.
import { goalOf } from '../activities/guard/keeping.ts';
import type { ActivityState, StartActivity } from '../activities/models.ts';
import type { Board, GameName } from '../games/models.ts';
import { takeTurns } from '../games/ocean/epoch.ts';
import { population } from '../games/ocean/state.ts';
import type { Setup } from '../games/registry.ts';
import { activityAfter } from './exhibit-order.ts';

/** The board that plays by itself between rounds. */
export const EXHIBIT_BOARD = { game: 'ocean', preset: 'living' } as const satisfies Setup & {
  game: GameName;
};

/** Ten minutes at the usual speed. History is forgotten a board at a time, so none may last for ever. */
const MOST_EPOCHS = 1200;

/** Whether there is nothing more to see on a board: a species has died out, or all stands still and no ice will melt. */
export function isSpent(board: Board): boolean {
  if (board.game !== 'ocean' || board.epoch >= MOST_EPOCHS) return true;
  if (population(board, 'orca') === 0 || population(board, 'sea-lion') === 0) return true;
  return (
    board.obstacles.every(({ since }) => since === undefined) &&
    takeTurns(board).every(({ outcome }) => outcome === 'blocked')
  );
}

/** A round of about a minute. The fewer play, the sooner each has another iceberg, so that nobody stands waiting. */
export function roundFor(players: number, earlierRounds: number): StartActivity {
  if (activityAfter(earlierRounds) === 'arena')
    return { type: 'start-activity', activity: 'arena', seconds: 60 };
  const iceWait = players <= 1 ? 1 : players <= 4 ? 2 : players <= 12 ? 3 : 4;
  return {
    type: 'start-activity',
    activity: 'guard',
    epochs: 20,
    epochsPerSecond: 1 / 3,
    iceWait,
    sharesIce: true,
  };
}

/** How well a whole round went, from 0 to 100: the share of the sea lions that are alive. One that was cut short has no score. */
export function scoreOfRound(round: ActivityState): number | undefined {
  if (round.kind !== 'guard' || !round.closing || round.closing.epoch < round.epochs) return undefined;
  const { alive, start } = goalOf(round, round.closing);
  return Math.round((100 * alive) / start);
}
