import { EventEmitter } from 'node:events';
import type { NewSeat } from '../../shared/protocol/api.ts';
import type { Envelope } from '../../shared/protocol/events.ts';
import { Refusal } from '../../shared/refusal.ts';
import { nextChore } from '../../shared/room/chores.ts';
import type { Moment } from '../../shared/room/decide.ts';
import { checkUnlocked } from '../../shared/room/permissions.ts';
import { authorOf, CLOCK, GUEST, type Actor } from '../../shared/room/roles.ts';
import { newSeat } from '../../shared/room/seats.ts';
import type { Delta, RoomState } from '../../shared/room/state.ts';
import { asRefusal } from '../failures.ts';
import type { Limits } from '../limits.ts';
import type { Log } from '../log/log.ts';
import type { Shelf } from '../log/shelf.ts';
import type { Services } from '../services.ts';
import { Alarm } from './alarm.ts';
import type { Attendance } from './attendance.ts';
import type { RoomRecord } from './machines.ts';
import { OwnBoards } from './own-boards.ts';
import type { PresenceBook } from './presence.ts';
import { newId, newToken, storedCommand } from './secrets.ts';
import { doChore, judge, type Surroundings } from './verdict.ts';

interface RoomEvents {
  /** Entries were committed. */
  grew: [deltas: readonly Delta[]];
  /** A seat's own board has changed. */
  own: [seat: string];
  /** The room was deleted, or is damaged. */
  ended: [reason: Refusal];
}

/** A room in memory: its log, the clock that runs while it is watched, and its players' own boards. */
export class Room extends EventEmitter<RoomEvents> implements Surroundings {
  readonly limits: Limits;
  readonly ownBoards: OwnBoards;
  readonly #clock: Alarm;
  #isWatched = false;
  #isClosed = false;

  constructor(
    readonly title: string,
    readonly log: Log<RoomRecord, Delta>,
    services: Services,
    private readonly shelf: Shelf,
    private readonly presence: PresenceBook,
  ) {
    super();
    this.limits = services.limits;
    this.ownBoards = new OwnBoards(log, services, shelf, (seat) => this.emit('own', seat));
    this.#clock = new Alarm(
      () => (this.#isWatched ? this.#choreAt() : undefined),
      () => this.#doChore(),
      (error) => asRefusal(error, services.logger),
    );
    log.listener = {
      grew: (deltas) => {
        this.emit('grew', deltas);
        this.stir();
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

  moment(): Moment {
    return { now: Date.now(), online: new Set(this.attendance.online) };
  }

  /** Notes who is connected to this server. With nobody, the room sleeps. */
  attend(attendance: Attendance | undefined): void {
    if (this.#isClosed) return;
    this.presence.note(this.id, attendance);
    this.#isWatched = attendance !== undefined;
    this.stir();
  }

  /** Looks again at what is due, after anything that may have changed it. */
  stir(): void {
    this.#clock.reset();
    this.ownBoards.follow(this.#isWatched);
  }

  /** Resolves with the command's seq once it is durable. */
  async send(actor: Actor, envelope: Envelope): Promise<number> {
    if (envelope.board !== undefined) return this.ownBoards.send(actor, envelope);
    const { id, deadline, command } = envelope;
    const order = { id, deadline, author: authorOf(actor), command: storedCommand(command) };
    try {
      return await this.log.submit({ ...order, decide: (head) => judge(head, command, actor, this) });
    } catch (cause) {
      // Own boards are sealed before the room's entry is made, so "nothing was changed" would be untrue.
      const isUnavailable = cause instanceof Refusal && cause.code === 'unavailable';
      if (command.type !== 'finish-activity' || !isUnavailable || !this.ownBoards.isEnding) throw cause;
      throw new Refusal('timeout', 'The activity has only partly ended. Finish it again.', { cause });
    }
  }

  /** Refuses one more player when as many are online as the server allows. */
  checkSpaceForPlayer(): void {
    const { players } = this.limits;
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
        const { seats } = this.limits;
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
    if (activity?.results === null && activity.endsAt <= Date.now()) await this.#doChore();
  }

  /** Leaves memory. */
  close(): void {
    this.attend(undefined);
    this.#isClosed = true;
    this.ownBoards.close();
    this.shelf.putAway(this.log);
  }

  #choreAt(): number | undefined {
    return nextChore(this.state, this.log.state.pace, this.moment())?.at;
  }

  #doChore(): Promise<number> {
    return this.log.submit({
      author: CLOCK,
      command: '{"type":"tick"}',
      decide: (head) => doChore(head, this),
    });
  }
}
