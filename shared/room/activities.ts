import type { RoundContext, RoundDecision } from '../activities/activity.ts';
import {
  activityModel,
  isContest,
  isRound,
  rank,
  type Round,
  type RoundCommand,
  type RoundDelta,
  type StartActivity,
} from '../activities/models.ts';
import { ACTIVITIES, roundRules } from '../activities/registry.ts';
import type { Board, GameCommand } from '../games/models.ts';
import { Refusal } from '../refusal.ts';
import { roundSecretName, type Context, type Decision } from './context.ts';
import type { Actor } from './roles.ts';
import { seatOf } from './seats.ts';
import { admittedIds, runningActivity, timerTime, type Delta, type RoomState } from './state.ts';

/** What the rules of a round may know of this room. */
export function roundContext(
  room: RoomState,
  { now, secretOf }: Pick<Context, 'now' | 'secretOf'>,
): RoundContext<Board> {
  return { board: room.board, seats: admittedIds(room), points: room.points, now, secretOf };
}

/** The shared board holds still during an activity. */
export function checkNoActivity(room: RoomState): void {
  const activity = runningActivity(room);
  if (activity)
    throw new Refusal('activity-running', `An activity (${activity.kind}) is running. Finish it first.`);
}

/** Starts an activity. Its time begins when it has been prepared. */
export function decideStart(room: RoomState, command: StartActivity, context: Context): Delta {
  checkNoActivity(room);
  const { board } = room;
  const { game, defaults } = activityModel(command.activity);
  if (game !== board.game)
    throw new Refusal('wrong-game', `The ${board.game} game has no activity "${command.activity}".`);
  const rules = ACTIVITIES[command.activity];
  rules.checkStart?.(board, command, context.limits);
  const prepared = rules.isSlowToPrepare
    ? context.slow.prepared(board, command, admittedIds(room))
    : rules.prepare(board, command, context.randomSeed(), admittedIds(room));
  const endsAt = timerTime(room, context.now) + (command.seconds ?? defaults.seconds) * 1000;
  const activity = { ...prepared, id: context.newId(), endsAt, results: null, shown: true, spotlight: null };
  return { type: 'activity-started', activity };
}

/** Ends the running activity, and ranks everyone. */
export function decideFinish(room: RoomState, context: Context): Delta[] {
  const activity = runningActivity(room);
  if (!activity) throw new Refusal('no-activity', 'No activity is running.');
  if (isContest(activity)) {
    const marks = context.slow.finalMarks(activity, admittedIds(room));
    return [{ type: 'activity-finished', results: rank(activity.kind, marks) }];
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
    { type: 'activity-finished', results: rank(activity.kind, marks), ...outcome },
  ];
}

function openRound(room: RoomState, now: number): Round | undefined {
  const activity = runningActivity(room);
  return isRound(activity) && now < activity.endsAt ? activity : undefined;
}

function withSecret(
  type: string,
  seat: string,
  { deltas, secret }: RoundDecision<RoundDelta>,
): Decision<Delta> {
  return secret === undefined ? { deltas } : { deltas, secrets: { [roundSecretName(type, seat)]: secret } };
}

/** One of a round's own commands. */
export function decideRoundCommand(
  room: RoomState,
  command: RoundCommand,
  { seat }: Actor,
  context: Context,
): Decision<Delta> {
  const round = openRound(room, context.now);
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
