import type { WorkContext } from '../activities/activity.ts';
import type { ActivityState, Work, WorkEntry } from '../activities/models.ts';
import { rulesOf } from '../activities/registry.ts';
import { endOf } from '../activities/state.ts';
import { Refusal } from '../refusal.ts';
import { commandHas, isOwnBoardCommand, isWorkCommand } from './command-traits.ts';
import type { Command } from './commands.ts';
import type { Actor } from './roles.ts';
import { lineByWork } from './standings.ts';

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

/** Whether a seat's work has been sealed since its activity was last opened. */
export function isSealed({ makeUp }: ActivityState, work: Work): boolean {
  return work.sealed && (work.makeUp ?? 0) >= (makeUp?.since ?? 0);
}

/** The entry that seals a seat's work. */
export function sealOf({ makeUp }: ActivityState): WorkEntry {
  return { type: 'sealed', ...(makeUp && { makeUp: makeUp.since }) };
}

/** A seat's new entries, with one that calls its work late if they earn or change its mark after it was due. */
export function withLateness(
  activity: ActivityState,
  work: Work,
  entries: readonly WorkEntry[],
  { seat, board, now }: WorkContext<Work>,
): readonly WorkEntry[] {
  if (work.isLate || now <= (activity.openWork?.due ?? Infinity)) return entries;
  const changed = entries.reduce((before, entry) => applyToWork(activity, before, entry, true), work);
  const [before, after] = [
    lineByWork(activity, board, seat, work),
    lineByWork(activity, board, seat, changed),
  ];
  return before.mark === after.mark && before.tookPart === after.tookPart
    ? entries
    : [...entries, { type: 'late' }];
}

/** What an authorized command adds to the log of its author's work in an activity. */
export async function decideOnWork(
  activity: ActivityState,
  work: Work,
  command: Command,
  context: WorkContext<Work>,
): Promise<readonly WorkEntry[]> {
  if (isSealed(activity, work) || activity.closedAt !== undefined || context.now >= endOf(activity))
    throw noOwnWork();
  const makeUp = activity.makeUp?.since;
  const opening: WorkEntry[] = makeUp && work.madeUp !== makeUp ? [{ type: 'reopened', makeUp }] : [];
  const entries = await decideByRules(activity, work, command, {
    ...context,
    seq: context.seq + opening.length,
  });
  return [...opening, ...withLateness(activity, work, entries, context)];
}

async function decideByRules(
  activity: ActivityState,
  work: Work,
  command: Command,
  context: WorkContext<Work>,
): Promise<readonly WorkEntry[]> {
  const { own } = rulesOf(activity.kind);
  if (!own) throw noOwnWork();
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
  switch (entry.type) {
    case 'sealed':
      return { ...work, sealed: true, ...('makeUp' in entry && { makeUp: entry.makeUp }) };
    case 'reopened':
      return { ...work, sealed: false, makeUp: entry.makeUp, madeUp: entry.makeUp };
    case 'late':
      return { ...work, isLate: true };
    default:
      return own.apply(activity, work, entry, isPlayers);
  }
}
