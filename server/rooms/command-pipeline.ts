import { isRound, isRoundCommand } from '../../shared/activities/models.ts';
import type { Envelope, Receipt } from '../../shared/protocol/events.ts';
import { checkSpeed, parseEnvelope } from '../../shared/protocol/schemas.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Command } from '../../shared/room/commands.ts';
import type { Context, Decision } from '../../shared/room/context.ts';
import { decide, decideOnOwnBoard, noOwnBoard } from '../../shared/room/decide.ts';
import { authorize, checkWriter, isAllowedInFullLog } from '../../shared/room/permissions.ts';
import { authorOf, HOST, type Actor } from '../../shared/room/roles.ts';
import { runningActivity, runningContest, type Delta, type RoomState } from '../../shared/room/state.ts';
import { RateLimiter } from '../limits/rate-limiter.ts';
import { firstAnswer } from '../log/draft.ts';
import type { Log } from '../log/log.ts';
import type { Head } from '../log/reducer.ts';
import { asRefusal } from '../services/logger.ts';
import type { Services } from '../services/services.ts';
import { shuttingDown } from '../workers/pool.ts';
import { AuthorOrder } from './author-order.ts';
import { ownLogId } from './own-boards.ts';
import type { RoomRecord } from './reducers.ts';
import type { Room } from './room.ts';
import { secretsOf, storedCommand } from './secrets.ts';
import { checkSpace } from './space.ts';

/** These may need a worker, and so may the commands of a round. */
const SLOW: ReadonlySet<Command['type']> = new Set([
  'play',
  'hint',
  'start-activity',
  'finish-activity',
  'cancel-activity',
  'remove-many',
  'show-activity',
  'go-to-step',
]);

/** A resend to `own` is looked for on its author's boards in so many of the latest activities. */
const RESENT_WITHIN = 10;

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
 * The one path of every command, by socket or by HTTP, for the shared board or an own one:
 * rate, shape, permission, limits, rules, deadline, append.
 */
export class CommandPipeline {
  readonly #playerCommands: RateLimiter;
  readonly #hostCommands: RateLimiter;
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
        const { activity } = room.state;
        const isForRoom = board === undefined || (isRound(activity) && board === activity.id);
        return isForRoom ? this.#toRoom(sent) : this.#toOwnBoard(sent);
      };
      const mayBeSlow = (board === undefined && SLOW.has(command.type)) || isRoundCommand(command);
      // A freeze changes nothing for its author, so it need not wait for their slow commands.
      sending = command.type === 'freeze' ? submit() : this.#order.run(sent.sender, mayBeSlow, submit);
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
    const { messageBytes } = this.services.limits;
    if (sizeOf(data) > messageBytes)
      throw new Refusal('too-large', `A command may be ${messageBytes} bytes at most.`);
    const envelope = parseEnvelope(data);
    checkSpeed(envelope.command, this.services.limits);
    return { room, actor, envelope, sender };
  }

  #toRoom(sent: Sent): Promise<Receipt> {
    const { room, actor, envelope } = sent;
    const { command, board } = envelope;
    return this.#submit(sent, room.log, async (head, context) => {
      const running = runningActivity(head.state.room);
      if (board !== undefined && !(isRound(running) && board === running.id)) throw activityIsOver();
      authorize(head.state.room, command, actor, 'room');
      if (!isAllowedInFullLog(command, actor)) checkSpace(head, authorOf(actor), this.services.limits);
      const stateAt = async (seq: number): Promise<RoomState> => (await head.stateAt(seq)).room;
      const { deltas, secrets } = await decide(head.state.room, command, actor, context, stateAt);
      return { deltas, secrets: secrets ?? secretsOf(command, actor) };
    });
  }

  async #toOwnBoard(sent: Sent): Promise<Receipt> {
    const { room, actor, envelope } = sent;
    const { board, command } = envelope;
    // The freeze and the roster are in the room's log, so its head has to be the true one.
    await room.log.catchUp();
    const contest = runningContest(room.state);
    const earlier = board === contest?.id ? undefined : await this.#answerOnEarlierBoard(sent);
    if (earlier !== undefined) return { seq: earlier };
    // The id may be that of a round, or of an activity that is over. The room's log knows the answer to both.
    if (board !== 'own' && board !== contest?.id) return this.#toRoom(sent);
    const { seat } = actor;
    if (seat === null) throw new Refusal('forbidden', 'Only a seated player has a board of their own.');
    if (!contest) throw noOwnBoard();
    const log = await room.ownBoards.open(contest, seat);
    const { entries } = this.services.limits;
    return room.ownBoards.inTurn(() =>
      this.#submit(sent, log, (head, context) => {
        authorize(room.state, command, actor, 'own-board');
        if (head.seq >= entries)
          throw new Refusal('log-full', `Your board has reached its limit of ${entries} entries.`);
        return decideOnOwnBoard(contest, head.state, command, seat, context, head.stateAt);
      }),
    );
  }

  /** A resend gets its first answer even when its contest is over, and another has begun. */
  async #answerOnEarlierBoard({ room, actor: { seat }, envelope }: Sent): Promise<number | undefined> {
    const { id, board = 'own', command } = envelope;
    if (id === undefined || seat === null) return undefined;
    const activities =
      board === 'own'
        ? (await room.record.all()).slice(-RESENT_WITHIN).map(({ listed }) => listed.activityId)
        : [board];
    const logs = activities.map((activity) => ownLogId(room.id, { id: activity }, seat));
    const earlier = await this.services.store.answeredIn(logs, id);
    return firstAnswer(earlier, { id, author: seat, command: storedCommand(command) });
  }

  /** Queues a command for a log. The checks run when it is decided, against the head that it will follow. */
  async #submit<State, Delta>(
    sent: Sent,
    log: Log<State, Delta>,
    decideAt: (head: Head<State>, context: Context) => Promise<Decision<Delta>>,
  ): Promise<Receipt> {
    const { room, actor, envelope } = sent;
    const { id, laterIds, command, deadline = Infinity } = envelope;
    const author = authorOf(actor);
    const slow = room.slowWork();
    const checkDeadline = (): void => {
      if (sent.now() > deadline && !slow.hasSealed)
        throw new Refusal('expired', 'The command was not decided before its deadline, and was not applied.');
    };
    const decideInQueue = async (head: Head<State>): Promise<Decision<Delta>> => {
      checkDeadline();
      const { allowances } = this.services;
      if (!slow.hasSealed && isAllowedInFullLog(command, actor)) allowances.checkGoverning(room);
      else if (!slow.hasSealed) allowances.check(room, author);
      const decision = await decideAt(head, room.context(head, slow));
      checkDeadline();
      return decision;
    };
    try {
      return await slow.submit(log, {
        id,
        laterIds,
        author,
        command: storedCommand(command),
        decide: decideInQueue,
      });
    } catch (cause) {
      // Own boards are sealed before the room's entry is made, so a plain refusal would now be untrue.
      if (!slow.hasSealed) throw cause;
      // The clock, here or on another server, has completed what this command began.
      if (!runningContest(room.state) && command.type === 'finish-activity') return { seq: room.log.seq };
      throw new Refusal('timeout', 'The activity has begun to end, and will finish by itself.', { cause });
    }
  }
}

function activityIsOver(): Refusal {
  return new Refusal('no-activity', 'The activity that this command was meant for is not running.');
}

function sizeOf(data: unknown): number {
  try {
    return Buffer.byteLength(JSON.stringify(data) ?? '');
  } catch {
    // It is nested too deeply even to be measured.
    return Infinity;
  }
}
