import { isDeepStrictEqual } from 'node:util';
import { patchBetween } from '../../shared/protocol/patch.ts';
import { hasTrait } from '../../shared/room/entry-traits.ts';
import type { Actor } from '../../shared/room/roles.ts';
import { standingsOf } from '../../shared/room/standings.ts';
import { activityOnScreen, type Delta } from '../../shared/room/state.ts';
import { isTyped, namesForPlayers, shownNames } from '../rooms/names.ts';
import type { Room } from '../rooms/room.ts';
import type { BroadcastGroup } from './broadcast-group.ts';
import { Message } from './message.ts';

type Names = Readonly<Record<string, string>>;

/** Tells the host and the projector every typed name, players those that they may know, and spectators none. */
export class NamesFeed {
  #all: Names;
  #forPlayers: Names;
  /** Who was online when the players were last told. */
  #online: readonly string[] = [];
  /** The seats that have arrived since then, whose names only they have been told. */
  readonly #arrivals = new Set<string>();

  constructor(
    private readonly room: Room,
    private readonly players: BroadcastGroup,
  ) {
    this.#all = shownNames(room.state.seats, room.log.secrets);
    this.#forPlayers = this.#namesForPlayers();
  }

  /** What a newcomer is told. A whole class may arrive at once, so the others learn its name only at the next pulse. */
  namesFor({ role, seat }: Actor): Names {
    if (role === 'watch') return {};
    if (role !== 'play') return this.#all;
    const own = seat !== null && !this.#forPlayers[seat] && this.room.log.secrets.get(`name:${seat}`);
    if (!own) return this.#forPlayers;
    this.#arrivals.add(seat);
    return { ...this.#forPlayers, [seat]: own };
  }

  /** Sends what these new entries have changed. */
  notify(deltas: readonly Delta[]): void {
    // A new seat's generated name may be one that somebody has typed.
    const changesNames = (delta: Delta): boolean =>
      hasTrait(delta, 'names') ||
      (delta.type === 'seated' && isTyped(delta.seat.alias, this.room.log.secrets));
    if (deltas.some(changesNames)) this.refresh();
  }

  /** Sends whatever has changed. */
  refresh(): void {
    const all = shownNames(this.room.state.seats, this.room.log.secrets);
    const before = this.#all;
    this.#all = all;
    this.#send(before, all, ({ role }) => role !== 'play');
    this.#refreshPlayers();
  }

  /** Follows who comes and goes. */
  pulse(): void {
    if (!isDeepStrictEqual(this.room.attendance.online, this.#online)) this.#refreshPlayers();
  }

  #namesForPlayers(): Names {
    const { state, log, attendance } = this.room;
    this.#online = attendance.online;
    const activity = activityOnScreen(state);
    const standings = activity?.results ? standingsOf(state, activity, activity.results) : [];
    return namesForPlayers(state.seats, log.secrets, attendance.online, standings);
  }

  #refreshPlayers(): void {
    // An empty name differs from every other, so the patch gives these to everyone, or takes them back.
    const untold = Array.from(this.#arrivals, (seat) => [seat, '']);
    const before = { ...this.#forPlayers, ...Object.fromEntries(untold) };
    this.#arrivals.clear();
    this.#forPlayers = this.#namesForPlayers();
    this.#send(before, this.#forPlayers, ({ role }) => role === 'play');
  }

  #send(before: Names, after: Names, concerns: (actor: Actor) => boolean): void {
    const patch = patchBetween(before, after);
    if (!patch) return;
    const message = Message.of('names', patch);
    for (const viewer of this.players.viewers) if (concerns(viewer.actor)) viewer.send(message);
  }
}
