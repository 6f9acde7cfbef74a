import { rulesOf } from '../../shared/activities/registry.ts';
import type { Addresses } from '../../shared/protocol/addresses.ts';
import type { Access } from '../../shared/protocol/events.ts';
import { hasTrait } from '../../shared/room/entry-traits.ts';
import { activityOnScreen, type Delta } from '../../shared/room/state.ts';
import { waitingRequests } from '../rooms/join-requests.ts';
import type { Room } from '../rooms/room.ts';
import { accessOf } from '../rooms/secrets.ts';
import type { BroadcastGroup } from './broadcast-group.ts';
import { Message } from './message.ts';
import { NamesFeed } from './names-feed.ts';
import type { Viewer } from './viewer.ts';

const ADDRESSES_EVERY_MS = 2000;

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
    this.#names = new NamesFeed(room, players);
  }

  greet(viewer: Viewer): void {
    this.#send(viewer, 'whole');
  }

  /** Sends what these new entries have changed. */
  notify(deltas: readonly Delta[]): void {
    this.#names.notify(deltas);
    if (deltas.some(({ type }) => type === 'retitled'))
      for (const viewer of this.spectators.viewers) this.#send(viewer);
    if (deltas.some((delta) => hasTrait(delta, 'access'))) this.#sendToPlayers(() => true);
    else if (deltas.some((delta) => hasTrait(delta, 'hosts')))
      this.#sendToPlayers(({ actor }) => actor.role !== 'play');
  }

  /** Sends what has changed with a seat's work in the activity on the projector, which may be showing it. */
  notifyWork(seat: string): void {
    const activity = activityOnScreen(this.room.state);
    if (activity && rulesOf(activity.kind).own?.access)
      this.#sendToPlayers(({ actor }) => actor.role !== 'play' || actor.seat === seat);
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
    const access = {
      ...accessOf(viewer.actor, this.room, this.addresses),
      ...(viewer.actor.role === 'host' && this.#hostsBusiness()),
    };
    const text = JSON.stringify(access);
    if (what === 'news' && text === viewer.access) return;
    const isSpectator = viewer.actor.role === 'watch';
    if (!isSpectator) viewer.access = text;
    viewer.send(
      Message.of(
        'access',
        what === 'whole' ? { ...access, names: this.#names.namesFor(viewer.actor) } : access,
      ),
    );
  }
}
