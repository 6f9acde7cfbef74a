import type { Played } from '../activities/activity.ts';
import type {
  ActivityName,
  ActivityState,
  ShowCommand,
  StartActivity,
  TypesByActivity,
  Work,
} from '../activities/models.ts';
import { hasPuzzle } from '../activities/own-board.ts';
import { prepareActivity, rulesOf } from '../activities/registry.ts';
import { endOf } from '../activities/state.ts';
import { turnOf, type GameCommand } from '../games/models.ts';
import { Refusal } from '../refusal.ts';
import type { Context } from './context.ts';
import { seatOf } from './seats.ts';
import { scoresOf, situationOf } from './standings.ts';
import {
  activityOnScreen,
  admittedIds,
  openActivities,
  runningActivity,
  timerTime,
  type Delta,
  type RoomState,
} from './state.ts';

/** How much open work a room may have. */
const MOST_OPEN_WORK = 20;

/** The open activity that a command names, or else the one that runs on the projector. */
export function openActivity(room: RoomState, id: string | undefined): ActivityState {
  const activity =
    id === undefined ? runningActivity(room) : openActivities(room).find((each) => each.id === id);
  if (activity) return activity;
  throw new Refusal(
    'no-activity',
    id === undefined ? 'No activity is running.' : `The activity "${id}" is not open.`,
  );
}

/** The activity on the projector, if that is the one which a command names. */
function onScreen(room: RoomState, id: string | undefined): ActivityState {
  const activity = activityOnScreen(room);
  if (activity && (id ?? activity.id) === activity.id) return activity;
  throw new Refusal('no-activity', 'That activity is not on the projector.');
}

/** The shared board holds still while an activity runs on the projector. */
export function checkNoActivity(room: RoomState): void {
  const activity = runningActivity(room);
  if (activity)
    throw new Refusal('activity-running', `An activity (${activity.kind}) is running. Finish it first.`);
}

function checkMayStart(room: RoomState, { open, title, due, seconds }: StartActivity): void {
  if (!open && (title ?? due) !== undefined)
    throw new Refusal('bad-command', 'title, due: only open work has these. Give "open": true.');
  if (!open) return checkNoActivity(room);
  if (typeof seconds === 'number')
    throw new Refusal('bad-command', 'seconds: open work has no timer. Give "due".');
  checkMayOpenWork(room);
}

/** Refuses one more piece of open work than a room may have. */
export function checkMayOpenWork(room: RoomState): void {
  if (openActivities(room).filter(({ openWork }) => openWork).length >= MOST_OPEN_WORK)
    throw new Refusal(
      'room-full',
      `A room may have ${MOST_OPEN_WORK} pieces of open work. Finish one first.`,
    );
}

/** Starts an activity. Its time begins when it has been prepared. */
export function decideStart(room: RoomState, command: StartActivity, context: Context): Delta[] {
  checkMayStart(room, command);
  const { slow, seq } = context;
  const rules = rulesOf(command.activity);
  rules.checkStart?.(room.board, command, context.limits);
  const online = admittedIds(room).filter((seat) => context.online.has(seat));
  const given = [room.board, command, slow.seed, online] as const;
  const prepared = rules.isQuickToPrepare?.(command)
    ? prepareActivity(...given)
    : slow.computeOnce(prepareActivity, ...given);

  const { open, title = '', due = null, seconds = open ? null : rules.seconds } = command;
  const beganAt = open ? context.now : timerTime(room, context.now);
  const activity = {
    ...prepared,
    id: context.newId(),
    startedWith: command,
    beganAt,
    endsAt: seconds === null ? null : beganAt + seconds * 1000,
    ...(open && { openWork: { title, due } }),
    ...(rules.shared && { returnsTo: seq }),
    results: null,
    spotlight: null,
  };
  const started: Delta = { type: 'activity-started', activityId: activity.id, activity };
  const board = rules.shared?.board(activity);
  if (!board) return [started];
  const start = { origin: seq + 1, firstTurn: turnOf(board), seed: null };
  return [{ type: 'board-loaded', board, start, undoTo: null, forActivity: true }, started];
}

/** Brings back the room's own board, after an activity that had another. */
function returnBoard({ returnsTo: to }: ActivityState, { lookUp }: Context): Delta[] {
  if (to === undefined) return [];
  const { board, origin, firstTurn, seed } = lookUp('room', to);
  return [
    { type: 'rewound', to, board, undoTo: null, start: { origin, firstTurn, seed }, forActivity: true },
  ];
}

function workIn({ id, kind }: ActivityState, { lookUp }: Context): ReadonlyMap<string, Work> {
  return rulesOf(kind).own ? lookUp('work', id) : new Map();
}

/**
 * The entry with which an activity stops taking work, if it has to before it can finish. Once that is stored, any server
 * seals the seats' logs and completes the ending, also after a crash.
 */
export function closingOf({ id, kind, closedAt }: ActivityState, { now }: Context): Delta | undefined {
  return rulesOf(kind).own && closedAt === undefined
    ? { type: 'activity-closed', activityId: id, at: now }
    : undefined;
}

