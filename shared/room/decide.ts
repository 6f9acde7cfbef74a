import { endOf } from '../activities/activity.ts';
import { decideOwnMove, decideReturn, decideRun } from '../activities/contest.ts';
import { isRoundCommand, type Contest } from '../activities/models.ts';
import type { OwnDelta, OwnState } from '../activities/own-board.ts';
import { actionOf, isGameCommand, type GameCommand } from '../games/models.ts';
import { Refusal } from '../refusal.ts';
import {
  checkNoActivity,
  decideAddTime,
  decideCancel,
  decideDismiss,
  decideFinish,
  decideRecall,
  decideRoundCommand,
  decideRoundMove,
  decideSpotlight,
  decideStart,
} from './activities.ts';
import { decideHint, decidePlay } from './auto-play.ts';
import { isRewindCommand, type Command, type RoomCommand } from './commands.ts';
import type { Context, Decision } from './context.ts';
import { decideDrive, decidePickDriver } from './driving.ts';
import { decideFreeze } from './freeze.ts';
import { decideStep } from './lesson-steps.ts';
import { authorOf, type Actor } from './roles.ts';
import { decideRunAhead } from './run-ahead.ts';
import { decideReadmit, decideRemove, decideRemoveMany, decideRename } from './seats.ts';
import type { Delta, Move, RoomState } from './state.ts';
import {
  decideClear,
  decideRewind,
  decideUndoableMove,
  PAUSE,
  rewindTarget,
  type PastState,
} from './undo.ts';

function decideGameCommand(room: RoomState, command: GameCommand, actor: Actor, context: Context): Delta[] {
  checkNoActivity(room);
  const isHost = actor.role === 'host';
  const author = authorOf(actor);
  const { melt, budget } = room.settings;
  const move = (): Move =>
    decideUndoableMove(room.board, command, { author, melt, budget: isHost ? null : budget }, context.seq);
  if (isHost || actionOf(room.board, command) !== 'drive') return [move()];
  return decideDrive(room, { seat: author, command }, () => ({ ...move(), driver: author }), context);
}

function decideRoomCommand(room: RoomState, command: RoomCommand, actor: Actor, context: Context): Delta[] {
  switch (command.type) {
    case 'play':
      return [decidePlay(room, command.epochsPerSecond ?? room.settings.epochsPerSecond, context)];
    case 'pause':
      return [PAUSE];
    case 'run-ahead':
      return [decideRunAhead(room, command.epochs)];
    case 'freeze':
      return decideFreeze(room, command.frozen, context.now);
    case 'configure': {
      const { type: _, ...settings } = command;
      return [{ type: 'settings', settings }];
    }
    case 'clear':
      return [decideClear(room, command.seat, context.seq)];
    case 'hint':
      return [decideHint(room, context)];
    case 'pick-driver':
      return decidePickDriver(room, command.seat);
    case 'rename':
      return [decideRename(room, command, actor)];
    case 'remove':
      return [decideRemove(room, command.seat)];
    case 'remove-many':
      return [decideRemoveMany(room, command.which, context)];
    case 'readmit':
      return [decideReadmit(room, command.seat, context)];
    case 'renew':
      return [{ type: 'renewed', link: command.link }];
    case 'extend':
      return [{ type: 'extended', since: context.seq + 1 }];
    case 'start-activity':
      return decideStart(room, command, context);
    case 'finish-activity':
      return decideFinish(room, context);
    case 'cancel-activity':
      return decideCancel(room, context);
    case 'add-time':
      return [decideAddTime(room, command.seconds, context)];
    case 'show-activity':
      return [decideRecall(room, command.activityId, context)];
    case 'go-to-step':
      return decideStep(room, command.step, context);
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
  stateAt: PastState<RoomState>,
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
  stateAt: PastState<OwnState>,
): Promise<Decision<OwnDelta>> {
  if (own.sealed || now >= endOf(contest)) throw noOwnBoard();
  // A retry would count as a command of the attempt. Here it begins a new attempt instead.
  const command: Command = given.type === 'retry' ? { type: 'reset' } : given;
  if (isGameCommand(command)) return { deltas: decideOwnMove(contest, own, seq, command, seat) };
  if (command.type === 'play') return { deltas: [decideRun(contest, own, command.epochsPerSecond)] };
  if (command.type === 'pause') return { deltas: [{ type: 'running', epochsPerSecond: null }] };
  if (!isRewindCommand(command))
    throw new Refusal('bad-command', `"${command.type}" is not a command for your own board.`);
  if (command.type === 'reset' && command.keepObstacles)
    throw new Refusal('bad-command', 'keepObstacles: on your own board, undo a run to keep its obstacles.');
  const to = rewindTarget(command, own.undoTo, 0);
  const past = await stateAt(to);
  return { deltas: [decideReturn(contest, own, to, past, command.type === 'undo' ? past.undoTo : seq)] };
}
