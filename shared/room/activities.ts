import {
  endOf,
  markWith,
  type RoundContext,
  type RoundDecision,
  type SeatMark,
  type Standing,
} from '../activities/activity.ts';
import {
  activityModel,
  isContest,
  isHostsRoundCommand,
  isRound,
  rank,
  type Activity,
  type Round,
  type RoundCommand,
  type RoundDelta,
  type StartActivity,
} from '../activities/models.ts';
import { ACTIVITIES, participationIn, roundRules } from '../activities/registry.ts';
import { turnOf, type Board, type GameCommand } from '../games/models.ts';
import { Refusal } from '../refusal.ts';
import { roundSecretName, type Context, type Decision } from './context.ts';
import { HOST, type Actor } from './roles.ts';
import { seatOf } from './seats.ts';
import { admittedIds, runningActivity, seatsIn, timerTime, type Delta, type RoomState } from './state.ts';

/** What the rules of a round may know of this room. */
export function roundContext(room: RoomState, context: Context): RoundContext<Board> {
  const { activity, board, points } = room;
  const { now, online, secretOf } = context;
  const worked = (task: () => string): string => {
    if (!activity) throw new Error('There is no round to work for.');
    return context.slow.roundWork(activity, task, context.randomSeed());
  };
  return {
    board,
    seats: activity ? seatsIn(activity, room) : admittedIds(room),
    online,
    points,
    now,
    secretOf,
    worked,
  };
}

/** The ranking of a round's marks. */
export function rankRound(round: Round, marks: readonly SeatMark[]): Standing[] {
  return rank(
    round.kind,
    marks.map((mark) => markWith(mark, participationIn(round, mark.seat))),
  );
}

/** A ranking without those who were removed before they had done anything. */
export function withoutStrays(room: RoomState, standings: readonly Standing[]): Standing[] {
  const present = new Set(admittedIds(room));
  return standings.filter(({ seat, tookPart }) => tookPart || present.has(seat));
}

function running(room: RoomState): Activity {
  const activity = runningActivity(room);
  if (!activity) throw new Refusal('no-activity', 'No activity is running.');
  return activity;
}

/** The shared board holds still during an activity. */
export function checkNoActivity(room: RoomState): void {
  const activity = runningActivity(room);
  if (activity)
    throw new Refusal('activity-running', `An activity (${activity.kind}) is running. Finish it first.`);
}

/** Starts an activity. Its time begins when it has been prepared. */
export function decideStart(room: RoomState, command: StartActivity, context: Context): Delta[] {
  checkNoActivity(room);
  const { board } = room;
  const { game, defaults } = activityModel(command.activity);
  if (game !== board.game)
    throw new Refusal('wrong-game', `The ${board.game} game has no activity "${command.activity}".`);
  const rules = ACTIVITIES[command.activity];
  rules.checkStart?.(board, command, context.limits);
  const online = admittedIds(room).filter((seat) => context.online.has(seat));
  const prepared = rules.isSlowToPrepare
    ? context.slow.prepared(board, command, context.randomSeed(), online)
    : rules.prepare(board, command, context.randomSeed(), online);
  const { seconds = defaults.seconds } = command;
  const beganAt = timerTime(room, context.now);
  const endsAt = seconds === null ? null : beganAt + seconds * 1000;
  const activity = {
    ...prepared,
    id: context.newId(),
    endsAt,
    results: null,
    shown: true,
    spotlight: null,
    startedWith: command,
    beganAt,
  };
  const opening = isRound(activity) ? roundRules(activity).openingBoard?.(activity) : undefined;
  if (!opening) return [{ type: 'activity-started', activity }];
  const start = { origin: context.seq + 1, firstTurn: turnOf(opening), seed: null };
  return [
    { type: 'board-loaded', board: opening, start, undoTo: null, forActivity: true },
    { type: 'activity-started', activity: { ...activity, returnsTo: context.seq } },
  ];
}

/** Brings back the room's own board, after an activity that had another. */
function returnBoard({ returnsTo: to }: Activity, { slow }: Context): Delta[] {
  if (to === undefined) return [];
  const { board, origin, firstTurn, seed } = slow.pastRoom(to);
  return [
    { type: 'rewound', to, board, undoTo: null, start: { origin, firstTurn, seed }, forActivity: true },
  ];
}

