import type { ActivityState } from '../activities/models.ts';
import { actionOf, isGameCommand } from '../games/models.ts';
import { Refusal } from '../refusal.ts';
import type { Command } from './commands.ts';
import type { Actor } from './roles.ts';
import { isOpenTo } from './standings.ts';
import { hasClassList, mayStartRounds, type RoomState } from './state.ts';

function playersMay(room: RoomState, command: Command, { seat }: Actor): boolean {
  const { board, settings, undoable, seats } = room;
  if (isGameCommand(command)) return actionOf(board, command) !== 'advance' || settings.playersStep;
  switch (command.type) {
    case 'play':
    case 'pause':
    case 'reset':
      return settings.playersRun;
    case 'start-activity':
      return mayStartRounds(room, seat) && !command.open;
    case 'finish-activity':
      // Or a round that somebody has started would hold the room until its host is back.
      return mayStartRounds(room, seat) && (command.activityId ?? room.onScreen) === room.onScreen;
    case 'undo':
      if (undoable?.what === 'board') return false;
      return settings.playersRun || (undoable !== null && undoable.isLatest && undoable.by === seat);
    case 'rename':
      // A name on the class list is the teacher's, who gives marks by it.
      return (
        settings.typedNames &&
        (command.seat ?? seat) === seat &&
        seats.some(({ id, hasCard }) => id === seat && !hasCard)
      );
    default:
      return false;
  }
}

/** Refuses the two roles that only watch. */
export function checkWriter({ role }: Actor): void {
  if (role === 'screen' || role === 'watch') throw new Refusal('forbidden', `A ${role} link can only watch.`);
}

/** Refuses a player whom the host has removed, and in a locked room one who has no seat. */
export function checkAdmitted(room: RoomState, { role, seat }: Actor): void {
  if (role === 'play' && seat === null) checkUnlocked(room);
  if (seat !== null && room.seats.some(({ id, removed }) => id === seat && removed)) {
    throw new Refusal('removed', 'The host has removed you from this room.');
  }
}

/** Refuses a newcomer to a locked room. */
export function checkUnlocked(room: RoomState): void {
  if (!room.settings.locked) return;
  const message = hasClassList(room)
    ? 'This room is locked to its class list. Join with the code on your card.'
    : 'The host has locked this room to newcomers.';
  throw new Refusal('locked', message);
}

/** Throws unless this actor may give the room this command now. Whose turn it is to drive is decided later. */
export function authorize(room: RoomState, command: Command, actor: Actor): void {
  checkWriter(actor);
  if (actor.role !== 'host' && !playersMay(room, command, actor))
    throw new Refusal('forbidden', `Only the host may send "${command.type}".`);
  authorizeWork(room, actor);
}

/** Throws unless this actor may change their own work now. That needs no leave from the settings, and open work goes on in a freeze. */
export function authorizeWork(room: RoomState, actor: Actor, activity?: ActivityState): void {
  if (activity && actor.seat !== null && !isOpenTo(activity, room, actor.seat))
    throw new Refusal('no-activity', 'This make-up is for other students.');
  if (actor.role === 'host') return;
  checkAdmitted(room, actor);
  if (room.settings.frozen && !activity?.openWork)
    throw new Refusal('frozen', 'The host has frozen the players.');
}
