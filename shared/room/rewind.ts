import { checkNoActivity } from '../activities/running.ts';
import type { Board } from '../games/models.ts';
import { GAMES } from '../games/registry.ts';
import { Refusal } from '../refusal.ts';
import type { RewindCommand } from './commands.ts';
import type { Delta, RoomState } from './state.ts';

/** The seq whose board a command brings back. */
export function rewindTarget(room: RoomState, command: RewindCommand): number {
  checkNoActivity(room);
  switch (command.type) {
    case 'rewind':
      return command.to;
    case 'reset':
      return 0;
    case 'undo':
      if (room.undoTo === null) throw new Refusal('nothing-to-undo', 'There is no rewind to undo.');
      return room.undoTo;
  }
}

/** A rewind is one more entry. It carries its board, so that a viewer needs no history to follow it. */
export function decideRewind(room: RoomState, command: RewindCommand, past: Board, head: number): Delta {
  const keepsEdits = command.type === 'reset' && command.keepObstacles;
  const edited = keepsEdits ? GAMES[past.game].withEdits?.(past, room.board) : undefined;
  // An undo that comes late takes back what was played since the rewind, so it can be undone in its turn.
  const undoTo = command.type === 'undo' && room.undoTo === head - 1 ? null : head;
  return { type: 'rewound', to: rewindTarget(room, command), board: edited ?? past, undoTo };
}
