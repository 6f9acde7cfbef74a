import { EventEmitter } from 'node:events';
import pLimit from 'p-limit';
import type { NewSeat } from '../../shared/protocol/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import { decideClockTask, nextClockTask, type ClockTask } from '../../shared/room/clock.ts';
import type { Context, Decision, Moment } from '../../shared/room/context.ts';
import { checkAdmitted, checkUnlocked } from '../../shared/room/permissions.ts';
import { CLOCK, GUEST, HOST, type Actor } from '../../shared/room/roles.ts';
import { checkFreeSeat, newSeat } from '../../shared/room/seats.ts';
import { runningActivity, runningContest, type Delta, type RoomState } from '../../shared/room/state.ts';
import type { Log } from '../log/log.ts';
import type { OpenLogs } from '../log/open-logs.ts';
import type { Head } from '../log/reducer.ts';
import { newId, newKey, randomSeed } from '../services/ids.ts';
import { asRefusal } from '../services/logger.ts';
import type { Services } from '../services/services.ts';
import { ActivityRecord } from './activity-record.ts';
import { decideJoinRequest } from './join-requests.ts';
import { hostKeySecret, identify, newToken } from './keys.ts';
import { OwnBoards } from './own-boards.ts';
import type { Attendance, PresenceTracker } from './presence.ts';
import type { RoomRecord } from './reducers.ts';
import { RunRecord } from './run-record.ts';
import { Scheduler } from './scheduler.ts';
import { secretLookup } from './secrets.ts';
import { SlowWork } from './slow-work.ts';
import { checkSpace, isFull, needsSpace } from './space.ts';

interface RoomEvents {
  /** Entries were committed. */
  grew: [deltas: readonly Delta[]];
  /** The database has lost entries, so what viewers hold may never have happened. */
  reloaded: [];
  /** The room's time has jumped forward. */
  jumped: [];
  /** A seat's own board has changed. */
  own: [seat: string];
  /** The room was deleted, or is damaged. */
  ended: [reason: Refusal];
}

const READS_AT_ONCE = 2;

/** A room in memory: its log, the clock that runs while it is watched, and its players' own boards. */
export class Room extends EventEmitter<RoomEvents> {
  readonly ownBoards: OwnBoards;
  readonly record: ActivityRecord;
  readonly runs: RunRecord;
  /** Runs a player's or a spectator's request to read the room when its turn has come, so that a crowd of them delays no other room. */
  readonly reading = pLimit(READS_AT_ONCE);
  /** Where its host last came from, or else its first visitor. It is never stored. */
  hostAddress = '';
  readonly #clock: Scheduler;
  #isWatched = false;
  #isClosed = false;
  #finishingOverdue: Promise<void> | undefined;
  #clockRun: Promise<unknown> | undefined;
  #hasCheckedBoards = false;

  constructor(
    readonly log: Log<RoomRecord, Delta>,
    private readonly services: Services,
    private readonly openLogs: OpenLogs,
    private readonly presence: PresenceTracker,
  ) {
    super();
    const stored = (author: string, bytes: number): void => services.allowances.charge(this, author, bytes);
    this.ownBoards = new OwnBoards(log, services, openLogs, {
      changed: (seat) => {
        this.emit('own', seat);
        this.#clock.reset();
      },
      stored,
    });
    this.record = new ActivityRecord(log, services.store);
    this.runs = new RunRecord(log, services.store);
    this.#clock = new Scheduler(
      log.clock,
      () => (this.#isWatched ? this.#nextTaskAt() : undefined),
      () => this.#runClock(),
      (error) => asRefusal(error, services.logger),
    );
    log.listener = {
      grew: (deltas) => {
        this.emit('grew', deltas);
        this.refreshTimers();
      },
      stored,
      reloaded: () => {
        this.ownBoards.close();
        this.emit('reloaded');
        this.refreshTimers();
      },
      ended: (reason) => this.emit('ended', reason),
    };
  }

  get id(): string {
    return this.log.id;
  }

  get title(): string {
    return this.log.secrets.get('title') ?? '';
  }

  /** The room's time, by which all its timers are given. */
  get now(): number {
    return this.log.clock.now();
  }

  get state(): RoomState {
    return this.log.state.room;
  }

  /** Who is connected, to any server. */
  get attendance(): Attendance {
    return this.presence.of(this.id);
  }

  /** Whether the host should be offered to extend the room. */
  get needsSpace(): boolean {
    return needsSpace(this.log, this.services.limits);
  }

  /** Who a key belongs to, if they may be here now. */
  admit(key: string): Actor {
    const actor = identify(this.log.secrets, key, this.services.ownerKey);
    checkAdmitted(this.state, actor);
    return actor;
  }

