import { checkNoActivity } from '../activities/running.ts';
import type { GameCommand } from '../games/models.ts';
import { gameFor, GAMES, isGameCommand } from '../games/registry.ts';
import { Refusal } from '../refusal.ts';
import type { RoomCommand } from './commands.ts';
import { decideDrive } from './driving.ts';
import { authorOf, type Actor } from './roles.ts';
import { seatOf } from './seats.ts';
import type { Delta, RoomState } from './state.ts';

/** What the rules need to know that is not in the room. */
export interface Moment {
  readonly now: number;
  /** The seats that are connected, to any server. */
  readonly online: ReadonlySet<string>;
}

function decideOnBoard(room: RoomState, command: GameCommand, actor: Actor, moment: Moment): Delta[] {
  checkNoActivity(room);
  const game = gameFor(room.board, command);
  const isHost = actor.role === 'host';
  const author = authorOf(actor);
  const { melt, budget } = room.settings;
  const decide = (): Delta =>
    game.decide(room.board, command, { author, melt, budget: isHost ? null : budget });
  if (isHost || game.action(command) !== 'drive') return [decide()];
  return decideDrive(room, { seat: author, command }, decide, moment);
}

function suggestion(room: RoomState): GameCommand {
  checkNoActivity(room);
  const command = GAMES[room.board.game].suggest(room.board);
  if (!command)
    throw new Refusal('no-solution', 'No winning route was found from here. Retry or rewind first.');
  return command;
}

function checkDriven({ board }: RoomState): void {
  if (!GAMES[board.game].isDriven)
    throw new Refusal('wrong-game', `The ${board.game} game has nothing to drive.`);
}

function decideClear(room: RoomState, seat: string | undefined): Delta {
  checkNoActivity(room);
  const delta = GAMES[room.board.game].clear?.(room.board, seat === undefined ? seat : seatOf(room, seat).id);
  if (!delta) throw new Refusal('wrong-game', `The ${room.board.game} game has nothing to clear.`);
  return delta;
}

/** The entries that an authorized command adds to the log. Throws a `Refusal` when the rules say no. */
export function decide(
  room: RoomState,
  command: GameCommand | RoomCommand,
  actor: Actor,
  moment: Moment,
): Delta[] {
  if (isGameCommand(command)) return decideOnBoard(room, command, actor, moment);
  switch (command.type) {
    case 'play': {
      suggestion(room);
      const epochsPerSecond = command.epochsPerSecond ?? room.settings.epochsPerSecond;
      return [{ type: 'settings', settings: { playing: true, epochsPerSecond } }];
    }
    case 'pause':
      return [{ type: 'settings', settings: { playing: false } }];
    case 'freeze':
      return [{ type: 'settings', settings: { frozen: command.frozen } }];
    case 'configure': {
      const { type: _, ...settings } = command;
      return [{ type: 'settings', settings }];
    }
    case 'clear':
      return [decideClear(room, command.seat)];
    case 'hint':
      checkDriven(room);
      return [{ type: 'hint', command: suggestion(room) }];
    case 'pick-driver': {
      checkDriven(room);
      const seat = seatOf(room, command.seat);
      if (seat.removed)
        throw new Refusal('no-such-seat', `${seat.alias} has been removed. Readmit them first.`);
      return [
        { type: 'settings', settings: { driving: 'picked' } },
        { type: 'driver', driver: { seat: seat.id, stint: null } },
      ];
    }
    case 'rename':
      return [{ type: 'renamed', seat: seatOf(room, command.seat ?? actor.seat).id }];
    case 'remove':
      return [{ type: 'removed', seat: seatOf(room, command.seat).id }];
    case 'readmit':
      return [{ type: 'readmitted', seat: seatOf(room, command.seat).id }];
    case 'renew':
      return [{ type: 'renewed', link: command.link }];
  }
}
