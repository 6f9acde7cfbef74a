import type { ActivityState } from '../../shared/activities/models.ts';
import { isGameCommand } from '../../shared/games/models.ts';
import { bytesAllowed, type Envelope, type Receipt } from '../../shared/protocol/events.ts';
import { checkSpeed, parseEnvelope } from '../../shared/protocol/schemas.ts';
import { Refusal } from '../../shared/refusal.ts';
import { closedBy, openActivity } from '../../shared/room/activities.ts';
import { commandHas, isWorkCommand } from '../../shared/room/command-traits.ts';
import type { Command } from '../../shared/room/commands.ts';
import type { Decision } from '../../shared/room/context.ts';
import { decide } from '../../shared/room/decide.ts';
import { authorize, authorizeWork, checkWriter } from '../../shared/room/permissions.ts';
import { authorOf, HOST, type Actor } from '../../shared/room/roles.ts';
import { openActivities, type Delta, type RoomState } from '../../shared/room/state.ts';
import { decideOnWork, isForWork, noOwnWork } from '../../shared/room/work.ts';
import { RateLimiter } from '../limits/rate-limiter.ts';
import { firstAnswer } from '../log/pending-commit.ts';
import type { Log } from '../log/log.ts';
import type { Head, QueuedCommand } from '../log/reducer.ts';
import { asRefusal } from '../services/logger.ts';
import type { Services } from '../services/services.ts';
import { shuttingDown } from '../workers/pool.ts';
import type { WorkLog } from './activity-work.ts';
import { AuthorOrder } from './author-order.ts';
import type { RoomRecord } from './reducers.ts';
import type { Room } from './room.ts';
import { secretsOf, storedCommand } from './secrets.ts';
import { SlowResults } from './slow-work.ts';
import { checkSpace } from './space.ts';
import { workLogId } from './stored-work.ts';
import { checkPace } from './pace.ts';

/** A resend that names no activity is looked for in its author's work in so many of the latest. */
const RESENT_WITHIN = 10;

/** As fast as a finger taps. Nobody watches over an exhibit, and its visitors share what it may store in a day. */
const VISITOR_PACE = { perSecond: 4, burst: 12 };

/** One command on its way. */
interface Sent {
  readonly room: Room;
  readonly actor: Actor;
  readonly envelope: Envelope;
  /** The room and the author, by which limits are counted. */
  readonly sender: string;
  /** The clock by which its deadline is meant. */
  readonly now: () => number;
}

/**
 * The one path of every command, by socket or by HTTP, for the room or for its author's own work:
 * rate, shape, permission, limits, rules, deadline, append.
 */
