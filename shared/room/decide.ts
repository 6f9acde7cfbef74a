import { actionOf, isGameCommand, type GameCommand } from '../games/models.ts';
import {
  checkNoActivity,
  decideAddTime,
  decideCancel,
  decideCount,
  decideDismiss,
  decideFinish,
  decideRecall,
  decideSharedMove,
  decideShow,
  decideSpotlight,
  decideStart,
  openActivity,
} from './activities.ts';
import { decideHint, decidePlay } from './auto-play.ts';
import { isShowCommand, isWorkCommand } from './command-traits.ts';
import { isRewindCommand, type Command, type RoomCommand } from './commands.ts';
import type { Context } from './context.ts';
import { decideDrive, decidePickDriver } from './driving.ts';
import { checkFitsExhibit, decidePlaying } from './exhibit-rules.ts';
import { decideHostsFreeze } from './freeze.ts';
import { decideStep } from './lesson-steps.ts';
import { decideReopen } from './make-up.ts';
import { authorOf, type Actor } from './roles.ts';
import { decideRunAhead } from './run-ahead.ts';
import { decideMerge, decideReadmit, decideRemove, decideRemoveMany, decideRename } from './seats.ts';
import type { Delta, Move, RoomState } from './state.ts';
import { decideClear, decideRewind, decideUndoableMove, PAUSE, type PastState } from './undo.ts';
import { noOwnWork } from './work.ts';

function decideGameCommand(room: RoomState, command: GameCommand, actor: Actor, context: Context): Delta[] {
  checkNoActivity(room);
  const isHost = actor.role === 'host';
  const author = authorOf(actor);
  const { melt, budget } = room.settings;
  const limits = isHost ? {} : { budget, ownEditsOnly: !!room.exhibit };
  const move = (): Move => decideUndoableMove(room.board, command, { author, melt, ...limits }, context.seq);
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
      return decideHostsFreeze(room, command.frozen, context);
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
    case 'merge-seat':
      return decideMerge(room, command.seat, command.into);
    case 'renew':
      return [{ type: 'renewed', link: command.link }];
    case 'extend':
      return [{ type: 'extended', since: context.seq + 1 }];
    case 'start-activity':
      return decideStart(room, command, context);
    case 'finish-activity':
      return decideFinish(room, openActivity(room, command.activityId), context);
    case 'cancel-activity':
      return decideCancel(openActivity(room, command.activityId), context);
    case 'add-time':
      return [decideAddTime(room, openActivity(room, command.activityId), command.seconds, context.now)];
    case 'show-activity':
      return [decideRecall(room, command.activityId, context)];
    case 'reopen-activity':
      return [decideReopen(room, command, context)];
    case 'count-activity':
      return decideCount(command.activityId, command.counts, context);
    case 'go-to-step':
      return decideStep(room, command, context);
    case 'dismiss-activity':
      return decideDismiss(room, command.activityId);
    case 'spotlight':
      return [decideSpotlight(room, command)];
  }
}

/** What an authorized command adds to the room's log. Throws a `Refusal` when the rules say no. */
export async function decide(
  room: RoomState,
  command: Command,
  actor: Actor,
  context: Context,
  stateAt: PastState<RoomState>,
): Promise<readonly Delta[]> {
  if (isWorkCommand(command)) throw noOwnWork();
  if (isShowCommand(command)) return [decideShow(room, command, context)];
  checkFitsExhibit(room, command);
  if (isGameCommand(command)) {
    const moves =
      decideSharedMove(room, command, actor.seat, context) ??
      decideGameCommand(room, command, actor, context);
    return [...moves, ...decidePlaying(room, actor)];
  }
  if (isRewindCommand(command)) return [await decideRewind(room, command, context.seq, stateAt)];
  return decideRoomCommand(room, command, actor, context);
}
