import { turnOf } from '../../shared/games/models.ts';
import type { Addresses } from '../../shared/protocol/addresses.ts';
import { Refusal } from '../../shared/refusal.ts';
import { hasTrait } from '../../shared/room/entry-traits.ts';
import type { Actor } from '../../shared/room/roles.ts';
import type { Delta } from '../../shared/room/state.ts';
import type { Room } from '../rooms/room.ts';
import { asRefusal } from '../services/logger.ts';
import type { Services } from '../services/services.ts';
import { AccessFeed } from './access-feed.ts';
import { BroadcastGroup } from './broadcast-group.ts';
import { LogFeed } from './log-feed.ts';
import { Message } from './message.ts';
import { PresenceFeed } from './presence-feed.ts';
import type { Viewer } from './viewer.ts';
import { WallFeed } from './wall-feed.ts';
import { WorkFeed } from './work-feed.ts';

/** How often {@link Audience.pulse} is to be called. */
export const PULSE_MS = 250;

/** The windows trade delay for CPU. Workload B of the benchmark measures both. */
const PLAYERS_WINDOW_MS = 25;
const LONGEST_WINDOW_MS = 250;
const SPECTATORS_PER_MS = 15;
/** Tabs, screens and bare keys are not players, but may not be without number either. */
const CONNECTIONS_PER_PLAYER = 4;
/** The owner's key can end without any entry, so hosts' keys are tried again this often. */
const TRY_HOST_KEYS_EVERY_MS = 2000;

/** The viewers that one room has on this server. Hosts and screens count among the players' group. */
export class Audience {
  readonly feed: LogFeed;
  readonly #players: BroadcastGroup;
  readonly #spectators: BroadcastGroup;
  readonly #access: AccessFeed;
  readonly #presence: PresenceFeed;
  readonly #wall: WallFeed;
  readonly #work: WorkFeed;
  readonly #beatMs: number;
  #turn: number;
  #wasCurrent = true;
  #hostKeysTriedAt = performance.now();
  #recount: NodeJS.Immediate | undefined;

