import { hasPuzzle, isOwnBoard, type OwnState, type WithPuzzle } from '../../shared/activities/own-board.ts';
import { rulesOf } from '../../shared/activities/registry.ts';
import { picturedSeats } from '../../shared/activities/wall.ts';
import { packPicture, type PackedPicture, type WallRow } from '../../shared/protocol/packed-wall.ts';
import { standingsOf } from '../../shared/room/standings.ts';
import { admittedIds } from '../../shared/room/state.ts';
import type { ActivityWork } from '../rooms/activity-work.ts';
import type { Room } from '../rooms/room.ts';
import type { BroadcastGroup } from './broadcast-group.ts';
import type { Viewer } from './viewer.ts';
import { WallSeries } from './wall-series.ts';

const WALL_EVERY_MS = 500;

/** Sends everyone the wall: how each seat's own work stands in the activity on the projector. */
export class WallFeed {
  readonly #pictured = new WallSeries();
  /** Players get the ranking alone: the pictures would show them each other's answers. */
  readonly #plain = new WallSeries();
  readonly #pictures = new WeakMap<OwnState, PackedPicture>();
  #isStale = true;
  #sentAt = -Infinity;

  constructor(
    private readonly room: Room,
    private readonly players: BroadcastGroup,
    private readonly spectators: BroadcastGroup,
  ) {}

  /** The room, or somebody's work, has changed. */
  notify(): void {
    this.#isStale = true;
  }

  /** Sends a viewer the wall, building on nothing that it was told before. */
  greet(viewer: Viewer): void {
    viewer.wall = undefined;
    this.#send(viewer);
  }

  pulse(now: number): void {
    if (!this.#isStale || now - this.#sentAt < WALL_EVERY_MS) return;
    const { work: all, state } = this.room;
    const work = all.in(state.onScreen);
    // A ranking with players missing would be wrong.
    if (work && !all.isComplete(work)) return;
    this.#isStale = false;
    if (!work) {
      this.#pictured.clear();
      this.#plain.clear();
    } else if (this.#publish(work)) {
      this.#sentAt = this.spectators.lastSentAt = now;
      this.players.forEach(this.#send);
      this.spectators.forEach(this.#send);
    }
  }

  /** Draws the wall with and without its pictures, and says whether anything on it has changed. */
  #publish({ activity, bySeat }: ActivityWork): boolean {
    const { state, moment } = this.room;
    const { own } = rulesOf(activity.kind);
    const present = new Set(admittedIds(state));
    const standings = (activity.results ?? standingsOf(state, activity, bySeat, moment)).filter(({ seat }) =>
      present.has(seat),
    );
    const seats = standings.map(({ seat }) => seat);
    const pictured = new Set(hasPuzzle(activity) ? picturedSeats(activity, seats) : []);
    const untouched = own?.begin(activity);

    const places = new Map(state.seats.map(({ id }, place) => [id, place]));
    const plain: Record<string, WallRow> = {};
    const rows: Record<string, WallRow> = {};
    const motions: Record<string, readonly number[]> = {};
    for (const { seat, rank, ...score } of standings) {
      const place = places.get(seat) ?? -1;
      const work = bySeat.get(seat) ?? untouched;
      const row = { ...score, ...(work && own?.tile?.(activity, work)), ...(activity.results && { rank }) };
      const packed =
        work &&
        isOwnBoard(work) &&
        hasPuzzle(activity) &&
        pictured.has(seat) &&
        this.#pictureOf(activity, work);
      plain[place] = row;
      rows[place] = packed ? { ...row, picture: packed.picture } : row;
      if (packed && packed.digits) motions[place] = packed.digits;
    }
    this.#plain.publish({ activityId: activity.id, rows: plain, motions: {} });
    return this.#pictured.publish({ activityId: activity.id, rows, motions });
  }

  #pictureOf(activity: WithPuzzle, own: OwnState): PackedPicture {
    const packed = this.#pictures.get(own) ?? packPicture(activity, own);
    this.#pictures.set(own, packed);
    return packed;
  }

  readonly #send = (viewer: Viewer): void => {
    (viewer.actor.role === 'play' ? this.#plain : this.#pictured).update(viewer);
  };
}
