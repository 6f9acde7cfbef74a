import type { AutoPlayed } from '../games/game.ts';
import {
  actionOf,
  applyToBoard,
  turnOf,
  type Board,
  type BoardDelta,
  type GameCommand,
} from '../games/models.ts';
import { decideMove } from '../games/registry.ts';
import { Refusal } from '../refusal.ts';
import { activityModel, type Contest } from './models.ts';
import type { Attempt, OwnDelta, OwnState } from './own-board.ts';
import { contestRules } from './registry.ts';

/** The speed of a run for which the player names none. */
const RUN_SPEED = 5;

/** The turns that an own board has yet to play by itself. */
export function turnsLeft(contest: Contest, board: Board): number {
  return contestRules(contest).turnsLeft(contest, board) ?? 0;
}

/** Sets an own board running by itself. */
export function decideRun(contest: Contest, own: OwnState, epochsPerSecond = RUN_SPEED): OwnDelta {
  const left = contestRules(contest).turnsLeft(contest, own.board);
  if (left === null) throw new Refusal('forbidden', `In a ${contest.kind} you make every move yourself.`);
  if (left <= 0) throw runIsOver();
  return { type: 'running', epochsPerSecond };
}

/** When a board that runs by itself takes its next turn. */
export function nextTurnAt(contest: Contest, own: OwnState, lastEntryAt: number): number | undefined {
  if (own.epochsPerSecond === null || turnsLeft(contest, own.board) <= 0) return undefined;
  return lastEntryAt + 1000 / own.epochsPerSecond;
}

/** The entries of moves that lead to a board, in a log that stands at `head`. The board may be a new best. */
export function playedEntries(
  contest: Contest,
  own: OwnState,
  head: number,
  { deltas, board }: AutoPlayed<Board, BoardDelta>,
): OwnDelta[] {
  const rules = contestRules(contest);
  const mark = rules.mark(contest, board, own.commands + deltas.length);
  const isBest = activityModel(contest.kind).compare(mark, own.best.mark) < 0;
  // One undo takes back a whole run.
  const isInRun = rules.turnsLeft(contest, own.board) !== null && turnOf(own.board) > turnOf(contest.puzzle);
  return deltas.map((delta, index) => ({
    type: 'played',
    delta,
    undoTo: isInRun ? own.undoTo : head,
    ...(isBest && index === deltas.length - 1 && { best: { mark, seq: head + deltas.length } }),
  }));
}

/** A game command on a player's own board, whose log stands at `head`. */
export function decideOwnMove(
  contest: Contest,
  own: OwnState,
  head: number,
  command: GameCommand,
  seat: string,
): OwnDelta[] {
  const rules = contestRules(contest);
  const advances = actionOf(own.board, command) === 'advance';
  if (advances && rules.turnsLeft(contest, own.board) === 0) throw runIsOver();
  rules.checkMove?.(contest, own.board, command);
  const delta = decideMove(own.board, command, { author: seat });
  return playedEntries(contest, own, head, { deltas: [delta], board: applyToBoard(own.board, delta) });
}

/** Brings back the attempt that stood at the seq `to`. The best one is never lost by it. */
export function decideReturn(
  contest: Contest,
  own: Attempt,
  to: number,
  past: Attempt,
  undoTo: number | null,
): OwnDelta {
  const puzzle = new Map<string, unknown>(Object.entries(contest.puzzle));
  const changed = Object.entries(past.board).filter(
    ([field, value]) =>
      value !== puzzle.get(field) && JSON.stringify(value) !== JSON.stringify(puzzle.get(field)),
  );
  return {
    type: 'returned',
    to,
    changes: Object.fromEntries(changed),
    commands: past.commands,
    undoTo,
    ...(past.route !== own.route.slice(0, past.commands) && { route: past.route }),
  };
}

function runIsOver(): Refusal {
  return new Refusal('game-over', 'The run is over. Undo or reset to try again.');
}
