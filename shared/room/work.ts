import type { WorkContext } from '../activities/activity.ts';
import type { ActivityState, Work, WorkEntry } from '../activities/models.ts';
import { rulesOf } from '../activities/registry.ts';
import { endOf } from '../activities/state.ts';
import { Refusal } from '../refusal.ts';
import { commandHas, isOwnBoardCommand, isWorkCommand } from './command-traits.ts';
import type { Command } from './commands.ts';
import type { Actor } from './roles.ts';

/** The refusal for a command that comes when there is no work of its author's own to take it. */
export function noOwnWork(): Refusal {
  return new Refusal(
    'no-activity',
    'You have no board or work of your own for that now: no such activity is open.',
  );
}

/** Whether a command that names an activity is meant for its author's own board there, and not for the room. */
export function isForWork({ kind }: ActivityState, command: Command, { role }: Actor): boolean {
  const { own } = rulesOf(kind);
  if (!own || own.commands || commandHas(command, 'activity')) return false;
  return role !== 'host' || isOwnBoardCommand(command);
}

/** What an authorized command adds to the log of its author's work in an activity. */
export async function decideOnWork(
  activity: ActivityState,
  work: Work,
  command: Command,
  context: WorkContext<Work>,
): Promise<readonly WorkEntry[]> {
  const { own } = rulesOf(activity.kind);
  if (!own || work.sealed || activity.closedAt !== undefined || context.now >= endOf(activity))
    throw noOwnWork();
  const { commands } = own;
  if (isWorkCommand(command) && commands && Object.hasOwn(commands, command.type))
    return own.decide(activity, work, command, context);
  if (commands || isWorkCommand(command)) throw noOwnWork();
  if (isOwnBoardCommand(command)) return own.decide(activity, work, command, context);
  throw new Refusal('bad-command', `"${command.type}" is not a command for your own board.`);
}

/** Carries out one entry of a seat's own log. Entry 0 has no work before it. */
export function applyToWork(
  activity: ActivityState,
  work: Work | undefined,
  entry: WorkEntry,
  isPlayers: boolean,
): Work {
  const { own } = rulesOf(activity.kind);
  if (own && entry.type === 'opened') return entry.work ?? own.begin(activity);
  if (!own || !work || entry.type === 'opened') throw new Error('it does not begin a seat’s work.');
  return entry.type === 'sealed' ? { ...work, sealed: true } : own.apply(activity, work, entry, isPlayers);
}
