import { Refusal } from '../../shared/refusal.ts';
import { HOST, type Actor } from '../../shared/room/roles.ts';
import type { RoomState } from '../../shared/room/state.ts';
import { roomNotFound } from '../log/log.ts';
import { OpenLogs } from '../log/open-logs.ts';
import type { Secrets } from '../log/reducer.ts';
import { damaged } from '../log/replay.ts';
import { newId } from '../services/ids.ts';
import type { Services } from '../services/services.ts';
import { firstSecrets, HOST_PLAYS, identify, secretsToIdentify } from './keys.ts';
import { PresenceTracker } from './presence.ts';
import { ROOM_REDUCER } from './reducers.ts';
import { Room } from './room.ts';

/** Someone's stay in a room, which keeps it in memory. */
export interface Visit {
  readonly room: Room;
  readonly actor: Actor;
  /** Call it exactly once. */
  leave(): void;
}

interface Slot {
  readonly loading: Promise<Room>;
  room?: Room;
  visitors: number;
  eviction?: NodeJS.Timeout;
}

const ROOM_ID = /^[a-z0-9]{1,32}$/;
const TRIES_FOR_A_CODE = 10;

/** All rooms. One is loaded when a valid key asks for it, and leaves memory soon after its last visitor. */
export class Rooms {
  readonly openLogs: OpenLogs;
  readonly #presence: PresenceTracker;
  readonly #slots = new Map<string, Slot>();

  constructor(private readonly services: Services) {
    this.openLogs = new OpenLogs(services);
    this.#presence = new PresenceTracker(services.store, newId(8), () =>
      this.#slots.forEach(({ room }) => room?.refreshTimers()),
    );
  }

  /** Stores a new room. */
  async create(room: RoomState, title: string): Promise<{ id: string; hostKey: string; secrets: Secrets }> {
    for (let tries = 0; tries < TRIES_FOR_A_CODE; tries++) {
      const id = newId(12);
      const { secrets: keys, hostKey } = firstSecrets();
      const secrets = { ...keys, title, ...(room.seats.some((seat) => seat.id === HOST) && HOST_PLAYS) };
      const log = { log: id, creates: { parent: null }, secrets, author: HOST };
      if (await this.openLogs.create(log, ROOM_REDUCER, { type: 'created', room })) {
        this.services.logger.info({ room: id, game: room.board.game }, 'Room made');
        return { id, hostKey, secrets: new Map(Object.entries(secrets)) };
      }
    }
    throw new Refusal('unavailable', 'No free join code was found. Try again.');
  }

  /** Who a key belongs to, by the store alone. This costs one query, and works for a damaged room too. */
  async identify(id: string, key: string): Promise<Actor> {
    return identify(await this.secrets(id, secretsToIdentify(key)), key, this.services.ownerKey);
  }

  /** Some of a room's secrets, by the store alone. */
  async secrets(id: string, names: readonly string[]): Promise<Secrets> {
    const secrets = ROOM_ID.test(id)
      ? await this.services.store.secrets(id, ['key:host', ...names])
      : undefined;
    if (!secrets?.size) throw roomNotFound();
    return secrets;
  }

  /**
   * Lets a key that comes from a network address into its room, which is then at its true head. It may come as far as
   * the door of a locked one.
   */
  async enter(
    id: string,
    key: string,
    address: string,
    how: 'inside' | 'to-door' = 'inside',
  ): Promise<Visit> {
    // A wrong key must not be able to make us load a room.
    if (!this.#slots.has(id)) await this.identify(id, key);
    const slot = this.#slots.get(id) ?? this.#load(id);
    slot.visitors++;
    clearTimeout(slot.eviction);
    const leave = (): void => {
      if (--slot.visitors > 0 || this.#slots.get(id) !== slot) return;
      slot.eviction = setTimeout(() => this.#evict(id, slot), this.services.limits.idleSeconds * 1000);
    };
    try {
      const room = await slot.loading;
      await room.log.catchUp();
      const actor =
        how === 'inside' ? room.admit(key) : identify(room.log.secrets, key, this.services.ownerKey);
      if (actor.role === 'host' || !room.hostAddress) room.hostAddress = address;
      return { room, actor, leave };
    } catch (error) {
      leave();
      throw error;
    }
  }

  /** Deletes a room for good, and sends its viewers away. The store's `eraseDeleted` then clears it from the disk. */
  async delete(id: string): Promise<void> {
    const { store, logger } = this.services;
    await store.delete(id);
    logger.info({ room: id }, 'Room deleted');
    const room = await this.#slots.get(id)?.loading.catch(() => undefined);
    room?.log.end(roomNotFound());
  }

  /** Whether a room is in memory, because someone has just used it. */
  isInUse(id: string): boolean {
    return this.#slots.has(id);
  }

  /** Stops the clocks, and waits until every command that was taken has its answer. */
  async close(): Promise<void> {
    const settled = this.openLogs.close();
    for (const [id, slot] of this.#slots) this.#evict(id, slot);
    await settled;
    await this.#presence.close();
  }

  #load(id: string): Slot {
    const slot: Slot = { loading: this.#read(id), visitors: 0 };
    this.#slots.set(id, slot);
    this.services.metrics.rooms.set(this.#slots.size);
    const fail = (reason: unknown): void => {
      const isDamage = reason instanceof Refusal && reason.code === 'room-damaged';
      if (isDamage) this.services.logger.error({ room: id }, reason.message);
      this.#evict(id, slot);
    };
    slot.loading.then((room) => void (slot.room = room.on('ended', fail)), fail);
    return slot;
  }

  async #read(id: string): Promise<Room> {
    if (!(await this.services.store.findRoom(id))) throw roomNotFound();
    const log = await this.openLogs.open(id, ROOM_REDUCER);
    if (!log) throw damaged(0, 'it is missing.');
    return new Room(log, this.services, this.openLogs, this.#presence);
  }

  #evict(id: string, slot: Slot): void {
    clearTimeout(slot.eviction);
    if (this.#slots.get(id) === slot) this.#slots.delete(id);
    this.services.metrics.rooms.set(this.#slots.size);
    slot.room?.close();
  }
}
