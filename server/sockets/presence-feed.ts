import type { Presence } from '../../shared/protocol/events.ts';
import type { Role } from '../../shared/room/roles.ts';
import type { Room } from '../rooms/room.ts';
import type { BroadcastGroup } from './broadcast-group.ts';
import { Message } from './message.ts';

/** A player is current if it has confirmed the entry that was the head this long ago. */
const CONFIRM_WITHIN_MS = 2000;
/** Spectators may be thousands, and arrive in storms, so their counts are sent seldom. */
const SPECTATOR_NEWS_MS = 2000;

/** Counts who is in a room, and tells them when that changes. */
export class PresenceFeed {
  readonly #heads: { readonly time: number; readonly seq: number }[] = [];
  readonly #told = new Map<Role, string>();
  #spectatorsToldAt = 0;

  constructor(
    private readonly room: Room,
    private readonly players: BroadcastGroup,
    private readonly spectators: BroadcastGroup,
  ) {}

  /** Tells the room who is connected to this server. */
  count(): void {
    const expected = this.#heads[0]?.seq ?? 0;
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
      current: [...current],
      hosts,
      screens,
      spectators: this.spectators.viewers.size,
    });
  }

  /** What a role is told now. */
  messageFor(role: Role): Message {
    const { online, current, spectators, hosts, screens } = this.room.attendance;
    const counts = { players: online.length, spectators };
    const roster =
      role === 'watch'
        ? counts
        : { ...counts, online, hosted: hosts > 0, ...(screens > 0 && { projected: true }) };
    const presence: Presence = role === 'host' ? { ...roster, current: current.length } : roster;
    return Message.of('presence', presence);
  }

  /** What a newcomer is told. It may differ from what the others know, so the next news goes to all. */
  greet(role: Role): Message {
    const message = this.messageFor(role);
    if (this.#told.get(role) !== message.packet) this.#told.delete(role);
    return message;
  }

  /** Counts, and sends each role whatever is news to it. */
  pulse(now: number): void {
    this.#heads.push({ time: now, seq: this.room.log.seq });
    while ((this.#heads[1]?.time ?? now) <= now - CONFIRM_WITHIN_MS) this.#heads.shift();
    this.count();
    // This also notices a clock that has jumped, and opens own boards again that have failed to open.
    this.room.refreshTimers();

    const news = new Map<Role, Message | undefined>();
    for (const viewer of this.players.viewers) {
      const { role } = viewer.actor;
      if (!news.has(role)) news.set(role, this.#news(role));
      const message = news.get(role);
      if (message) viewer.send(message);
    }
    if (now - this.#spectatorsToldAt < SPECTATOR_NEWS_MS) return;
    const counts = this.#news('watch');
    if (!counts) return;
    this.#spectatorsToldAt = now;
    this.spectators.broadcast(() => counts);
  }

  #news(role: Role): Message | undefined {
    const message = this.messageFor(role);
    if (this.#told.get(role) === message.packet) return undefined;
    this.#told.set(role, message.packet);
    return message;
  }
}