export class CommandPipeline {
  readonly #playerCommands: RateLimiter;
  readonly #hostCommands: RateLimiter;
  readonly #visitorCommands = new RateLimiter(
    VISITOR_PACE.burst,
    VISITOR_PACE.burst / VISITOR_PACE.perSecond,
    `${VISITOR_PACE.perSecond} commands a second for a visitor`,
  );
  readonly #order: AuthorOrder;
  readonly #underWay = new Set<Promise<Receipt>>();
  #isOpen = true;

  constructor(private readonly services: Services) {
    const { limits } = services;
    const { playerBurst: burst, playerCommandsPerSecond: player, hostCommandsPerSecond: host } = limits;
    this.#playerCommands = new RateLimiter(burst, burst / player, `${player} commands a second for a player`);
    this.#hostCommands = new RateLimiter(host, 1, `${host} commands a second for the host`);
    this.#order = new AuthorOrder(limits);
  }

  /**
   * Resolves once a command is durable. Rejects only ever with a `Refusal`. A socket has been told the room's
   * time, and gives deadlines by that. A caller by HTTP has not, and goes by the machine's clock.
   */
  async send(room: Room, actor: Actor, data: unknown, clock: 'room' | 'machine'): Promise<Receipt> {
    const { metrics, logger } = this.services;
    let sending: Promise<Receipt> | undefined;
    try {
      const sent = { ...this.#admit(room, actor, data), now: clock === 'room' ? () => room.now : Date.now };
      const { board, command } = sent.envelope;
      const submit = (): Promise<Receipt> => {
        if (!this.#isOpen) return Promise.reject(shuttingDown());
        return board === undefined && !isWorkCommand(command) ? this.#toRoom(sent) : this.#toActivity(sent);
      };
      // A freeze changes nothing for its author, so it need not wait for their slow commands.
      sending = command.type === 'freeze' ? submit() : this.#order.run(sent.sender, mayBeSlow(sent), submit);
      this.#underWay.add(sending);
      const receipt = await sending;
      metrics.commands.inc({ outcome: 'accepted' });
      return receipt;
    } catch (error) {
      const refusal = asRefusal(error, logger);
      metrics.commands.inc({ outcome: refusal.code });
      throw refusal;
    } finally {
      if (sending) this.#underWay.delete(sending);
    }
  }

  /**
   * A change that the host makes by a route of its own, because it is too large for a command or answers with a secret.
   * It counts against the same rate, keeps its place among the host's commands, and is logged by its name alone.
   */
  async change(
    room: Room,
    name: string,
    decideChange: (head: Head<RoomRecord>) => Decision<Delta>,
  ): Promise<number> {
    const sender = `${room.id}/${HOST}`;
    this.#hostCommands.spend(sender);
    const command = JSON.stringify({ type: name });
    const decide = (head: Head<RoomRecord>): Decision<Delta> => {
      this.services.allowances.check(room, HOST);
      return decideChange(head);
    };
    const { seq } = await this.#order.run(sender, false, () =>
      this.#isOpen ? room.log.submit({ author: HOST, command, decide }) : Promise.reject(shuttingDown()),
    );
    return seq;
  }

  /** Refuses further commands, and waits for those that are under way. */
  async close(): Promise<void> {
    this.#isOpen = false;
    await Promise.allSettled(this.#underWay);
  }

  /** Makes every check that needs nothing of the room's state: the role, the rate and the shape. */
  #admit(room: Room, actor: Actor, data: unknown): Omit<Sent, 'now'> {
    checkWriter(actor);
    const sender = `${room.id}/${authorOf(actor)}`;
    (actor.role === 'host' ? this.#hostCommands : this.#playerCommands).spend(sender);
    if (actor.role !== 'host' && room.state.exhibit) this.#visitorCommands.spend(sender);
    const most = bytesAllowed(
      data instanceof Object && 'command' in data && data.command,
      this.services.limits.messageBytes,
    );
    if (sizeOf(data) > most) throw new Refusal('too-large', `A command may be ${most} bytes at most.`);
    const envelope = parseEnvelope(data);
    checkSpeed(envelope.command, this.services.limits);
    return { room, actor, envelope, sender };
  }

  async #toRoom(sent: Sent): Promise<Receipt> {
    const { room, actor, envelope } = sent;
    const { command, board } = envelope;
    const slow = new SlowResults(room.id, this.services.workers);
    /** The activity that the latest decision closes. */
    let closing: string | undefined;
    const decideAt = async (head: Head<RoomRecord>): Promise<Decision<Delta>> => {
      const state = head.state.room;
      if (board !== undefined) openActivity(state, board);
      authorize(state, command, actor);
      if (!isGoverning(actor, command)) checkSpace(head, authorOf(actor), this.services.limits);
      if (isGameCommand(command)) checkPace(head.state.restedAt, state, authorOf(actor), room.now);
      const stateAt = async (seq: number): Promise<RoomState> => (await head.stateAt(seq)).room;
      const deltas = await decide(state, command, actor, room.context(head, slow), stateAt);
      closing = closedBy(deltas);
      return { deltas, secrets: secretsOf(command, actor), isFirstStep: closing !== undefined };
    };
    const receipt = await this.#submit(sent, room.log, slow, decideAt);
    const closed = closing;
    if (closed === undefined) return receipt;

    // The command has had an effect, so from here on a plain refusal would be untrue.
    const isDone = (state: RoomState): boolean =>
      command.type === 'finish-activity' && !openActivities(state).some(({ id }) => id === closed);
    try {
      const { seq } = await slow.submit(room.log, {
        ...queued(sent),
        // The clock, here or on another server, may have completed what this command began.
        decide: (head) => (isDone(head.state.room) ? { deltas: [] } : decideAt(head)),
      });
      return { seq };
    } catch (cause) {
      throw new Refusal('timeout', 'The activity has begun to end, and will finish by itself.', { cause });
    }
  }

  /** A command that names an activity, or that only a seat's own work can take. */
  async #toActivity(sent: Sent): Promise<Receipt> {
    const { room, actor, envelope } = sent;
    const { board, command } = envelope;
    // The activities, the freeze and the roster are in the room's log, so its head has to be the true one.
    await room.log.catchUp();
    const named = isWorkCommand(command) ? command.activityId : board === 'own' ? undefined : board;
    const activity = openActivities(room.state).find(({ id }) => id === (named ?? room.state.onScreen));
    const earlier = activity && named ? undefined : await this.#answerInEarlierWork(sent, named);
    const isOwn =
      board === 'own' || isWorkCommand(command) || (activity && isForWork(activity, command, actor));
    if (!earlier && !isOwn) return this.#toRoom(sent);
    if (actor.seat === null)
      throw new Refusal('forbidden', 'Only a seated player has a board or work of their own.');
    const receipt = earlier ?? (await this.#toWork(sent, activity, actor.seat));
    // Without `board`, a sender knows of no log but the room's.
    return board === undefined ? { ...receipt, seq: room.log.seq } : receipt;
  }

  async #toWork(sent: Sent, activity: ActivityState | undefined, seat: string): Promise<Receipt> {
    const { room, actor, envelope } = sent;
    const { limits, workers, allowances } = this.services;
    const work = room.work.in(activity?.id);
    if (!work) throw noOwnWork();
    const isNew = !work.hasLog(seat);
    const log = await work.logOf(seat, () => {
      authorizeWork(room.state, actor, activity);
      allowances.check(room, seat);
    });
    // Whoever closes the activity after this finds the new log, and seals it.
    if (isNew) await room.log.catchUp();
    const slow = new SlowResults(room.id, workers);
    const queue: Pick<WorkLog, 'submit'> = {
      submit: (command) => room.work.inTurn(() => log.submit(command)),
    };
    return this.#submit(sent, queue, slow, async (head) => {
      const open = openActivity(room.state, work.activity.id);
      authorizeWork(room.state, actor, open);
      if (head.seq >= limits.entries)
        throw new Refusal('log-full', `Your own work has reached its limit of ${limits.entries} entries.`);
      return {
        deltas: await decideOnWork(open, head.state, envelope.command, work.contextOf(seat, head, slow)),
      };
    });
  }

  /** A resend gets its first answer even when its activity is over, and another has begun. */
  async #answerInEarlierWork(sent: Sent, named: string | undefined): Promise<Receipt | undefined> {
    const { room, actor, envelope } = sent;
    const { seat } = actor;
    if (envelope.id === undefined || seat === null) return undefined;
    const activities = named ? [named] : await room.record.latestIds(RESENT_WITHIN);
    const logs = activities.map((activity) => workLogId(room.id, activity, seat));
    const seq = firstAnswer(await this.services.store.answeredIn(logs, envelope.id), queued(sent));
    return seq === undefined ? undefined : { seq };
  }

  /** Queues a command for a log. The checks run when it is decided, against the head that it will follow. */
  #submit<State, Delta>(
    sent: Sent,
    log: Pick<Log<State, Delta>, 'submit'>,
    slow: SlowResults,
    decideAt: (head: Head<State>) => Promise<Decision<Delta>>,
  ): Promise<Receipt> {
    const { room, actor, envelope } = sent;
    const checkDeadline = (): void => {
      if (sent.now() > (envelope.deadline ?? Infinity))
        throw new Refusal('expired', 'The command was not decided before its deadline, and was not applied.');
    };
    const decideInQueue = async (head: Head<State>): Promise<Decision<Delta>> => {
      checkDeadline();
      if (isGoverning(actor, envelope.command)) this.services.allowances.checkGoverning(room);
      else this.services.allowances.check(room, authorOf(actor));
      const decision = await decideAt(head);
      checkDeadline();
      return decision;
    };
    return slow.submit(log, { ...queued(sent), decide: decideInQueue });
  }
}

/** Whether a command may wait for something before it is queued, so that its author's later ones have to wait for it. */
function mayBeSlow({ room, actor: { seat }, envelope: { board, command } }: Sent): boolean {
  if (board === undefined || commandHas(command, 'activity')) return commandHas(command, 'slow');
  const work = room.work.in(board);
  if (work) return seat === null || !work.hasLog(seat);
  return !Object.hasOwn(room.state.activities, board) || commandHas(command, 'slow');
}

/** A command as a log knows it. */
function queued({
  actor,
  envelope: { id, laterIds, command },
}: Sent): Omit<QueuedCommand<never, never>, 'decide'> {
  return { id, laterIds, author: authorOf(actor), command: storedCommand(command) };
}

/** However full a room is, its host can still govern it, finish what runs, and extend it. */
function isGoverning({ role }: Actor, command: Command): boolean {
  return role === 'host' && !commandHas(command, 'fills');
}

function sizeOf(data: unknown): number {
  try {
    return Buffer.byteLength(JSON.stringify(data) ?? '');
  } catch {
    // It is nested too deeply even to be measured.
    return Infinity;
  }
}
