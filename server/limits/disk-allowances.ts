import { Refusal } from '../../shared/refusal.ts';
import { CLOCK, HOST } from '../../shared/room/roles.ts';
import type { Store } from '../store/store.ts';
import type { Limits } from './limits.ts';
import { RateLimiter } from './rate-limiter.ts';

const HOUR_SECONDS = 3600;
const DAY_SECONDS = 24 * HOUR_SECONDS;
/** While the disk is nearly full, a byte counts as so many. That leaves a class enough for its lessons. */
const SCARCITY = 100;
/** The players of one room may use one in so many of what those of all its address's rooms may. */
const ROOMS_SHARE = 4;
/** What a room's host may store in a day to govern it, once their allowance is spent. */
const RESERVE_BYTES = 64 * 1024;
const LOOK_AT_DISK_EVERY_MS = 5000;

/** A room, and the network address from which it is hosted. */
export interface HostedRoom {
  readonly id: string;
  readonly hostAddress: string;
}

/**
 * How much each person may store. Whoever can make one room can make many, with many seats in each, so all the rooms of
 * one address share their allowance. Hosts and players have one each, and no class may use all of the players'.
 */
export class DiskAllowances {
  readonly #hosts: RateLimiter;
  readonly #players: RateLimiter;
  readonly #classes: RateLimiter;
  readonly #seats: RateLimiter;
  readonly #reserves = new RateLimiter(RESERVE_BYTES, DAY_SECONDS, 'the reserve of a room');
  #isDiskShort = false;
  #lookedAt = -Infinity;

  constructor(
    private readonly limits: Limits,
    private readonly store: Store,
    /** Where rooms are made only with a key, each has an allowance of its own: a school shares one address. */
    private readonly sharedBy: 'address' | 'room',
  ) {
    const { storedBytesPerDay: daily, playerBytesPerHour: hourly } = limits;
    const where = sharedBy === 'room' ? 'of one room' : 'of the rooms that one address hosts';
    this.#hosts = new RateLimiter(daily, DAY_SECONDS, `${daily} stored bytes a day for the hosts ${where}`);
    this.#players = new RateLimiter(
      daily,
      DAY_SECONDS,
      `${daily} stored bytes a day for the players ${where}`,
    );
    const share = sharedBy === 'room' ? daily : Math.ceil(daily / ROOMS_SHARE);
    this.#classes = new RateLimiter(
      share,
      DAY_SECONDS,
      `${share} stored bytes a day for the players of one room`,
    );
    this.#seats = new RateLimiter(hourly, HOUR_SECONDS, `${hourly} stored bytes an hour for a player`);
  }

  /** Whether an author may store anything more in a room. What the clock stores counts as the host's. */
  allows(room: HostedRoom, author: string): boolean {
    return this.#allowancesOf(room, author).every(([limiter, key]) => limiter.allows(key));
  }

  /** Refuses an author who may store nothing more just now. */
  check(room: HostedRoom, author: string): void {
    if (this.#isDiskShort && !this.allows(room, author))
      throw new Refusal(
        'storage-full',
        "The server's disk is nearly full, so it stores very little. Wait a moment.",
      );
    for (const [limiter, key] of this.#allowancesOf(room, author)) limiter.check(key);
  }

  /** The same for a host who freezes, locks, removes or finishes. Whatever else has been stored, they need to be able to. */
  checkGoverning(room: HostedRoom): void {
    if (!this.#reserves.allows(room.id)) this.check(room, HOST);
  }

  /** Counts what has been stored. */
  charge(room: HostedRoom, author: string, bytes: number): void {
    if (author === HOST && !this.allows(room, HOST)) return this.#reserves.charge(room.id, bytes);
    for (const [limiter, key] of this.#allowancesOf(room, author))
      limiter.charge(key, this.#isDiskShort ? bytes * SCARCITY : bytes);
    if (performance.now() - this.#lookedAt < LOOK_AT_DISK_EVERY_MS) return;
    this.#lookedAt = performance.now();
    this.store.freeBytes().then(
      (free) => (this.#isDiskShort = free < this.limits.freeDiskBytes),
      // The last answer stands.
      () => {},
    );
  }

  #allowancesOf({ id, hostAddress }: HostedRoom, author: string): [RateLimiter, string][] {
    const shared = this.sharedBy === 'room' ? id : hostAddress;
    if (author === HOST || author === CLOCK) return [[this.#hosts, shared]];
    return [
      [this.#seats, `${id}/${author}`],
      [this.#classes, id],
      [this.#players, shared],
    ];
  }
}
