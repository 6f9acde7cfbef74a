import { turnOf } from '../../shared/games/models.ts';
import { BEAT_MS } from '../../shared/protocol/events.ts';
import type { Addresses } from '../../shared/protocol/links.ts';
import { Refusal } from '../../shared/refusal.ts';
import { checkAdmitted } from '../../shared/room/permissions.ts';
import type { Actor } from '../../shared/room/roles.ts';
import type { Delta } from '../../shared/room/state.ts';
import { asRefusal } from '../failures.ts';
import type { Room } from '../rooms/room.ts';
import { identify } from '../rooms/secrets.ts';
import type { Services } from '../services.ts';
import { accessTo } from './access.ts';
import { ContestFeed } from './contest-feed.ts';
import { Feed } from './feed.ts';
import { RollCall } from './roll-call.ts';
import { Tier } from './tier.ts';
import type { Viewer } from './viewer.ts';
import { Message } from './message.ts';

/** How often {@link Audience.pulse} is to be called. */
export const PULSE_MS = 250;

/** The windows trade delay for CPU. Workload B of the benchmark measures both. */
const PLAYERS_WINDOW_MS = 25;
const LONGEST_WINDOW_MS = 250;
const SPECTATORS_PER_MS = 8.5;
/** Tabs, screens and bare keys are not players, but may not be without number either. */
const CONNECTIONS_PER_PLAYER = 4;

/** The viewers that one room has on this server. Hosts and screens count among the players' tier. */
export class Audience {
  readonly feed: Feed;
  readonly #players: Tier;
  readonly #spectators: Tier;
  readonly #rollCall: RollCall;
  readonly #contest: ContestFeed;
  #turn: number;
  #wasCurrent = true;

  constructor(
    readonly room: Room,
    private readonly services: Services,
    private readonly addresses: () => Addresses,
  ) {
    const { metrics } = services;
    this.feed = new Feed(room, metrics);
    this.#players = new Tier(this.feed, metrics, () => PLAYERS_WINDOW_MS);
    this.#spectators = new Tier(this.feed, metrics, (count) =>
      Math.min(LONGEST_WINDOW_MS, Math.max(PLAYERS_WINDOW_MS, count / SPECTATORS_PER_MS)),
    );
    this.#rollCall = new RollCall(room, this.#players, this.#spectators);
    this.#contest = new ContestFeed(room, this.feed, this.#players, this.#spectators);
    this.#turn = turnOf(room.state.board);
    room.on('grew', this.#onGrew).on('own', this.#onOwn).on('ended', this.#onEnded);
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
    this.#tierOf(viewer).viewers.add(viewer);
    viewer.seen = this.room.log.seq;
    this.#rollCall.count();
    this.#sendAccess([viewer]);
    this.feed.update(viewer);
    viewer.send(this.#rollCall.greet(viewer.actor.role));
    this.#contest.greet(viewer);
    const { run, limits } = this.services;
    viewer.send(Message.of('ready', { time: Date.now(), run, messageBytes: limits.messageBytes }));
  }

  remove(viewer: Viewer): void {
    this.#tierOf(viewer).viewers.delete(viewer);
    this.#rollCall.count();
  }

  /** Sends what goes by the clock: presence, the wall, and a heartbeat to those who have heard nothing else. */
  pulse(isCurrent: boolean): void {
    const now = performance.now();
    this.#rollCall.pulse(now);
    this.#contest.pulse(now);
    for (const tier of [this.#players, this.#spectators]) {
      const isQuiet = now - tier.spokeAt >= BEAT_MS - PULSE_MS;
      if (isQuiet || isCurrent !== this.#wasCurrent)
        tier.broadcast(Message.of('beat', this.room.log.seq, isCurrent));
    }
    this.#wasCurrent = isCurrent;
  }

  /** Sends what still waits for its window, and lets the room sleep. */
  close(): void {
    this.#players.flush();
    this.#spectators.flush();
    this.room.off('grew', this.#onGrew).off('own', this.#onOwn).off('ended', this.#onEnded);
    this.room.attend(undefined);
  }

  #tierOf({ actor }: Viewer): Tier {
    return actor.role === 'watch' ? this.#spectators : this.#players;
  }

  readonly #onGrew = (deltas: readonly Delta[]): void => {
    const has = (...types: Delta['type'][]): boolean => deltas.some(({ type }) => types.includes(type));
    // Those who have lost their right to be here go first, before anything new can reach them.
    if (has('removed', 'renewed')) this.#dismissUnwelcome(this.#players.viewers);
    if (has('renewed')) this.#dismissUnwelcome(this.#spectators.viewers);
    if (has('renamed', 'renewed', 'guessed', 'activity-started')) this.#sendAccess(this.#players.viewers);

    const turn = turnOf(this.room.state.board);
    this.#players.notify(turn !== this.#turn);
    this.#spectators.notify(turn !== this.#turn);
    this.#turn = turn;
    this.#contest.notify();
  };

  readonly #onOwn = (seat: string): void => this.#contest.notify(seat);

  readonly #onEnded = (reason: Refusal): void => {
    for (const viewer of [...this.#players.viewers, ...this.#spectators.viewers])
      viewer.dismiss(reason.toJSON());
  };

  #dismissUnwelcome(viewers: Iterable<Viewer>): void {
    const welcome = new Set<string>();
    for (const viewer of viewers) {
      try {
        if (!welcome.has(viewer.key))
          checkAdmitted(this.room.state, identify(this.room.log.secrets, viewer.key));
        welcome.add(viewer.key);
      } catch (error) {
        viewer.dismiss(asRefusal(error, this.services.logger).toJSON());
      }
    }
  }

  #sendAccess(viewers: Iterable<Viewer>): void {
    const accessOf = accessTo(this.room, this.addresses);
    for (const viewer of viewers) {
      const message = Message.of('access', accessOf(viewer.actor));
      if (message.packet !== viewer.access) viewer.send(message);
      if (viewer.actor.role !== 'watch') viewer.access = message.packet;
    }
  }
}
