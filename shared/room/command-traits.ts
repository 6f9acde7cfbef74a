import type { ShowCommand, WorkCommand } from '../activities/models.ts';
import type { OwnBoardCommand } from '../activities/own-board.ts';
import { ACTIVITIES } from '../activities/registry.ts';
import type { Typed } from '../games/game.ts';
import type { Command, NamesActivity, RewindCommand, RoomCommand } from './commands.ts';

/**
 * How a command is handled, apart from its rules:
 *
 * - `slow`: it may wait for a worker or the store, and its author's later commands wait with it.
 * - `fills`: it changes a board or begins something, and so is refused in a room that is full.
 * - `secret`: it may hold a secret, so the log keeps only its digest.
 * - `activity`: it is about one activity, which it may name by `activityId`.
 * - `own-board`: a player may send it to their own board.
 */
export type CommandTrait = 'slow' | 'fills' | 'secret' | 'activity' | 'own-board';

const OF_ROOM: Readonly<Record<(RoomCommand | RewindCommand)['type'], readonly CommandTrait[]>> = {
  play: ['slow', 'fills', 'own-board'],
  pause: ['own-board'],
  'run-ahead': ['fills'],
  rewind: ['fills', 'own-board'],
  reset: ['fills', 'own-board'],
  undo: ['fills', 'own-board'],
  freeze: [],
  configure: [],
  clear: ['fills'],
  hint: ['slow'],
  'pick-driver': [],
  rename: ['secret'],
  remove: [],
  readmit: [],
  'remove-many': ['slow'],
  'merge-seat': [],
  renew: [],
  extend: [],
  'start-activity': ['slow', 'fills'],
  'finish-activity': ['slow', 'activity'],
  'cancel-activity': ['slow', 'activity'],
  'dismiss-activity': ['activity'],
  'add-time': ['activity'],
  spotlight: ['activity'],
  'show-activity': ['slow'],
  'reopen-activity': ['slow', 'fills'],
  'count-activity': ['slow'],
  'go-to-step': ['slow', 'fills'],
};
const OF_GAME: readonly CommandTrait[] = ['fills', 'own-board'];

const OWN_WORK = Object.values(ACTIVITIES).flatMap(({ own }) => own ?? []);
const WORK_TYPES = new Set(OWN_WORK.flatMap(({ commands = {} }) => Object.keys(commands)));
const SHOW_TYPES = new Set(OWN_WORK.flatMap(({ show }) => Object.keys(show?.commands ?? {})));

const TRAITS = new Map<string, readonly CommandTrait[]>([
  ...Object.entries(OF_ROOM),
  ...Array.from(WORK_TYPES, (type) => [type, ['slow', 'secret', 'activity']] as const),
  ...Array.from(SHOW_TYPES, (type) => [type, ['slow', 'activity']] as const),
]);

/** Whether a command has a trait. */
export function commandHas({ type }: Typed, trait: CommandTrait): boolean {
  return (TRAITS.get(type) ?? OF_GAME).includes(trait);
}

/** Whether a command is one of an activity's own, for a seat's work. */
export function isWorkCommand(
  command: Command,
): command is Exclude<WorkCommand, OwnBoardCommand> & NamesActivity {
  return WORK_TYPES.has(command.type);
}

/** Whether a command is one by which the host shows work on the projector. */
export function isShowCommand(command: Command): command is ShowCommand & NamesActivity {
  return SHOW_TYPES.has(command.type);
}

/** Whether a player may send a command to their own board. */
export function isOwnBoardCommand(command: Command): command is OwnBoardCommand {
  return commandHas(command, 'own-board');
}
