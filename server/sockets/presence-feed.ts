import { ROLL_CALL_MS, type Presence } from '../../shared/protocol/events.ts';
import type { Role } from '../../shared/room/roles.ts';
import type { Attendance } from '../rooms/presence.ts';
import type { Room } from '../rooms/room.ts';
import type { BroadcastGroup } from './broadcast-group.ts';
import { Message } from './message.ts';

/** A player is current if it has confirmed the entry that was the head this long ago. */
const CONFIRM_WITHIN_MS = 2000;
/** Spectators may be thousands, and arrive in storms, so their counts are sent seldom. */
const SPECTATOR_NEWS_MS = 2000;

/** Counts who is in a room, and tells them when that changes. */
export class PresenceFeed {
  /** The room's recent heads, since a roll call began. */
  readonly #heads: { readonly time: number; readonly seq: number }[] = [];
  readonly #told = new Map<Role, string>();
  /** The attendance of which there is nothing more to tell. */
  #settled: Attendance | undefined;
  #spectatorsToldAt = 0;
  #rollCallEndsAt = 0;

  constructor(
    private readonly room: Room,
    private readonly players: BroadcastGroup,
    private readonly spectators: BroadcastGroup,
  ) {}

  /** Begins a roll call, or prolongs it. */
  callRoll(): void {
    this.#rollCallEndsAt = performance.now() + ROLL_CALL_MS;
  }

  /** Tells the room who is connected to this server. */
  count(): void {
    const expected = this.#heads[0]?.seq ?? Infinity;
    const online = new Set<string>();
    const current = new Set<string>();
    let [hosts, screens] = [0, 0];
    for (const { actor, seen } of this.players.viewers) {
      if (actor.role === 'host') hosts++;
      if (actor.role === 'screen') screens++;
      if (actor.seat !== null) online.add(actor.seat);
      if (actor.seat !== null && seen >= expected) current.add(actor.seat);
    }
    this.room.attend({
      online: [...online],
      rollCall: performance.now() < this.#rollCallEndsAt,
      current: [...current],
      hosts,
      screens,
      spectators: this.spectators.viewers.size,
    });
  }

  /** What a role is told now. */
  messageFor(role: Role): Message {
    const { online, rollCall, current, spectators, hosts, screens } = this.room.attendance;
    const counts = { players: online.length, spectators };
    const roster =
      role === 'watch'
        ? counts
        : {
            ...counts,
            online,
            hosted: hosts > 0,
            ...(screens > 0 && { projected: true }),
            ...(rollCall && { rollCall }),
          };
    const hasHadTime = (this.#heads[0]?.time ?? Infinity) <= performance.now() - CONFIRM_WITHIN_MS;
    const presence: Presence =
      role === 'host' && hasHadTime ? { ...roster, current: current.length } : roster;
    return Message.of('presence', presence);
  }

  /** What a newcomer is told. It may differ from what the others know, so the next news goes to all. */
  greet(role: Role): Message {
    const message = this.messageFor(role);
    if (this.#told.get(role) !== message.packet) this.#told.delete(role);
    return message;
  }

  /** Sends each role whatever is news to it. */
  pulse(now: number): void {
    this.#followRollCall(now);
    const { attendance } = this.room;
    if (attendance === this.#settled) return;
    this.#settled = undefined;

    const news = new Map<Role, Message | undefined>();
    for (const viewer of this.players.viewers) {
      const { role } = viewer.actor;
      if (!news.has(role)) news.set(role, this.#news(role));
      const message = news.get(role);
      if (message) viewer.send(message);
    }
    if (now - this.#spectatorsToldAt < SPECTATOR_NEWS_MS) return;
    this.#settled = attendance;
    const counts = this.#news('watch');
    if (!counts) return;
    this.#spectatorsToldAt = now;
    this.spectators.broadcast(() => counts);
  }

  #followRollCall(now: number): void {
    if (now >= this.#rollCallEndsAt && !this.room.attendance.rollCall && this.#heads.length === 0) return;
    this.#heads.push({ time: now, seq: this.room.log.seq });
    while ((this.#heads[1]?.time ?? now) <= now - CONFIRM_WITHIN_MS) this.#heads.shift();
    this.count();
    if (!this.room.attendance.rollCall) this.#heads.length = 0;
  }

  #news(role: Role): Message | undefined {
    const message = this.messageFor(role);
    if (this.#told.get(role) === message.packet) return undefined;
    this.#told.set(role, message.packet);
    return message;
  }
}
