import {
  checkCanRun,
  decidePlay,
  decideReturn,
  epochsLeft,
  returnTarget,
} from '../../shared/activities/contest.ts';
import { applyOwn, type OwnDelta, type OwnState } from '../../shared/activities/own-board.ts';
import type { Contest } from '../../shared/activities/state.ts';
import { isGameCommand } from '../../shared/games/registry.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Command } from '../../shared/room/commands.ts';
import type { Head } from '../log/machine.ts';
import { breather } from '../slices.ts';

const RUN_SPEED = 5;

/** The refusal for a command that comes when there is no own board to take it. */
export function noOwnBoard(): Refusal {
  return new Refusal('no-activity', 'You have no board of your own now: no such activity is running.');
}

/** Decides a player's command on their own board. */
export async function judgeOwn(
  head: Head<OwnState>,
  contest: Contest,
  seat: string,
  command: Command,
): Promise<OwnDelta> {
  const { state: own, seq } = head;
  if (own.sealed || Date.now() >= contest.endsAt) throw noOwnBoard();
  switch (command.type) {
    case 'undo':
    case 'rewind':
    case 'reset':
    case 'retry':
      return decideReturn(own, seq, command, await head.stateAt(returnTarget(own, command)));
    case 'play':
      checkCanRun(contest, own.board);
      return { type: 'running', epochsPerSecond: command.epochsPerSecond ?? RUN_SPEED };
    case 'pause':
      return { type: 'running', epochsPerSecond: null };
    default:
      if (isGameCommand(command)) return decidePlay(contest, own, seq, command, seat);
      throw new Refusal('bad-command', `"${command.type}" is not a command for your own board.`);
  }
}

/** When a board that runs by itself takes its next step. */
export function nextStepAt(contest: Contest, own: OwnState, lastEntryAt: number): number | undefined {
  if (own.epochsPerSecond === null || epochsLeft(contest, own.board) <= 0) return undefined;
  return lastEntryAt + 1000 / own.epochsPerSecond;
}

/** The entries that end a board. A Rescue is first run to its last epoch, so that obstacles just placed count. */
export async function closingEntries(
  head: Head<OwnState>,
  contest: Contest,
  seat: string,
): Promise<OwnDelta[]> {
  if (head.state.sealed) return [];
  const breathe = breather();
  const deltas: OwnDelta[] = [];
  for (let own = head.state; epochsLeft(contest, own.board) > 0; await breathe()) {
    const delta = decidePlay(contest, own, head.seq + deltas.length, { type: 'step' }, seat);
    deltas.push(delta);
    own = applyOwn(own, delta);
  }
  return [...deltas, { type: 'sealed' }];
}
