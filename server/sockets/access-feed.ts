import { changesRoundSecrets } from '../../shared/activities/models.ts';
import type { Addresses } from '../../shared/protocol/addresses.ts';
import { patchBetween } from '../../shared/protocol/patch.ts';
import type { Delta } from '../../shared/room/state.ts';
import { isTyped, shownNames } from '../rooms/names.ts';
import type { Room } from '../rooms/room.ts';
import { accessOf } from '../rooms/secrets.ts';
import type { BroadcastGroup } from './broadcast-group.ts';
import { Message } from './message.ts';
import type { Viewer } from './viewer.ts';

const ADDRESSES_EVERY_MS = 2000;

/** After these entries, the names may be shown differently. */
const CHANGE_NAMES: ReadonlySet<Delta['type']> = new Set([
  'renamed',
  'seated-many',
  'card-given',
  'removed',
  'removed-many',
  'readmitted',
]);

/** After these, anything else that players may know beyond the log may be different. */
const CHANGE_ACCESS: ReadonlySet<Delta['type']> = new Set([
  'retitled',
  'renewed',
  'activity-started',
  'activity-cancelled',
  'activity-recalled',
]);

/** Tells each viewer its share of a room's secrets, and then what changes in it. */
export class AccessFeed {
  /** The names as all but the spectators have been told them. */
  #names: Readonly<Record<string, string>>;
  #addressesCheckedAt = performance.now();

  constructor(
    private readonly room: Room,
    private readonly addresses: () => Addresses,
    private readonly players: BroadcastGroup,
    private readonly spectators: BroadcastGroup,
  ) {
    this.#names = shownNames(room.state.seats, room.log.secrets);
  }

  greet(viewer: Viewer): void {
    this.#send(viewer, 'whole');
  }

  /** Sends what these new entries have changed. */
  notify(deltas: readonly Delta[]): void {
    if (deltas.some(this.#changesNames)) this.#sendNames();
    if (deltas.some(({ type }) => type === 'retitled'))
      for (const viewer of this.spectators.viewers) this.#send(viewer);
    // A round's entry that names a seat can change only what that seat, the host and the projector are told.
    const seats = new Set(
      deltas.filter(changesRoundSecrets).map((delta) => ('seat' in delta ? delta.seat : undefined)),
    );
    if (seats.has(undefined) || deltas.some(({ type }) => CHANGE_ACCESS.has(type)))
      this.#sendToPlayers(() => true);
    else if (seats.size > 0)
      this.#sendToPlayers(({ actor }) => actor.role !== 'play' || seats.has(actor.seat ?? undefined));
  }

  /** Sends whatever has changed, when there is no telling what may have. */
  refresh(): void {
    this.#sendNames();
    for (const viewer of [...this.players.viewers, ...this.spectators.viewers]) this.#send(viewer);
  }

  /** A laptop changes networks while it runs, and the QR code has to follow. */
  pulse(now: number): void {
    if (now - this.#addressesCheckedAt < ADDRESSES_EVERY_MS) return;
    this.#addressesCheckedAt = now;
    this.#sendToPlayers(({ actor }) => actor.role !== 'play');
  }

  /** A new seat's generated name may be one that somebody has typed. */
  readonly #changesNames = (delta: Delta): boolean =>
    CHANGE_NAMES.has(delta.type) ||
    (delta.type === 'seated' && isTyped(delta.seat.alias, this.room.log.secrets));

  #sendNames(): void {
    const names = shownNames(this.room.state.seats, this.room.log.secrets);
    const patch = patchBetween(this.#names, names);
    if (!patch) return;
    this.#names = names;
    const message = Message.of('names', patch);
    for (const viewer of this.players.viewers) {
      if (viewer.protocol === 1) this.#send(viewer, 'whole');
      else viewer.send(message);
    }
  }

  #sendToPlayers(concerns: (viewer: Viewer) => boolean): void {
    for (const viewer of this.players.viewers) if (concerns(viewer)) this.#send(viewer);
  }

  #send(viewer: Viewer, what: 'whole' | 'news' = 'news'): void {
    const { title, state, log } = this.room;
    const access = accessOf(viewer.actor, title, state, log.secrets, this.addresses);
    const text = JSON.stringify(access);
    if (what === 'news' && text === viewer.access) return;
    const isSpectator = viewer.actor.role === 'watch';
    if (!isSpectator) viewer.access = text;
    const hasNames = what === 'whole' || viewer.protocol === 1;
    viewer.send(
      Message.of('access', hasNames ? { ...access, names: isSpectator ? {} : this.#names } : access),
    );
  }
}
