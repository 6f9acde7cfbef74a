import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from '../../client/sdk/connection.ts';
import type { OwnBoard } from '../../client/sdk/own-board.ts';
import { hasAction, modelOf } from '../../shared/games/models.ts';
import { printable } from '../../shared/printable.ts';
import { Refusal, type ErrorCode } from '../../shared/refusal.ts';
import type { Command as RoomCommand } from '../../shared/room/commands.ts';
import { readKeys, type Contest } from './bot-contest.ts';
import { BotFault } from './bot-fault.ts';
import { outcomeOf } from './terminal.ts';

/** After these refusals nothing was applied, and the same key will be taken a little later. */
const WORTH_WAITING: readonly ErrorCode[] = ['rate-limited', 'frozen', 'offline', 'unavailable', 'expired'];
const WAIT_MS = 100;
const MOST_FUTILE_LINES = 20;

/** Sends one command, and gives its refusal if it gets one. */
async function press(
  board: OwnBoard,
  command: RoomCommand,
  signal: AbortSignal,
): Promise<Refusal | undefined> {
  for (;;) {
    try {
      await board.send(command);
      return undefined;
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof Refusal) || error.code === 'no-activity') throw error;
      if (!WORTH_WAITING.includes(error.code)) return error;
      await sleep(WAIT_MS, undefined, { signal });
    }
  }
}

/** Has the program play a board until that is won or lost. */
async function playBoard(
  board: OwnBoard,
  ask: (state: object) => Promise<string>,
  signal: AbortSignal,
): Promise<void> {
  const isOver = (): boolean => modelOf(board.state).ending(board.state) !== undefined;
  for (let futile = 0; !isOver();) {
    const { seq } = board;
    for (const [key, command] of readKeys(await ask(board.state), board.state)) {
      const refusal = await press(board, command, signal);
      if (refusal)
        console.error(`The key ${key} was refused: ${printable(refusal.message)} (${refusal.code})`);
      // After a timeout, only the next state can tell the program where it stands.
      if (isOver() || refusal?.code === 'timeout') break;
    }
    futile = board.seq === seq ? futile + 1 : 0;
    if (futile === MOST_FUTILE_LINES)
      throw new BotFault(`printed ${futile} lines in a row of which every key was refused.`);
  }
}

/** The activity on the projector, if it gives this seat a board of its own to drive on. */
export function ownBoardContest(connection: Connection): Contest | undefined {
  const board = connection.ownBoard;
  if (!board || !hasAction(board.state, 'drive')) return undefined;
  return {
    activityId: board.activity.id,
    kind: board.activity.kind,
    isOn: () => connection.ownBoard === board,
    async play(ask, signal) {
      // A seat that comes back has its board as it left it, and the program expects a new one.
      if (board.own.commands > 0) await press(board, { type: 'reset' }, signal);
      // This begins an attempt, so that a program which fails before its first move has still taken part.
      await press(board, { type: 'pause' }, signal);
      await playBoard(board, ask, signal);
      return [...outcomeOf(board.state), `Commands: ${board.own.commands}`].join(' ');
    },
  };
}