/** Closes an activity, or if that is done, finishes it and ranks everyone. */
export function decideFinish(room: RoomState, activity: ActivityState, context: Context): Delta[] {
  const closing = closingOf(activity, context);
  if (closing) return [closing];
  const work = workIn(activity, context);
  const situation = { ...situationOf(room, activity, context), work };
  const { moves = [], ...ending } = rulesOf(activity.kind).finish?.(activity, situation, context.slow) ?? {
    outcome: {},
  };
  const results = scoresOf(room, Object.assign({}, activity, ending.outcome), work, context);
  return [
    ...moves,
    ...returnBoard(activity, context),
    { type: 'activity-finished', activityId: activity.id, results, ...ending },
  ];
}

/** Ends an activity as if it had never been: with no results, and nothing revealed. A make-up leaves the earlier results. */
export function decideCancel(activity: ActivityState, context: Context): Delta[] {
  return [...returnBoard(activity, context), { type: 'activity-cancelled', activityId: activity.id }];
}

/** Gives an activity more time, or with `null` takes its timer away. */
export function decideAddTime(
  room: RoomState,
  activity: ActivityState,
  seconds: number | null,
  now: number,
): Delta {
  const { id: activityId, endsAt, closedAt } = activity;
  if (closedAt !== undefined || timerTime(room, now) >= endOf(activity))
    throw new Refusal('no-activity', 'The time is already up.');
  if (seconds === null) return { type: 'activity-timed', activityId, endsAt: null };
  if (endsAt === null) throw new Refusal('bad-command', 'This activity has no timer to add to.');
  return { type: 'activity-timed', activityId, endsAt: endsAt + seconds * 1000 };
}

/** An activity as it ended. Refuses one that has not, or is open again. */
export function endedActivity(room: RoomState, id: string, { lookUp }: Context): ActivityState {
  if (openActivities(room).some((open) => open.id === id))
    throw new Refusal('activity-running', `The activity "${id}" is still open. Finish it first.`);
  const activity = lookUp('finished', id);
  if (!activity) throw new Refusal('no-activity', `This room has no finished activity "${id}".`);
  return activity;
}

/** Puts the results of an earlier activity on the projector. */
export function decideRecall(room: RoomState, activityId: string, context: Context): Delta {
  checkNoActivity(room);
  const activity = { ...endedActivity(room, activityId, context), isRecalled: true };
  return { type: 'activity-recalled', activityId, activity };
}

/** Puts an activity into the grade book, or leaves it out. */
export function decideCount(activityId: string, counts: boolean, { lookUp }: Context): Delta[] {
  const recorded = lookUp('recorded', activityId);
  if (!recorded) throw new Refusal('no-activity', `This room has no activity "${activityId}".`);
  return recorded.counts === counts ? [] : [{ type: 'activity-counted', activityId, counts }];
}

/** A command by which the host shows students' work on the projector. */
export function decideShow(
  room: RoomState,
  command: ShowCommand & { activityId?: string },
  context: Context,
): Delta {
  const activity = onScreen(room, command.activityId);
  const show = rulesOf(activity.kind).own?.show;
  if (!show || !Object.hasOwn(show.commands, command.type))
    throw new Refusal('no-activity', `No activity that takes "${command.type}" is on the projector.`);
  const [seats, work] = [admittedIds(room), workIn(activity, context)];
  const situation = { ...situationOf(room, activity, context), seats, work };
  return { ...show.decide(activity, command, situation, context.slow), activityId: activity.id };
}

function deltasOf({ id }: ActivityState, { moves, entries }: Played<TypesByActivity[ActivityName]>): Delta[] {
  return [...moves, ...entries.map((entry) => ({ ...entry, activityId: id }))];
}

/** A player's game command while everyone plays on an activity's board. Nothing if no such play is going on. */
export function decideSharedMove(
  room: RoomState,
  command: GameCommand,
  seat: string | null,
  context: Context,
): Delta[] | undefined {
  const activity = runningActivity(room);
  const shared = activity && rulesOf(activity.kind).shared;
  if (!shared || seat === null || context.now >= endOf(activity)) return undefined;
  return deltasOf(activity, shared.move(activity, command, seat, situationOf(room, activity, context)));
}

/** What the board of the running activity does by itself when its time has come. */
export function decideSharedTick(room: RoomState, activity: ActivityState, context: Context): Delta[] {
  const played = rulesOf(activity.kind).shared?.tick(activity, situationOf(room, activity, context));
  return played ? deltasOf(activity, played) : [];
}

/** Puts one player's board on the projector, or the whole wall again. */
export function decideSpotlight(
  room: RoomState,
  { activityId, seat, replay }: { activityId?: string; seat: string | null; replay?: boolean },
): Delta {
  const activity = onScreen(room, activityId);
  if (seat !== null && !hasPuzzle(activity))
    throw new Refusal('no-activity', 'There are no own boards to show.');
  const replays = replay ? (activity.spotlight?.replays ?? 0) + 1 : 0;
  const spotlight = seat === null ? null : { seat: seatOf(room, seat).id, replays };
  return { type: 'activity-shown', activityId: activity.id, spotlight };
}

/** Takes an activity's results off the projector, if they are there. */
export function decideDismiss(room: RoomState, activityId = room.onScreen): Delta[] {
  if (activityId === null || activityId !== room.onScreen) return [];
  checkNoActivity(room);
  return [{ type: 'activity-dismissed', activityId }];
}

/** The id of the activity that a decision does no more than close. Its command is decided again once that is stored. */
export function closedBy([first]: readonly Delta[]): string | undefined {
  return first?.type === 'activity-closed' ? first.activityId : undefined;
}
