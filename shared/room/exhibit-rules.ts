import { rulesOf } from '../activities/registry.ts';
import { Refusal } from '../refusal.ts';
import type { Command } from './commands.ts';
import type { Actor } from './roles.ts';
import type { Delta, RoomState } from './state.ts';

/** Refuses what an exhibit would forget, or has forgotten. */
export function checkNotExhibit({ exhibit }: RoomState, what: string): void {
  if (exhibit)
    throw new Refusal(
      'bad-request',
      `An exhibit runs its own programme and forgets its past, so it has no ${what}. Use another room.`,
    );
}

/** Refuses the commands that an exhibit does not take, even from its host. */
export function checkFitsExhibit(room: RoomState, command: Command): void {
  if (command.type === 'rewind' || command.type === 'undo') checkNotExhibit(room, 'way back');
  if (command.type === 'start-activity' && rulesOf(command.activity).own)
    checkNotExhibit(room, 'marked work');
}

/** The entry that counts a visitor who plays among those for whom the next round is. */
export function decidePlaying({ exhibit }: RoomState, { seat }: Actor): Delta[] {
  return exhibit && seat !== null && !exhibit.players.includes(seat) ? [{ type: 'playing', seat }] : [];
}