/** Ends the running activity, and ranks everyone. */
export function decideFinish(room: RoomState, context: Context): Delta[] {
  const activity = running(room);
  if (isContest(activity)) {
    const marks = context.slow.finalMarks(activity, seatsIn(activity, room));
    return [{ type: 'activity-finished', results: withoutStrays(room, rank(activity.kind, marks)) }];
  }
  const rules = roundRules(activity);
  const turns = rules.turnsAtEnd(activity);
  const lastTurns =
    turns > 0
      ? context.slow.autoPlayed(room.board, turns, { melt: room.settings.melt })
      : { deltas: [], board: room.board };
  const { marks, outcome } = rules.conclude(activity, lastTurns, roundContext(room, context));
  return [
    ...lastTurns.deltas,
    ...returnBoard(activity, context),
    { type: 'activity-finished', results: withoutStrays(room, rankRound(activity, marks)), ...outcome },
  ];
}

/** Ends the running activity as if it had never been: with no results, and nothing revealed. */
export function decideCancel(room: RoomState, context: Context): Delta[] {
  return [...returnBoard(running(room), context), { type: 'activity-cancelled' }];
}

/** Gives the running activity more time, or with `null` takes its timer away. */
export function decideAddTime(room: RoomState, seconds: number | null, { now }: Context): Delta {
  const activity = running(room);
  const { endsAt } = activity;
  if (timerTime(room, now) >= endOf(activity)) throw new Refusal('no-activity', 'The time is already up.');
  if (seconds === null) return { type: 'activity-timed', endsAt: null };
  if (endsAt === null) throw new Refusal('bad-command', 'This activity has no timer to add to.');
  return { type: 'activity-timed', endsAt: endsAt + seconds * 1000 };
}

/** Puts the results of an earlier activity back on the projector. */
export function decideRecall(room: RoomState, id: string, { slow }: Context): Delta {
  checkNoActivity(room);
  const activity = { ...slow.pastActivity(id), shown: true, spotlight: null, isRecalled: true };
  return { type: 'activity-recalled', activity };
}

function openRound(room: RoomState, now: number): Round | undefined {
  const activity = runningActivity(room);
  return isRound(activity) && now < endOf(activity) ? activity : undefined;
}

function withSecret(
  type: string,
  seat: string,
  { deltas, secret, secretName = type }: RoundDecision<RoundDelta>,
): Decision<Delta> {
  return secret === undefined
    ? { deltas }
    : { deltas, secrets: { [roundSecretName(secretName, seat)]: secret } };
}

/** One of a round's own commands. */
export function decideRoundCommand(
  room: RoomState,
  command: RoundCommand,
  actor: Actor,
  context: Context,
): Decision<Delta> {
  const isHosts = isHostsRoundCommand(command);
  const onShow = isRound(room.activity) && room.activity.shown ? room.activity : undefined;
  const round = isHosts ? onShow : openRound(room, context.now);
  const seat = isHosts ? HOST : actor.seat;
  if (!round || !Object.hasOwn(roundRules(round).commandSchemas, command.type))
    throw new Refusal('no-activity', `No activity that takes "${command.type}" is open.`);
  if (seat === null) throw new Refusal('forbidden', `Only a seated player can send "${command.type}".`);
  return withSecret(
    command.type,
    seat,
    roundRules(round).decide(round, command, seat, roundContext(room, context)),
  );
}

/** A player's game command during a round that is played on the shared board. Nothing if no such round is open. */
export function decideRoundMove(
  room: RoomState,
  command: GameCommand,
  { seat }: Actor,
  context: Context,
): Decision<Delta> | undefined {
  const round = openRound(room, context.now);
  if (!round || seat === null) return undefined;
  const decision = roundRules(round).decideMove?.(round, command, seat, roundContext(room, context));
  return decision && withSecret(command.type, seat, decision);
}

/** Puts one player's board on the projector, or the whole wall again. */
export function decideSpotlight(room: RoomState, seat: string | null, replay: boolean): Delta {
  const { activity } = room;
  if (!activity || (!isContest(activity) && seat !== null))
    throw new Refusal('no-activity', 'There are no own boards to show.');
  const replays = replay ? (activity.spotlight?.replays ?? 0) + 1 : 0;
  const spotlight = seat === null ? null : { seat: seatOf(room, seat).id, replays };
  return { type: 'activity-shown', spotlight };
}

/** Takes the results off the projector. */
export function decideDismiss(room: RoomState): Delta {
  checkNoActivity(room);
  if (!room.activity) throw new Refusal('no-activity', 'There has been no activity.');
  return { type: 'activity-dismissed' };
}
