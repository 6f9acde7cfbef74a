import { decideOwnMove, decideReturn, decideRun } from '../activities/contest.ts';
import { isRoundCommand, type Contest } from '../activities/models.ts';
import type { OwnDelta, OwnState } from '../activities/own-board.ts';
import { actionOf, isGameCommand, type GameCommand } from '../games/models.ts';
import { decideMove, GAMES, hasSolver } from '../games/registry.ts';
import { Refusal } from '../refusal.ts';
import {
  checkNoActivity,
  decideDismiss,
  decideFinish,
  decideRoundCommand,
  decideRoundMove,
  decideSpotlight,
  decideStart,
} from './activities.ts';
import { isRewindCommand, type Command, type RewindCommand, type RoomCommand } from './commands.ts';
import type { Context, Decision, Moment } from './context.ts';
import { decideDrive, decidePickDriver } from './driving.ts';
import { authorOf, type Actor } from './roles.ts';
import { decideReadmit, decideRemoveMany, seatOf } from './seats.ts';
import type { Delta, RoomState } from './state.ts';

/** The state of a log after one of its earlier entries. */
type StateAt<State> = (seq: number) => Promise<State>;

function decideGameCommand(room: RoomState, command: GameCommand, actor: Actor, moment: Moment): Delta[] {
  checkNoActivity(room);
  const isHost = actor.role === 'host';
  const author = authorOf(actor);
  const { melt, budget } = room.settings;
  const move = (): Delta => decideMove(room.board, command, { author, melt, budget: isHost ? null : budget });
  if (isHost || actionOf(room.board, command) !== 'drive') return [move()];
  return decideDrive(room, { seat: author, command }, move, moment);
}

function noSolution(): Refusal {
  return new Refusal('no-solution', 'No winning route was found from here. Retry or rewind first.');
}

function decidePlay(room: RoomState, epochsPerSecond: number, { slow }: Context): Delta {
  checkNoActivity(room);
  if (hasSolver(room.board) && !slow.canAutoPlay(room.board)) throw noSolution();
  return { type: 'settings', settings: { playing: true, epochsPerSecond } };
}

function decideHint(room: RoomState, { slow }: Context): Delta {
  if (!hasSolver(room.board)) throw new Refusal('wrong-game', `The ${room.board.game} game has no hints.`);
  checkNoActivity(room);
  const command = slow.nextMove(room.board);
  if (!command) throw noSolution();
  return { type: 'hint', command };
}

function decideClear(room: RoomState, seat: string | undefined): Delta {
  checkNoActivity(room);
  const delta = GAMES[room.board.game].clear?.(room.board, seat === undefined ? seat : seatOf(room, seat).id);
  if (!delta) throw new Refusal('wrong-game', `The ${room.board.game} game has nothing to clear.`);
  return delta;
}

/** The seq whose board a command brings back. */
function rewindTarget(command: RewindCommand, undoTo: number | null): number {
  if (command.type === 'rewind') return command.to;
  if (command.type === 'reset') return 0;
  if (undoTo === null) throw new Refusal('nothing-to-undo', 'There is nothing to undo.');
  return undoTo;
}

/** A rewind is one more entry. It carries its board, so that a viewer needs no history to follow it. */
async function decideRewind(
  room: RoomState,
  command: RewindCommand,
  head: number,
  stateAt: StateAt<RoomState>,
): Promise<Delta> {
  checkNoActivity(room);
  const to = rewindTarget(command, room.undoTo);
  const { board: past } = await stateAt(to);
  const keepsEdits = command.type === 'reset' && command.keepObstacles;
  const edited = keepsEdits ? GAMES[past.game].withEdits?.(past, room.board) : undefined;
  // An undo that comes late takes back what was played since the rewind, so it can be undone in its turn.
  const undoTo = command.type === 'undo' && room.undoTo === head - 1 ? null : head;
  return { type: 'rewound', to, board: edited ?? past, undoTo };
}

function decideRoomCommand(room: RoomState, command: RoomCommand, actor: Actor, context: Context): Delta[] {
  switch (command.type) {
    case 'play':
      return [decidePlay(room, command.epochsPerSecond ?? room.settings.epochsPerSecond, context)];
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
      return [decideHint(room, context)];
    case 'pick-driver':
      return decidePickDriver(room, command.seat);
    case 'rename':
      return [{ type: 'renamed', seat: seatOf(room, command.seat ?? actor.seat).id }];
    case 'remove':
      return [{ type: 'removed', seat: seatOf(room, command.seat).id }];
    case 'remove-many':
      return [decideRemoveMany(room, command.which, context)];
    case 'readmit':
      return [decideReadmit(room, command.seat, context)];
    case 'renew':
      return [{ type: 'renewed', link: command.link }];
    case 'start-activity':
      return [decideStart(room, command, context)];
    case 'finish-activity':
      return decideFinish(room, context);
    case 'dismiss-activity':
      return [decideDismiss(room)];
    case 'spotlight':
      return [decideSpotlight(room, command.seat, command.replay ?? false)];
  }
}

/** What an authorized command adds to the room's log. Throws a `Refusal` when the rules say no. */
export async function decide(
  room: RoomState,
  command: Command,
  actor: Actor,
  context: Context,
  stateAt: StateAt<RoomState>,
): Promise<Decision<Delta>> {
  if (isRoundCommand(command)) return decideRoundCommand(room, command, actor, context);
  if (isGameCommand(command)) {
    const inRound = decideRoundMove(room, command, actor, context);
    return inRound ?? { deltas: decideGameCommand(room, command, actor, context) };
  }
  if (isRewindCommand(command)) return { deltas: [await decideRewind(room, command, context.seq, stateAt)] };
  return { deltas: decideRoomCommand(room, command, actor, context) };
}

/** The refusal for a command that comes when there is no own board to take it. */
export function noOwnBoard(): Refusal {
  return new Refusal('no-activity', 'You have no board of your own now: no such activity is running.');
}

/** What an authorized command adds to the log of a player's own board. */
export async function decideOnOwnBoard(
  contest: Contest,
  own: OwnState,
  given: Command,
  seat: string,
  { now, seq }: Context,
  stateAt: StateAt<OwnState>,
): Promise<Decision<OwnDelta>> {
  if (own.sealed || now >= contest.endsAt) throw noOwnBoard();
  // A retry would count as a command of the attempt. Here it begins a new attempt instead.
  const command: Command = given.type === 'retry' ? { type: 'reset' } : given;
  if (isGameCommand(command)) return { deltas: decideOwnMove(contest, own, seq, command, seat) };
  if (command.type === 'play') return { deltas: [decideRun(contest, own, command.epochsPerSecond)] };
  if (command.type === 'pause') return { deltas: [{ type: 'running', epochsPerSecond: null }] };
  if (!isRewindCommand(command))
    throw new Refusal('bad-command', `"${command.type}" is not a command for your own board.`);
  if (command.type === 'reset' && command.keepObstacles)
    throw new Refusal('bad-command', 'keepObstacles: on your own board, undo a run to keep its obstacles.');
  const to = rewindTarget(command, own.undoTo);
  const past = await stateAt(to);
  return { deltas: [decideReturn(contest, to, past, command.type === 'undo' ? past.undoTo : seq)] };
}
