import { hasAction, modelOf, type Board, type GameCommand } from '../../shared/games/models.ts';
import { messageOf, Refusal, type ErrorCode } from '../../shared/refusal.ts';
import type { Command as RoomCommand } from '../../shared/room/commands.ts';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import type { Connection } from '../../client/sdk/connection.ts';
import type { OwnBoard } from '../../client/sdk/own-board.ts';
import { gameOf } from '../../shared/games/registry.ts';
import { excerpt } from '../../shared/scenario/problems.ts';
import { printable } from '../../shared/printable.ts';
import { BotFault, BotProcess } from './bot-process.ts';
import { integer } from './options.ts';
import { outcomeOf } from './terminal.ts';

/** After these refusals nothing was applied, and the same key will be taken a little later. */
const WORTH_WAITING: readonly ErrorCode[] = ['rate-limited', 'frozen', 'offline', 'unavailable', 'expired'];
const WAIT_MS = 100;
const MOST_FUTILE_LINES = 20;

interface BotFlags {
  readonly name?: string;
  readonly token?: string;
  readonly timeout: number;
}

/** The keys of a line, each with its command. */
function readKeys(line: string, board: Board): [string, GameCommand][] {
  const known = new Map([...gameOf(board).terminal.keys].filter(([, { type }]) => type !== 'retry'));
  const nonsense = new BotFault(
    `printed "${printable(excerpt(line))}", where a line of the keys ${[...known.keys()].join(' ')} is expected. ` +
      'Print anything else to standard error.',
  );
  const keys = line.toLowerCase().match(/[^\s,\ufeff]/gu);
  if (!keys) throw nonsense;
  return keys.map((key) => {
    const command = known.get(key);
    if (!command) throw nonsense;
    return [key, command];
  });
}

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
  program: BotProcess,
  seconds: number,
  signal: AbortSignal,
): Promise<void> {
  const isOver = (): boolean => modelOf(board.state).ending(board.state) !== undefined;
  for (let futile = 0; !isOver();) {
    const { seq } = board;
    for (const [key, command] of readKeys(
      await program.ask(JSON.stringify(board.state), seconds, signal),
      board.state,
    )) {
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

/** Starts the program afresh for one activity, and says how it did. */
async function compete(
  connection: Connection,
  board: OwnBoard,
  command: readonly string[],
  seconds: number,
  stopped: AbortSignal,
): Promise<void> {
  const { kind } = board.activity;
  const ended = new AbortController();
  const signal = AbortSignal.any([stopped, ended.signal]);
  const stopWatching = connection.updated.listen(() => connection.ownBoard !== board && ended.abort());
  const program = BotProcess.start(command);
  console.log(`A ${kind} has begun.`);
  try {
    // A seat that comes back has its board as it left it, and the program expects a new one.
    if (board.own.commands > 0) await press(board, { type: 'reset' }, signal);
    // This begins an attempt, so that a program which fails before its first move has still taken part.
    await press(board, { type: 'pause' }, signal);
    await playBoard(board, program, seconds, signal);
    console.log([...outcomeOf(board.state), `Commands: ${board.own.commands}`].join(' '));
  } catch (error) {
    if (error instanceof BotFault) console.error(`The program ${error.message}`);
    else if (!signal.aborted && !(error instanceof Refusal)) throw error;
    else if (!stopped.aborted) console.log(`The ${kind} ended before the program had finished.`);
  } finally {
    stopWatching();
    await program.stop();
  }
}

async function takeName(connection: Connection, name: string | undefined): Promise<string> {
  if (name !== undefined)
    await connection.send({ type: 'rename', name }).catch((error: unknown) => {
      const isForbidden = error instanceof Refusal && error.code === 'forbidden';
      const cause = isForbidden
        ? 'The host has to turn on "Let players type their own names" in the settings.'
        : messageOf(error);
      console.error(`Warning: the name was not taken. ${printable(cause)}`);
    });
  const { access, room, seat } = connection;
  return printable(access.names[seat ?? ''] ?? room.seats.find(({ id }) => id === seat)?.alias ?? '');
}

async function bot(
  link: string,
  command: readonly string[],
  { name, token, timeout }: BotFlags,
): Promise<void> {
  await BotProcess.check(command);
  const connection = await (await import('../../client/sdk/enter.ts')).enter(link, { token });
  const stopping = new AbortController();
  const stop = (): void => {
    stopping.abort();
    connection.close();
  };
  process.on('SIGINT', stop).on('SIGTERM', stop).on('SIGHUP', stop);
  connection.onStatus(() => connection.status === 'closed' && stopping.abort());
  try {
    if (connection.seat === null) throw new Error("This link gives no seat. Use the players' link.");
    const seated = `Seated as ${await takeName(connection, name)}.`;
    console.log(
      connection.token ? `${seated} To come back to this seat, add --token ${connection.token}` : seated,
    );
    for (let played: OwnBoard | undefined; !stopping.signal.aborted;) {
      const board = connection.ownBoard;
      if (board && board !== played && hasAction(board.state, 'drive'))
        await compete(connection, (played = board), command, timeout, stopping.signal);
      else await sleep(WAIT_MS);
    }
    if (connection.error) throw connection.error;
  } finally {
    connection.close();
  }
}

/** Our own flags, which end at the first word that is none. */
function withFlags(command: Command): Command {
  return command
    .passThroughOptions()
    .option('--name <name>', 'the name of the seat, if the host lets players choose theirs')
    .option('--token <token>', 'come back to a seat')
    .option(
      '--timeout <seconds>',
      'how long the program may take over one line, and six times that over its first',
      integer(1, 3600),
      10,
    );
}

/** `gridroom bot`. Its flags may stand before or after the link, and those after the program are the program's. */
export function botCommand(): Command {
  const [PROGRAM, ABOUT] = ['<command...>', 'the program and its arguments'];
  return withFlags(new Command('bot'))
    .description(
      'hold a seat, and let a program in any language drive its robot: a line of JSON in, a line of keys out',
    )
    .usage('<link> [options] [--] <command...>')
    .argument('<link>', "the players' link; put it in quotes")
    .argument(PROGRAM, ABOUT)
    .action(async (link: string, rest: string[], flags: BotFlags) => {
      const afterLink = withFlags(new Command()).argument(PROGRAM, ABOUT);
      for (const [name, value] of Object.entries(flags)) afterLink.setOptionValue(name, value);
      afterLink.action((command: string[], all: BotFlags) => bot(link, command, all));
      await afterLink.parseAsync(rest, { from: 'user' });
    });
}
