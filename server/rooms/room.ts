import { EventEmitter } from 'node:events';
import pLimit from 'p-limit';
import type { Board } from '../../shared/games/models.ts';
import type { NewSeat } from '../../shared/protocol/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import { apply } from '../../shared/room/apply.ts';
import type { Context, Moment } from '../../shared/room/context.ts';
import { decideFreeing } from '../../shared/room/exhibit.ts';
import { checkAdmitted, checkUnlocked } from '../../shared/room/permissions.ts';
import { GUEST, HOST, type Actor } from '../../shared/room/roles.ts';
import { checkFreeSeat, newSeat } from '../../shared/room/seats.ts';
import { runningActivity, type Delta, type RoomState } from '../../shared/room/state.ts';
import type { Log } from '../log/log.ts';
import type { OpenLogs } from '../log/open-logs.ts';
import type { Head } from '../log/reducer.ts';
import { NOTICED_LAG_MS } from '../log/steady-clock.ts';
import { newId, newKey } from '../services/ids.ts';
import type { Services } from '../services/services.ts';
import { ActivityRecord } from './activity-record.ts';
import { decideJoinRequest } from './join-requests.ts';
import { hostKeySecret, identify, newToken, secretsFreedBy } from './keys.ts';
import type { LiveRoom } from './live-room.ts';
import { lookUpIn } from './lookups.ts';
import type { Attendance, PresenceTracker } from './presence.ts';
import type { RoomRecord } from './reducers.ts';
import { RoomClock } from './room-clock.ts';
import { RoomWork } from './room-work.ts';
import { RunRecord } from './run-record.ts';
import type { SlowResults } from './slow-work.ts';
import { checkSpace, needsSpace } from './space.ts';

interface RoomEvents {
  /** Entries were committed. */
  grew: [deltas: readonly Delta[]];
  /** The database has lost entries, so what viewers hold may never have happened. */
  reloaded: [];
  /** The room's time has jumped forward. */
  jumped: [];
  /** A seat's own work in an activity has changed, or has been loaded. */
  work: [activityId: string, seat: string];
  /** The room was deleted, or is damaged. */
  ended: [reason: Refusal];
}

const READS_AT_ONCE = 2;

/** A room in memory: its log, the clock that runs while it is watched, and its players' own work. */
export class Room extends EventEmitter<RoomEvents> implements LiveRoom {
  readonly work: RoomWork;
  readonly record: ActivityRecord;
  readonly runs: RunRecord;
  /** Runs a player's or a spectator's request to read the room when its turn has come, so that a crowd of them delays no other room. */
  readonly reading = pLimit(READS_AT_ONCE);
  /** Where its host last came from, or else its first visitor. It is never stored. */
  hostAddress = '';
  readonly #clock: RoomClock;
  /** Who is connected to this server, if anyone is. */
  #here: Attendance | undefined;
  #isClosed = false;
  #offsetTold: number;

  constructor(
    readonly log: Log<RoomRecord, Delta>,
    private readonly services: Services,
    private readonly openLogs: OpenLogs,
    private readonly presence: PresenceTracker,
  ) {
    super();
    this.#offsetTold = log.clock.offset;
    this.work = new RoomWork(this, services, openLogs, (activityId, seat) =>
      this.emit('work', activityId, seat),
    );
    this.record = new ActivityRecord(log, services.store);
    this.runs = new RunRecord(log, services.store);
    this.#clock = new RoomClock(this, services);
    log.listener = {
      grew: (deltas) => {
        this.emit('grew', deltas);
        this.refreshTimers();
        // The store has logged the cause of a failure, and the next checkpoint makes up for it.
        if (deltas.some(({ type }) => type === 'checkpoint'))
          services.store.forget(log.id, log.firstSeq).catch(() => {});
      },
      stored: (author, bytes) => services.allowances.charge(this, author, bytes),
      reloaded: () => {
        this.work.close();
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

  get isWatched(): boolean {
    return this.#here !== undefined;
  }

  get seatsHere(): readonly string[] {
    return this.#here?.online ?? [];
  }

  get moment(): Moment {
    return { now: this.now, online: this.presence.online(this.id) };
  }

  /** Whether the host should be offered to extend the room. */
  get needsSpace(): boolean {
    return needsSpace(this.log, this.services.limits);
  }

  /** Who a key belongs to, if they may be here now. The token of a seat that has been merged opens its student's. */
  admit(key: string): Actor {
    const { role, seat } = identify(this.log.secrets, key, this.services.ownerKey);
    const actor = {
      role,
      seat: seat && (this.state.seats.find(({ id }) => id === seat)?.mergedInto ?? seat),
    };
    checkAdmitted(this.state, actor);
    return actor;
  }

  /** Notes who is connected to this server. With nobody, the room sleeps. */
  attend(attendance: Attendance | undefined): void {
    if (this.#isClosed) return;
    this.presence.note(this.id, attendance);
    this.#here = attendance;
    this.refreshTimers();
  }

  /** Looks again at what is due, after anything that may have changed it. */
  refreshTimers(): void {
    // A time that lags would cut a later timer short when the room is loaded again, and make the room look unused.
    const { clock } = this.log;
    if (!runningActivity(this.state)?.endsAt) clock.catchUp();
    if (clock.offset - this.#offsetTold > NOTICED_LAG_MS) {
      this.#offsetTold = clock.offset;
      this.emit('jumped');
    }
    this.#clock.reset();
    this.work.follow();
  }

  /** What a decision at the head of this room's log may depend on. */
  context({ seq }: Pick<Head<unknown>, 'seq'>, slow: SlowResults): Context {
    const { services } = this;
    const lookUp = lookUpIn(this, slow, services);
    return { ...this.moment, seq, limits: services.limits, slow, lookUp, newId: () => newId(8) };
  }

  /** The room's own board, also while an activity has put another in its place. */
  async homeBoard(): Promise<Board> {
    const { returnsTo } = runningActivity(this.state) ?? {};
    return returnsTo === undefined ? this.state.board : (await this.log.stateAt(returnsTo)).room.board;
  }

  /** Refuses one more player when as many are online as the server allows. */
  checkSpaceForPlayer(): void {
    const { players } = this.services.limits;
    if (this.attendance.online.length >= players) {
      throw new Refusal('room-full', `The room is at its limit of ${players} players online.`);
    }
  }

  async takeSeat(): Promise<NewSeat> {
    const { limits } = this.services;
    const seat = newId(8);
    const { token, secrets } = newToken(seat);
    await this.log.submit({
      author: GUEST,
      command: '{"type":"take-seat"}',
      decide: ({ state: { room } }) => {
        checkUnlocked(room);
        this.services.allowances.check(this, GUEST);
        this.checkSpaceForPlayer();
        // Whoever takes every seat of an exhibit must not keep the next visitor out.
        const freeing =
          room.exhibit && room.seats.length >= limits.seats ? decideFreeing(room, this.moment) : [];
        const freed = freeing.reduce(apply, room);
        checkFreeSeat(freed, limits.seats);
        return {
          deltas: [...freeing, { type: 'seated', seat: newSeat(freed, seat) }],
          secrets: { ...secretsFreedBy(freeing), ...secrets },
        };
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

  /** Finishes an activity whose time ran out while nobody watched, and so no clock ran. */
  finishOverdue(): Promise<void> | undefined {
    if (!this.isWatched) this.refreshTimers();
    return this.#clock.finishOverdue();
  }

  /** Leaves memory. */
  close(): void {
    this.attend(undefined);
    this.#isClosed = true;
    this.work.close();
    this.openLogs.release(this.log);
  }
}
