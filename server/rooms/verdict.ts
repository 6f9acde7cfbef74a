import { decideGuess, decideReveal } from '../../shared/activities/predict.ts';
import { decideDismiss, decideSpotlight } from '../../shared/activities/projector.ts';
import { checkNoActivity, runningActivity } from '../../shared/activities/running.ts';
import { planActivity, type Plan } from '../../shared/activities/start.ts';
import { DEFAULTS, type StartActivity } from '../../shared/activities/state.ts';
import { isGameCommand } from '../../shared/games/registry.ts';
import { Refusal } from '../../shared/refusal.ts';
import { decideChore, nextChore } from '../../shared/room/chores.ts';
import type { Command } from '../../shared/room/commands.ts';
import { decide, type Moment } from '../../shared/room/decide.ts';
import { authorize } from '../../shared/room/permissions.ts';
import { decideRewind, rewindTarget } from '../../shared/room/rewind.ts';
import type { Actor } from '../../shared/room/roles.ts';
import type { Delta, RoomState } from '../../shared/room/state.ts';
import type { Limits } from '../limits.ts';
import type { Decision, Head } from '../log/machine.ts';
import { luck } from '../luck.ts';
import { inSlices } from '../slices.ts';
import type { RoomRecord } from './machines.ts';
import type { OwnBoards } from './own-boards.ts';
import { guessOf, newId, secretsOf } from './secrets.ts';

/** What the pure rules cannot have: the time, the past, chance, and the other logs. */
export interface Surroundings {
  readonly limits: Limits;
  readonly ownBoards: OwnBoards;
  moment(): Moment;
}

const CHANGE_THE_BOARD: ReadonlySet<Command['type']> = new Set([
  'rewind',
  'reset',
  'undo',
  'play',
  'clear',
  'start-activity',
]);

/** In a full log the host can still govern the room, and an activity that has begun can run to its end. */
function checkSpaceInLog(seq: number, command: Command, { role }: Actor, { entries }: Limits): void {
  if (seq < entries || command.type === 'guess') return;
  if (role === 'host' && !isGameCommand(command) && !CHANGE_THE_BOARD.has(command.type)) return;
  throw new Refusal('log-full', `The room has reached its limit of ${entries} entries. Fork it to go on.`);
}

/** A puzzle is slow to find. If each try at the append sought one, another server's auto-play would win them all. */
const puzzles = new WeakMap<StartActivity, Plan>();

async function start(room: RoomState, command: StartActivity): Promise<Delta[]> {
  checkNoActivity(room);
  const plan = puzzles.get(command) ?? (await inSlices(planActivity(room, command, luck())));
  if (plan.kind !== 'predict') puzzles.set(command, plan);
  const endsAt = Date.now() + (command.seconds ?? DEFAULTS[plan.kind].seconds) * 1000;
  return [{ type: 'activity-started', activity: { ...plan, id: newId(8), endsAt } }];
}

async function finish(
  { state: { room }, secrets }: Head<RoomRecord>,
  ownBoards: OwnBoards,
): Promise<Delta[]> {
  const activity = runningActivity(room);
  if (!activity) throw new Refusal('no-activity', 'No activity is running.');
  if (activity.kind === 'predict') return decideReveal(room, activity, (seat) => guessOf(secrets, seat));
  return [{ type: 'activity-finished', results: await ownBoards.seal(activity, room) }];
}

async function deltasOf(
  head: Head<RoomRecord>,
  command: Command,
  actor: Actor,
  around: Surroundings,
): Promise<Delta[]> {
  const { room } = head.state;
  switch (command.type) {
    case 'rewind':
    case 'reset':
    case 'undo': {
      const past = await head.stateAt(rewindTarget(room, command));
      return [decideRewind(room, command, past.room.board, head.seq)];
    }
    case 'start-activity':
      return start(room, command);
    case 'finish-activity':
      return finish(head, around.ownBoards);
    case 'dismiss-activity':
      return [decideDismiss(room)];
    case 'spotlight':
      return [decideSpotlight(room, command.seat, command.replay ?? false)];
    case 'guess':
      return [decideGuess(room, actor.seat, command.guess, Date.now())];
    default:
      return decide(room, command, actor, around.moment());
  }
}

/** Decides a person's command: may they, and what do the rules say? */
export async function judge(
  head: Head<RoomRecord>,
  command: Command,
  actor: Actor,
  around: Surroundings,
): Promise<Decision<Delta>> {
  authorize(head.state.room, command, actor);
  checkSpaceInLog(head.seq, command, actor, around.limits);
  return { deltas: await deltasOf(head, command, actor, around), secrets: secretsOf(command, actor) };
}

/** Does the chore that is due. There may be none, because another server has just done it. */
export async function doChore(head: Head<RoomRecord>, around: Surroundings): Promise<Decision<Delta>> {
  const { room, pace } = head.state;
  const moment = around.moment();
  const chore = nextChore(room, pace, moment);
  if (!chore || chore.at > moment.now) return { deltas: [] };
  if (chore.type === 'finish-activity') return { deltas: await finish(head, around.ownBoards) };
  const isFull = chore.type === 'tick' && head.seq >= around.limits.entries;
  return { deltas: [decideChore(room, isFull ? 'rest' : chore.type, moment)] };
}
