import { endOf } from '../activities/activity.ts';
import { isRound, type Activity } from '../activities/models.ts';
import { roundRules } from '../activities/registry.ts';
import { hasAction, type GameCommand } from '../games/models.ts';
import { hasSolver, nextMove } from '../games/registry.ts';
import { decideFinish, roundContext } from './activities.ts';
import type { Context, Moment } from './context.ts';
import { nextDriver, tally, turnPassesAt } from './driving.ts';
import { CLOCK } from './roles.ts';
import { AHEAD_PIECE, nextPiece } from './run-ahead.ts';
import { runningActivity, type Delta, type RoomState } from './state.ts';
import { decideUndoableMove, PAUSE } from './undo.ts';

/** A room that only the clock has touched for this long comes to rest. */
const REST_AFTER_MS = 2 * 60 * 60 * 1000;

/** The times that the log implies and that viewers have no use for. */
export interface ClockTimes {
  /** When the latest tick of auto-play was due, or when play began. */
  readonly tickAt: number;
  /** When a person last gave a command. */
  readonly personAt: number;
}

/** Something that the clock has to do, and when. */
export interface ClockTask {
  readonly type:
    'tick' | 'run-ahead' | 'round-tick' | 'rest' | 'close-vote' | 'pass-turn' | 'finish-activity';
  readonly at: number;
}

/** The times, after an entry that led from one state to the next. */
export function nextClockTimes(
  times: ClockTimes,
  before: RoomState,
  after: RoomState,
  author: string,
  time: number,
): ClockTimes {
  const isInRound = isRound(runningActivity(before));
  if (author !== CLOCK) {
    const isTicking = (before.settings.playing || before.ahead !== null) && !runningActivity(after);
    return { tickAt: isTicking || isInRound ? times.tickAt : time, personAt: time };
  }
  if (after.board === before.board) return times;
  if (!after.settings.playing) return isInRound || after.ahead ? { ...times, tickAt: time } : times;
  // Counting from when the tick was due keeps the speed exact. A tick that was missed is not made up.
  const interval = 1000 / after.settings.epochsPerSecond;
  const due = times.tickAt + interval;
  return { ...times, tickAt: time - due < interval ? Math.min(due, time) : time };
}

function nextInActivity(
  room: RoomState,
  activity: Activity,
  { tickAt }: ClockTimes,
  { now }: Moment,
): ClockTask | undefined {
  const endsAt = endOf(activity);
  if (room.frozenAt !== null && room.frozenAt < endsAt) return undefined;
  const clock = isRound(activity) && !room.settings.frozen ? roundRules(activity).clock : undefined;
  const next = clock?.next(activity, room.board, tickAt) ?? Infinity;
  if (next === 'finish') return { type: 'finish-activity', at: now };
  if (next < endsAt && now < endsAt) return { type: 'round-tick', at: next };
  return activity.endsAt === null ? undefined : { type: 'finish-activity', at: endsAt };
}

/** The task that is due first. Every server works this out from the log, so no server has to own the room. */
export function nextClockTask(room: RoomState, times: ClockTimes, moment: Moment): ClockTask | undefined {
  const activity = runningActivity(room);
  if (activity) return nextInActivity(room, activity, times, moment);

  const { settings, board, vote } = room;
  const tasks: ClockTask[] = [];
  const isResting = moment.now >= times.personAt + REST_AFTER_MS;
  if (vote) tasks.push({ type: 'close-vote', at: vote.closesAt });
  if (room.ahead) tasks.push({ type: 'run-ahead', at: times.tickAt + AHEAD_PIECE.everyMs });
  if (settings.playing) {
    tasks.push({ type: isResting ? 'rest' : 'tick', at: times.tickAt + 1000 / settings.epochsPerSecond });
  }
  if (settings.driving === 'rotating' && hasAction(board, 'drive') && !settings.frozen) {
    const at = turnPassesAt(room, moment);
    // At rest a turn still passes when its driver has left, or the next to arrive could never drive.
    const isIdle = isResting && room.driver !== null && moment.online.has(room.driver.seat);
    if (at !== undefined && !isIdle) tasks.push({ type: 'pass-turn', at });
  }
  return tasks.sort((a, b) => a.at - b.at)[0];
}

function decideTurn(room: RoomState, command: GameCommand | undefined, { seq }: Context): Delta {
  return command ? decideUndoableMove(room.board, command, { melt: room.settings.melt }, seq) : PAUSE;
}

/** The entries of a task that is due. */
export function decideClockTask(
  room: RoomState,
  task: ClockTask['type'],
  context: Context,
): readonly Delta[] {
  const { board, vote, activity } = room;
  switch (task) {
    case 'tick':
      return [decideTurn(room, hasSolver(board) ? context.slow.nextMove(board) : nextMove(board), context)];
    case 'run-ahead':
      return nextPiece(room);
    case 'round-tick':
      return (
        (isRound(activity) && roundRules(activity).clock?.tick(activity, roundContext(room, context))) || []
      );
    case 'rest':
      return [PAUSE];
    case 'close-vote':
      return [decideTurn(room, vote ? tally(vote)[0]?.command : undefined, context)];
    case 'pass-turn':
      return [{ type: 'driver', driver: nextDriver(room, context) }];
    case 'finish-activity':
      return decideFinish(room, context);
  }
}
