import { changesRoundSecrets } from '../../shared/activities/models.ts';
import type { Addresses } from '../../shared/protocol/addresses.ts';
import type { Access } from '../../shared/protocol/events.ts';
import type { Delta } from '../../shared/room/state.ts';
import { waitingRequests } from '../rooms/join-requests.ts';
import type { Room } from '../rooms/room.ts';
import { accessJson, accessOf } from '../rooms/secrets.ts';
import type { BroadcastGroup } from './broadcast-group.ts';
import { Message } from './message.ts';
import { NamesFeed } from './names-feed.ts';
import type { Viewer } from './viewer.ts';

const ADDRESSES_EVERY_MS = 2000;

/** After these entries, what players may know beyond the log and the names may be different. */
const CHANGE_ACCESS: ReadonlySet<Delta['type']> = new Set([
  'retitled',
  'renewed',
  'activity-started',
  'activity-cancelled',
  'activity-recalled',
]);

/** After these, only what the host and the projector may know. */
const CHANGE_HOSTS_ACCESS: ReadonlySet<Delta['type']> = new Set([
  'join-requested',
  'join-answered',
  'extended',
  'activity-finished',
  'activity-dismissed',
  'activity-shown',
  'removed',
  'removed-many',
  'readmitted',
]);

/** Tells each viewer its share of a room's secrets, and then what changes in it. */
export class AccessFeed {
  readonly #names: NamesFeed;
  #addressesCheckedAt = performance.now();

  constructor(
    private readonly room: Room,
    private readonly addresses: () => Addresses,
    private readonly players: BroadcastGroup,
    private readonly spectators: BroadcastGroup,
  ) {
    this.#names = new NamesFeed(room, players, (viewer) => this.greet(viewer));
  }

  greet(viewer: Viewer): void {
    this.#send(viewer, 'whole');
  }

  /** Sends what these new entries have changed. */
  notify(deltas: readonly Delta[]): void {
    this.#names.notify(deltas);
    if (deltas.some(({ type }) => type === 'retitled'))
      for (const viewer of this.spectators.viewers) this.#send(viewer);
    // A round's entry that names a seat can change only what that seat, the host and the projector are told.
    const seats = new Set(
      deltas.filter(changesRoundSecrets).map((delta) => ('seat' in delta ? delta.seat : undefined)),
    );
    if (seats.has(undefined) || deltas.some(({ type }) => CHANGE_ACCESS.has(type)))
      this.#sendToPlayers(() => true);
    else if (seats.size > 0 || deltas.some(({ type }) => CHANGE_HOSTS_ACCESS.has(type)))
      this.#sendToPlayers(({ actor }) => actor.role !== 'play' || seats.has(actor.seat ?? undefined));
  }

  /** Sends whatever has changed, when there is no telling what may have. */
  refresh(): void {
    this.#names.refresh();
    for (const viewer of [...this.players.viewers, ...this.spectators.viewers]) this.#send(viewer);
  }

  /** Sends what changes without an entry: who is online, a request that lapses, and the laptop's address. */
  pulse(now: number): void {
    this.#names.pulse();
    if (now - this.#addressesCheckedAt < ADDRESSES_EVERY_MS) return;
    this.#addressesCheckedAt = now;
    this.#sendToPlayers(({ actor }) => actor.role !== 'play');
  }

  #sendToPlayers(concerns: (viewer: Viewer) => boolean): void {
    for (const viewer of this.players.viewers) if (concerns(viewer)) this.#send(viewer);
  }

  /** What waits for the host to act. */
  #hostsBusiness(): Pick<Access, 'joinRequests' | 'needsSpace'> {
    const { log, now, needsSpace } = this.room;
    const joinRequests = waitingRequests(log.secrets, now);
    return { ...(joinRequests.length > 0 && { joinRequests }), ...(needsSpace && { needsSpace }) };
  }

  #send(viewer: Viewer, what: 'whole' | 'news' = 'news'): void {
    const { title, state, log } = this.room;
    const access = {
      ...accessOf(viewer.actor, title, state, log.secrets, this.addresses),
      ...(viewer.actor.role === 'host' && this.#hostsBusiness()),
    };
    const text = accessJson(access);
    if (what === 'news' && text === viewer.access) return;
    const isSpectator = viewer.actor.role === 'watch';
    if (!isSpectator) viewer.access = text;
    const hasNames = what === 'whole' || viewer.protocol === 1;
    const names = hasNames ? `,"names":${JSON.stringify(this.#names.namesFor(viewer.actor))}` : '';
    viewer.send(Message.ofJson('access', `${text.slice(0, -1)}${names}}`));
  }
}
