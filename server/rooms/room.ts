import { EventEmitter } from 'node:events';
import type { NewSeat } from '../../shared/protocol/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import { decideClockTask, nextClockTask } from '../../shared/room/clock.ts';
import type { Context, Decision, Moment } from '../../shared/room/context.ts';
import { checkUnlocked } from '../../shared/room/permissions.ts';
import { CLOCK, GUEST } from '../../shared/room/roles.ts';
import { newSeat } from '../../shared/room/seats.ts';
import type { Delta, RoomState } from '../../shared/room/state.ts';
import type { Log } from '../log/log.ts';
import type { OpenLogs } from '../log/open-logs.ts';
import type { Head } from '../log/reducer.ts';
import { newId, randomSeed } from '../services/ids.ts';
import { asRefusal } from '../services/logger.ts';
import type { Services } from '../services/services.ts';
import { newToken } from './keys.ts';
import { OwnBoards } from './own-boards.ts';
import type { Attendance, PresenceTracker } from './presence.ts';
import type { RoomRecord } from './reducers.ts';
import { Scheduler } from './scheduler.ts';
import { secretLookup } from './secrets.ts';
import { SlowWork } from './slow-work.ts';

interface RoomEvents {
  /** Entries were committed. */
  grew: [deltas: readonly Delta[]];
  /** A seat's own board has changed. */
  own: [seat: string];
  /** The room was deleted, or is damaged. */
  ended: [reason: Refusal];
}

/** A room in memory: its log, the clock that runs while it is watched, and its players' own boards. */
export class Room extends EventEmitter<RoomEvents> {
  readonly ownBoards: OwnBoards;
  readonly #clock: Scheduler;
  #isWatched = false;
  #isClosed = false;
  #finishingOverdue: Promise<unknown> | undefined;

  constructor(
    readonly title: string,
    readonly log: Log<RoomRecord, Delta>,
    private readonly services: Services,
    private readonly openLogs: OpenLogs,
    private readonly presence: PresenceTracker,
  ) {
    super();
    this.ownBoards = new OwnBoards(log, services, openLogs, (seat) => this.emit('own', seat));
    this.#clock = new Scheduler(
      () => (this.#isWatched ? this.#nextTaskAt() : undefined),
      () => this.#runClock(),
      (error) => asRefusal(error, services.logger),
    );
    log.listener = {
      grew: (deltas) => {
        this.emit('grew', deltas);
        this.refreshTimers();
      },
      ended: (reason) => this.emit('ended', reason),
    };
  }

  get id(): string {
    return this.log.id;
  }

  get state(): RoomState {
    return this.log.state.room;
  }

  /** Who is connected, to any server. */
  get attendance(): Attendance {
    return this.presence.of(this.id);
  }

  /** Notes who is connected to this server. With nobody, the room sleeps. */
  attend(attendance: Attendance | undefined): void {
    if (this.#isClosed) return;
    this.presence.note(this.id, attendance);
    this.#isWatched = attendance !== undefined;
    this.refreshTimers();
  }

  /** Looks again at what is due, after anything that may have changed it. */
  refreshTimers(): void {
    this.#clock.reset();
    this.ownBoards.follow(this.#isWatched);
  }

  /** A fresh place for the slow results of one command. */
  slowWork(): SlowWork {
    return new SlowWork(this.id, this.services.workers, this.ownBoards);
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
        this.checkSpaceForPlayer();
        const { seats } = this.services.limits;
        if (room.seats.length >= seats)
          throw new Refusal('room-full', `The room is at its limit of ${seats} seats.`);
        return { deltas: [{ type: 'seated', seat: newSeat(room, seat) }], secrets };
      },
    });
    return { seat, token };
  }

  /** Finishes an activity whose time ran out while nobody watched, and so no clock ran. */
  async finishOverdue(): Promise<void> {
    const { activity } = this.state;
    if (activity?.results !== null || activity.endsAt > Date.now()) return;
    await (this.#finishingOverdue ??= this.#runClock().finally(() => (this.#finishingOverdue = undefined)));
  }

  /** Leaves memory. */
  close(): void {
    this.attend(undefined);
    this.#isClosed = true;
    this.ownBoards.close();
    this.openLogs.release(this.log);
  }

  #moment(): Moment {
    return { now: Date.now(), online: this.presence.online(this.id) };
  }

  #nextTaskAt(): number | undefined {
    return nextClockTask(this.state, this.log.state.pace, this.#moment())?.at;
  }

  /** Does the task that is due. There may be none, because another server has just done it. */
  #runClock(): Promise<number> {
    const slow = this.slowWork();
    const decide = (head: Head<RoomRecord>): Decision<Delta> => {
      const { room, pace } = head.state;
      const context = this.context(head, slow);
      const task = nextClockTask(room, pace, context);
      if (!task || task.at > context.now) return { deltas: [] };
      const isFull = task.type === 'tick' && head.seq >= this.services.limits.entries;
      return { deltas: decideClockTask(room, isFull ? 'rest' : task.type, context) };
    };
    return slow.submit(this.log, { author: CLOCK, command: '{"type":"tick"}', decide });
  }
}