  constructor(
    readonly room: Room,
    private readonly services: Services,
    addresses: () => Addresses,
  ) {
    const { metrics, limits } = services;
    this.#beatMs = limits.heartbeatSeconds * 1000;
    this.feed = new LogFeed(room, metrics);
    this.#players = new BroadcastGroup(this.feed, metrics, () => PLAYERS_WINDOW_MS);
    this.#spectators = new BroadcastGroup(this.feed, metrics, (count) =>
      Math.min(LONGEST_WINDOW_MS, Math.max(PLAYERS_WINDOW_MS, count / SPECTATORS_PER_MS)),
    );
    this.#access = new AccessFeed(room, addresses, this.#players, this.#spectators);
    this.#presence = new PresenceFeed(room, this.#players, this.#spectators);
    this.#wall = new WallFeed(room, this.#players, this.#spectators);
    this.#work = new WorkFeed(room, this.feed, this.#players);
    this.#turn = turnOf(room.state.board);
    room
      .on('grew', this.#onGrew)
      .on('reloaded', this.#onReloaded)
      .on('jumped', this.#onJumped)
      .on('work', this.#onWork)
      .on('ended', this.#onEnded);
  }

  get isEmpty(): boolean {
    return this.#players.viewers.size + this.#spectators.viewers.size === 0;
  }

  /** Refuses a newcomer for whom there is no space. There always is for the host. */
  checkSpace({ role, seat }: Actor): void {
    const { players, spectators } = this.services.limits;
    const { attendance } = this.room;
    if (role === 'watch' && attendance.spectators >= spectators) {
      throw new Refusal('room-full', `The room is at its limit of ${spectators} spectators.`);
    }
    if (role === 'watch' || role === 'host') return;
    if (seat !== null && !attendance.online.includes(seat)) this.room.checkSpaceForPlayer();
    if (this.#players.viewers.size >= players * CONNECTIONS_PER_PLAYER + 1) {
      throw new Refusal('room-full', `The room is at its limit of connections for ${players} players.`);
    }
  }

  /** Takes a viewer in, and tells it everything. */
  add(viewer: Viewer): void {
    this.#groupOf(viewer).viewers.add(viewer);
    viewer.seen = this.room.log.seq;
    this.#presence.count();
    this.#access.greet(viewer);
    this.feed.update(viewer);
    viewer.send(this.#presence.greet(viewer.actor.role));
    this.#work.greet(viewer);
    this.#wall.greet(viewer);
    viewer.send(this.#ready());
  }

  /** Starts a viewer afresh that asks for it, but not as often as it likes. */
  resync(viewer: Viewer): void {
    if (!this.feed.resync(viewer)) return;
    this.#work.greet(viewer);
    this.#wall.greet(viewer);
  }

  /** Has the players confirm what they get, if it is a host who asks. */
  callRoll({ actor }: Viewer): void {
    if (actor.role === 'host') this.#presence.callRoll();
  }

  remove(viewer: Viewer): void {
    this.#groupOf(viewer).viewers.delete(viewer);
    // When a whole class leaves at once, it is counted once.
    this.#recount ??= setImmediate(() => {
      this.#recount = undefined;
      this.#presence.count();
    });
  }

  /** Sends what goes by the clock: presence, the wall, and a heartbeat to those who have heard nothing else. */
  pulse(isCurrent: boolean): void {
    const now = performance.now();
    if (now - this.#hostKeysTriedAt >= TRY_HOST_KEYS_EVERY_MS) {
      this.#hostKeysTriedAt = now;
      this.#dismissUnauthorized([...this.#players.viewers].filter(({ actor }) => actor.role === 'host'));
    }
    // This notices a clock that has jumped, and opens own boards again that have failed to open.
    this.room.refreshTimers();
    this.#presence.pulse(now);
    this.#wall.pulse(now);
    this.#access.pulse(now);
    for (const group of [this.#players, this.#spectators]) {
      const isQuiet = now - group.lastSentAt >= this.#beatMs - PULSE_MS;
      if (isQuiet || isCurrent !== this.#wasCurrent) group.broadcast(() => this.feed.beat(isCurrent));
    }
    this.#wasCurrent = isCurrent;
  }

  /** Sends what still waits for its window, and lets the room sleep. */
  close(): void {
    clearImmediate(this.#recount);
    this.#players.flush();
    this.#spectators.flush();
    this.room
      .off('grew', this.#onGrew)
      .off('reloaded', this.#onReloaded)
      .off('jumped', this.#onJumped)
      .off('work', this.#onWork)
      .off('ended', this.#onEnded);
    this.room.attend(undefined);
  }

  #ready(): Message {
    const { messageBytes } = this.services.limits;
    const { now: time, log } = this.room;
    return Message.of('ready', { time, run: log.generation, messageBytes, beatMs: this.#beatMs });
  }

  #groupOf({ actor }: Viewer): BroadcastGroup {
    return actor.role === 'watch' ? this.#spectators : this.#players;
  }

  readonly #onGrew = (deltas: readonly Delta[]): void => {
    // Those who have lost their right to be here go first, before anything new can reach them.
    if (deltas.some((delta) => hasTrait(delta, 'keys'))) this.#dismissUnauthorized(this.#players.viewers);
    if (deltas.some(({ type }) => type === 'renewed')) this.#dismissUnauthorized(this.#spectators.viewers);
    this.#access.notify(deltas);
    if (deltas.some(({ type }) => type === 'activity-reopened'))
      this.#players.viewers.forEach((viewer) => this.#work.greet(viewer));

    const turn = turnOf(this.room.state.board);
    this.#players.notify(turn !== this.#turn);
    this.#spectators.notify(turn !== this.#turn);
    this.#turn = turn;
    this.#wall.notify();
  };

  /** Everyone starts again from a snapshot. Seats, names and keys may be among what was lost. */
  readonly #onReloaded = (): void => {
    for (const group of [this.#players, this.#spectators]) {
      this.#dismissUnauthorized(group.viewers);
      for (const viewer of group.viewers) viewer.seq = -1;
      group.broadcast(() => undefined);
    }
    this.#access.refresh();
    this.#wall.notify();
  };

  readonly #onJumped = (): void => {
    for (const group of [this.#players, this.#spectators]) group.broadcast(() => this.#ready());
  };

  readonly #onWork = (activityId: string, seat: string): void => {
    this.#work.notify(activityId, seat);
    if (activityId !== this.room.state.onScreen) return;
    this.#access.notifyWork(seat);
    this.#wall.notify();
  };

  readonly #onEnded = (reason: Refusal): void => {
    for (const viewer of [...this.#players.viewers, ...this.#spectators.viewers])
      viewer.dismiss(reason.toJSON());
  };

  #dismissUnauthorized(viewers: Iterable<Viewer>): void {
    const actors = new Map<string, Actor>();
    for (const viewer of viewers) {
      try {
        const actor = actors.get(viewer.key) ?? this.room.admit(viewer.key);
        actors.set(viewer.key, actor);
        if (actor.seat !== viewer.actor.seat)
          throw new Refusal('unavailable', 'The host has moved you to another seat. Connect again.');
      } catch (error) {
        viewer.dismiss(asRefusal(error, this.services.logger).toJSON());
      }
    }
  }
}