  /** Notes who is connected to this server. With nobody, the room sleeps. */
  attend(attendance: Attendance | undefined): void {
    if (this.#isClosed) return;
    this.presence.note(this.id, attendance);
    const wasWatched = this.#isWatched;
    this.#isWatched = attendance !== undefined;
    // Own boards care only whether anyone is there, and a whole class may come or go at once.
    if (wasWatched === this.#isWatched) this.#clock.reset();
    else this.refreshTimers();
  }

  /** Looks again at what is due, after anything that may have changed it. */
  refreshTimers(): void {
    // A time that lags would cut a later timer short when the room is loaded again, and make the room look unused.
    if (!runningActivity(this.state)?.endsAt && this.log.clock.catchUp()) this.emit('jumped');
    this.#clock.reset();
    this.ownBoards.follow(this.#isWatched);
  }

  /** A fresh place for the slow results of one command. */
  slowWork(): SlowWork {
    return new SlowWork(this.log, this.services, this.ownBoards, this.record);
  }

  /** What a decision at the head of this room's log, or of an own board's, may depend on. */
  context({ seq, secrets }: Pick<Head<unknown>, 'seq' | 'secrets'>, slow: SlowWork): Context {
    const { limits } = this.services;
    return {
      ...this.#moment(),
      seq,
      limits,
      secretOf: secretLookup(secrets),
      slow,
      randomSeed,
      newId: () => newId(8),
    };
  }

  /** Refuses one more player when as many are online as the server allows. */
  checkSpaceForPlayer(): void {
    const { players } = this.services.limits;
    if (this.attendance.online.length >= players) {
      throw new Refusal('room-full', `The room is at its limit of ${players} players online.`);
    }
  }

  async takeSeat(): Promise<NewSeat> {
    const seat = newId(8);
    const { token, secrets } = newToken(seat);
    await this.log.submit({
      author: GUEST,
      command: '{"type":"take-seat"}',
      decide: ({ state: { room } }) => {
        checkUnlocked(room);
        this.services.allowances.check(this, GUEST);
        this.checkSpaceForPlayer();
        checkFreeSeat(room, this.services.limits.seats);
        return { deltas: [{ type: 'seated', seat: newSeat(room, seat) }], secrets };
      },
    });
    return { seat, token };
  }

  /** Asks the host for a seat. Resolves with the request's id, and the key by which its answer is fetched. */
  async askToJoin(name: string): Promise<{ id: string; key: string }> {
    const request = { id: newId(8), key: newKey() };
    await this.log.submit({
      author: GUEST,
      command: '{"type":"ask-to-join"}',
      decide: (head) => {
        checkSpace(head, GUEST, this.services.limits);
        this.services.allowances.check(this, GUEST);
        return decideJoinRequest(head.state.room, head.secrets, { ...request, name, at: this.now });
      },
    });
    return request;
  }

  /** Gives the room a new host key, if the one that asks is still the host's. Its other holders are cut off. */
  async renewHostKey(presentKey: string, key: string): Promise<void> {
    await this.log.submit({
      author: HOST,
      command: '{"type":"renew","link":"host"}',
      decide: ({ secrets }) => {
        identify(secrets, presentKey, this.services.ownerKey);
        this.services.allowances.checkGoverning(this);
        return { deltas: [{ type: 'renewed', link: 'host' }], secrets: hostKeySecret(secrets, key) };
      },
    });
  }

  /**
   * Finishes an activity that should have ended while nobody watched, and so no clock ran. If the store cannot be
   * written just now, the room can still be read as it stands.
   */
  finishOverdue(): Promise<void> | undefined {
    if (!this.#isWatched) this.refreshTimers();
    if (!runningActivity(this.state)) return undefined;
    return (this.#finishingOverdue ??= this.#finishIfDue()
      .catch((error: unknown) => void asRefusal(error, this.services.logger))
      .finally(() => (this.#finishingOverdue = undefined)));
  }

  /** Leaves memory. */
  close(): void {
    this.attend(undefined);
    this.#isClosed = true;
    this.ownBoards.close();
    this.openLogs.release(this.log);
  }

  async #finishIfDue(): Promise<void> {
    const contest = runningContest(this.state);
    // Only the boards can tell whether the server was finishing their contest when it stopped.
    if (contest && !this.#hasCheckedBoards) await this.ownBoards.states(contest, this.state);
    this.#hasCheckedBoards = true;
    const task = this.#nextTask(this.log.state);
    if (task?.type === 'finish-activity' && task.at <= this.now) await this.#runClock();
  }

  #moment(): Moment {
    return { now: this.now, online: this.presence.online(this.id) };
  }

  /** A contest whose ending was cut short, by a crash or a failing store, is finished before anything else. */
  #nextTask({ room, pace }: RoomRecord, moment = this.#moment()): ClockTask | undefined {
    const at = this.ownBoards.resumeEndingAt();
    if (at === undefined) return nextClockTask(room, pace, moment);
    return { type: 'finish-activity', at: Math.min(at, runningContest(room)?.endsAt ?? at) };
  }

  #nextTaskAt(): number | undefined {
    return this.#nextTask(this.log.state)?.at;
  }

  /** Does the task that is due. There may be none, because another server has just done it. */
  #runClock(): Promise<unknown> {
    if (this.#clockRun) return this.#clockRun;
    const slow = this.slowWork();
    const decide = (head: Head<RoomRecord>): Decision<Delta> => {
      const { room } = head.state;
      const context = this.context(head, slow);
      const task = this.#nextTask(head.state, context);
      if (!task || task.at > context.now) return { deltas: [] };
      const { limits, allowances } = this.services;
      const mustRest =
        (task.type === 'tick' || task.type === 'run-ahead') &&
        (isFull(head, limits) || !allowances.allows(this, CLOCK));
      return { deltas: decideClockTask(room, mustRest ? 'rest' : task.type, context) };
    };
    return (this.#clockRun = slow
      .submit(this.log, { author: CLOCK, command: '{"type":"tick"}', decide })
      .finally(() => (this.#clockRun = undefined)));
  }
}
