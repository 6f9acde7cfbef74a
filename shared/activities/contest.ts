import { applyToBoard, turnOf, type Board, type GameCommand } from '../games/models.ts';
import { population } from '../games/ocean/state.ts';
import { gameFor } from '../games/registry.ts';
import { sameCell } from '../grid.ts';
import { Refusal } from '../refusal.ts';
import type { RewindCommand } from '../room/commands.ts';
import type { Attempt, OwnDelta, OwnState } from './own-board.ts';
import { compareMarks } from './ranking.ts';
import type { Contest, Mark, Rescue } from './state.ts';

/** The epochs that a Rescue board has yet to run. A race has none. */
export function epochsLeft(contest: Contest, board: Board): number {
  return contest.kind === 'rescue' ? contest.epochs - turnOf(board) : 0;
}

/** Refuses to run a board that cannot run. */
export function checkCanRun(contest: Contest, board: Board): void {
  if (contest.kind === 'race') throw new Refusal('forbidden', 'In a race you drive the robot yourself.');
  if (epochsLeft(contest, board) <= 0)
    throw new Refusal('game-over', 'The run is over. Undo or reset to try again.');
}

function checkRescue(rescue: Rescue, board: Board, command: GameCommand): void {
  if (command.type === 'step') checkCanRun(rescue, board);
  if (command.type !== 'obstacle' || board.game !== 'ocean') return;
  if (board.epoch > 0)
    throw new Refusal('run-started', 'Obstacles are placed before the run. Undo or reset first.');
  if (rescue.puzzle.obstacles.some((given) => sameCell(given, command))) {
    throw new Refusal('occupied', 'That obstacle is part of the puzzle.');
  }
  const isNew = command.present && !board.obstacles.some((obstacle) => sameCell(obstacle, command));
  if (isNew && board.obstacles.length - rescue.puzzle.obstacles.length >= rescue.obstacles) {
    throw new Refusal(
      'no-obstacles-left',
      `You have placed all ${rescue.obstacles} obstacles. Lift one first.`,
    );
  }
}

function markOf(contest: Contest, board: Board, commands: number): Mark {
  if (board.game === 'jewels')
    return { score: board.status === 'won' ? commands : null, bagValue: board.bag.value };
  return { score: epochsLeft(contest, board) === 0 ? population(board, 'sea-lion') : null };
}

/** A game command on a player's own board, whose log stands at `head`. */
export function decidePlay(
  contest: Contest,
  own: OwnState,
  head: number,
  command: GameCommand,
  seat: string,
): OwnDelta {
  const game = gameFor(own.board, command);
  if (contest.kind === 'rescue') checkRescue(contest, own.board, command);
  const delta = game.decide(own.board, command, { author: seat });
  const mark = markOf(contest, applyToBoard(own.board, delta), own.commands + 1);
  // One undo takes back a whole run.
  const continuesRun = contest.kind === 'rescue' && turnOf(own.board) > 0;
  return {
    type: 'played',
    delta,
    undoTo: continuesRun ? own.undoTo : head,
    ...(compareMarks(contest.kind, mark, own.best.mark) < 0 && { best: { mark, seq: head + 1 } }),
  };
}

/** The commands that take an attempt back. On an own board, `retry` is a `reset`. */
export type ReturnCommand = RewindCommand | { readonly type: 'retry' };

/** The seq of the attempt that a command brings back. */
export function returnTarget(own: OwnState, command: ReturnCommand): number {
  if (command.type === 'rewind') return command.to;
  if (command.type === 'reset' && command.keepObstacles)
    throw new Refusal('bad-command', 'keepObstacles: on your own board, undo a run to keep its obstacles.');
  if (command.type !== 'undo') return 0;
  if (own.undoTo === null) throw new Refusal('nothing-to-undo', 'There is nothing to undo.');
  return own.undoTo;
}

/** Brings back an earlier attempt. The best one is never lost by it. */
export function decideReturn(own: OwnState, head: number, command: ReturnCommand, past: Attempt): OwnDelta {
  const undoTo = command.type === 'undo' ? past.undoTo : head;
  return {
    type: 'returned',
    to: returnTarget(own, command),
    board: past.board,
    commands: past.commands,
    undoTo,
  };
}
