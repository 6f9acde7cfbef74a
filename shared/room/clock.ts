import type { ActivityState } from '../activities/models.ts';
import { endsByItself, rulesOf } from '../activities/registry.ts';
import { endOf } from '../activities/state.ts';
import { hasAction, type GameCommand } from '../games/models.ts';
import { hasSolver, nextMove } from '../games/registry.ts';
import { without } from '../without.ts';
import { decideFinish, decideSharedTick, openActivity } from './activities.ts';
import type { Context, Moment } from './context.ts';
import { nextDriver, tally, turnPassesAt } from './driving.ts';
import { decideExhibitTask, exhibitTasks, hasSpentBoard, type ExhibitTask } from './exhibit.ts';
import { decideStep } from './lesson-steps.ts';
import { CLOCK } from './roles.ts';
import { AHEAD_PIECE, nextPiece } from './run-ahead.ts';
import { isHeld, openActivities, runningActivity, stepAfter, type Delta, type RoomState } from './state.ts';
import { decideUndoableMove, PAUSE } from './undo.ts';

/** A room that only the clock has touched for this long comes to rest, unless it is meant to run itself. */
const REST_AFTER_MS = 2 * 60 * 60 * 1000;

/** Whoever closed an activity finishes it. If that has not happened after this long, they have crashed. */
const FINISH_WITHIN_MS = 3000;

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
    | 'tick'
    | 'run-ahead'
    | 'shared-tick'
    | 'rest'
    | 'close-vote'
    | 'pass-turn'
    | 'finish-activity'
    | 'time-step'
    | 'next-step'
    | 'step-refused'
    | ExhibitTask;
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
  if (author !== CLOCK) {
    const isTicking = (before.settings.playing || before.ahead !== null) && !runningActivity(after);
    return { tickAt: isTicking ? times.tickAt : time, personAt: time };
  }
  // Play that the clock has begun counts from then, like that which a person has.
  if (!before.settings.playing && after.settings.playing) return { ...times, tickAt: time };
  if (after.board === before.board) return times;
  if (!after.settings.playing) return after.ahead ? { ...times, tickAt: time } : times;
  // Counting from when the tick was due keeps the speed exact. A tick that was missed is not made up.
  const interval = 1000 / after.settings.epochsPerSecond;
  const due = times.tickAt + interval;
  return { ...times, tickAt: time - due < interval ? Math.min(due, time) : time };
}

/** Whether an activity's clock would go on for ever. */
export function isEndless(activity: ActivityState | undefined): boolean {
  return activity?.endsAt === null && !endsByItself(activity.kind);
}

function nextInActivity(
  room: RoomState,
  activity: ActivityState,
  { personAt }: ClockTimes,
  { now }: Moment,
): ClockTask | undefined {
  const endsAt = endOf(activity);
  if (activity.closedAt !== undefined || (room.frozenAt !== null && room.frozenAt < endsAt)) return undefined;
  const shared = room.settings.frozen ? undefined : rulesOf(activity.kind).shared;
  const next = shared?.dueAt(activity, room.board) ?? Infinity;
  const isForgotten =
    shared && isEndless(activity) && now >= Math.max(personAt, activity.beganAt) + REST_AFTER_MS;
  if (next === 'finish' || isForgotten) return { type: 'finish-activity', at: now };
  if (next < endsAt && now < endsAt) return { type: 'shared-tick', at: next };
  return activity.endsAt === null ? undefined : { type: 'finish-activity', at: endsAt };
}

/** The task that is due first. Every server works this out from the log, so no server has to own the room. */
export function nextClockTask(room: RoomState, times: ClockTimes, moment: Moment): ClockTask | undefined {
  const running = runningActivity(room);
  if (running) return nextInActivity(room, running, times, moment);
  const goingOn = isHeld(room)
    ? []
    : room.exhibit
      ? exhibitTasks(room, times.tickAt, moment)
      : tasksOfLesson(room);
  return [...goingOn, ...tasksOfBoard(room, times, moment)].sort((a, b) => a.at - b.at)[0];
}

/** When to take over the ending of an activity that has closed and not finished, if there is one. */
export function nextTakeOver(room: RoomState): number | undefined {
  const closings = openActivities(room).flatMap(({ closedAt }) => closedAt ?? []);
  return closings.length > 0 ? Math.min(...closings) + FINISH_WITHIN_MS : undefined;
}

/** A step's time begins once no activity runs, however that has ended. */
function tasksOfLesson({ lesson, nextAt }: RoomState): ClockTask[] {
  if (lesson?.after === undefined || stepAfter(lesson) === undefined) return [];
  return [nextAt === undefined ? { type: 'time-step', at: 0 } : { type: 'next-step', at: nextAt }];
}

function tasksOfBoard(room: RoomState, times: ClockTimes, moment: Moment): ClockTask[] {
  const { settings, board, vote } = room;
  const tasks: ClockTask[] = [];
  const runsItself = room.exhibit || (!isHeld(room) && tasksOfLesson(room).length > 0);
  const isResting = !runsItself && moment.now >= times.personAt + REST_AFTER_MS;
  if (vote) tasks.push({ type: 'close-vote', at: vote.closesAt });
  if (room.ahead) tasks.push({ type: 'run-ahead', at: times.tickAt + AHEAD_PIECE.everyMs });
  if (settings.playing && !hasSpentBoard(room)) {
    tasks.push({ type: isResting ? 'rest' : 'tick', at: times.tickAt + 1000 / settings.epochsPerSecond });
  }
  if (settings.driving === 'rotating' && hasAction(board, 'drive') && !settings.frozen) {
    const at = turnPassesAt(room, moment);
    // At rest a turn still passes when its driver has left, or the next to arrive could never drive.
    const isIdle = isResting && room.driver !== null && moment.online.has(room.driver.seat);
    if (at !== undefined && !isIdle) tasks.push({ type: 'pass-turn', at });
  }
  return tasks;
}

function decideTurn(room: RoomState, command: GameCommand | undefined, { seq }: Context): Delta {
  return command ? decideUndoableMove(room.board, command, { melt: room.settings.melt }, seq) : PAUSE;
}

/** The entries of a task that is due. */
export function decideClockTask(
  room: RoomState,
  task: Pick<ClockTask, 'type'>,
  context: Context,
): readonly Delta[] {
  const { board, vote, lesson } = room;
  switch (task.type) {
    case 'tick':
      return [
        decideTurn(room, hasSolver(board) ? context.slow.compute(nextMove, board) : nextMove(board), context),
      ];
    case 'run-ahead':
      return nextPiece(room);
    case 'shared-tick':
      return decideSharedTick(room, openActivity(room, undefined), context);
    case 'rest':
      return [PAUSE];
    case 'close-vote':
      return [decideTurn(room, vote ? tally(vote)[0]?.command : undefined, context)];
    case 'pass-turn':
      return [{ type: 'driver', driver: nextDriver(room, context) }];
    case 'finish-activity':
      return decideFinish(room, openActivity(room, undefined), context);
    case 'time-step':
      return [{ type: 'timed', nextAt: context.now + (lesson?.after ?? 0) * 1000 }];
    case 'next-step':
      return decideStep(room, { type: 'go-to-step', step: (lesson && stepAfter(lesson)) ?? 0 }, context);
    case 'step-refused':
      // In a loop the step gets another seed, with which it may well run.
      if (lesson?.loop) return [{ type: 'timed', nextAt: null }];
      return lesson ? [{ type: 'lesson-moved', lesson: without(lesson, 'after') }] : [];
    default:
      return decideExhibitTask(room, task.type, context);
  }
}
