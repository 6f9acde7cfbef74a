import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import type { Connection } from '../../client/sdk/connection.ts';
import { printable } from '../../shared/printable.ts';
import { messageOf, Refusal } from '../../shared/refusal.ts';
import type { Contest } from './bot-contest.ts';
import { BotFault } from './bot-fault.ts';
import { ownBoardContest } from './bot-own-board.ts';
import type { BotProcess } from './bot-process.ts';
import { sharedBoardContest } from './bot-shared-board.ts';
import { integer } from './options.ts';

const LOOK_EVERY_MS = 100;

interface BotFlags {
  readonly name?: string;
  readonly token?: string;
  readonly timeout: number;
}

/** Lets a newly started program play one activity, ends it, and says how it did. */
async function compete(
  connection: Connection,
  contest: Contest,
  program: BotProcess,
  seconds: number,
  stopped: AbortSignal,
): Promise<void> {
  const { kind } = contest;
  const ended = new AbortController();
  const signal = AbortSignal.any([stopped, ended.signal]);
  const stopWatching = connection.updated.listen(() => contest.isOn() || ended.abort());
  console.log(`The ${kind} has begun.`);
  try {
    console.log(await contest.play((state) => program.ask(JSON.stringify(state), seconds, signal), signal));
  } catch (error) {
    if (error instanceof BotFault) console.error(`The program ${error.message}`);
    else if (!signal.aborted && !(error instanceof Refusal)) throw error;
    else if (contest.isOn() && !signal.aborted)
      console.error(`The ${kind} takes no more: ${printable(messageOf(error))}`);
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
  const { BotProcess } = await import('./bot-process.ts');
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
    for (let played: string | undefined; !stopping.signal.aborted; await sleep(LOOK_EVERY_MS)) {
      const contest = ownBoardContest(connection) ?? sharedBoardContest(connection);
      if (!contest || contest.activityId === played) continue;
      played = contest.activityId;
      await compete(connection, contest, BotProcess.start(command), timeout, stopping.signal);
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
