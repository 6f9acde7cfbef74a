import { gameFor, isGameCommand } from '../games/registry.ts';
import { Refusal } from '../refusal.ts';
import type { Command } from './commands.ts';
import type { Actor } from './roles.ts';
import type { RoomState } from './state.ts';

function playersMay({ board, settings }: RoomState, command: Command, { seat }: Actor): boolean {
  if (isGameCommand(command))
    return gameFor(board, command).action(command) !== 'advance' || settings.playersStep;
  switch (command.type) {
    case 'play':
    case 'pause':
    case 'reset':
    case 'undo':
      return settings.playersRun;
    case 'rename':
      return settings.typedNames && seat !== null && (command.seat ?? seat) === seat;
    case 'guess':
      return seat !== null;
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
  if (room.settings.locked) throw new Refusal('locked', 'The host has locked this room to newcomers.');
}

/** Refuses a player who may change nothing at present, on the shared board or on their own. */
export function checkUnhindered(room: RoomState, actor: Actor): void {
  checkAdmitted(room, actor);
  if (room.settings.frozen) throw new Refusal('frozen', 'The host has frozen the players.');
}

/** Throws unless this actor may give this command now. Whose turn it is to drive is decided later. */
export function authorize(room: RoomState, command: Command, actor: Actor): void {
  checkWriter(actor);
  if (actor.role === 'host') return;
  if (!playersMay(room, command, actor))
    throw new Refusal('forbidden', `Only the host may send "${command.type}".`);
  checkUnhindered(room, actor);
}
