import { isContest, type Contest } from '../../shared/activities/models.ts';
import { standingsOf, type OwnState } from '../../shared/activities/own-board.ts';
import { picturedSeats, tileSketchOf, type Tile } from '../../shared/activities/wall.ts';
import { packPicture, type PackedPicture, type WallRow } from '../../shared/protocol/packed-wall.ts';
import { admittedIds, runningContest, seatsIn } from '../../shared/room/state.ts';
import type { Room } from '../rooms/room.ts';
import type { BroadcastGroup } from './broadcast-group.ts';
import type { LogFeed } from './log-feed.ts';
import { Message } from './message.ts';
import type { Viewer } from './viewer.ts';
import { WallFeed } from './wall-feed.ts';

const WALL_EVERY_MS = 500;

/** Sends each player their own board, and everyone the wall. */
export class ContestFeed {
  readonly #pictured = new WallFeed();
  /** Players get the ranking alone: the pictures would show them each other's answers. */
  readonly #plain = new WallFeed();
  readonly #pictures = new WeakMap<OwnState, PackedPicture>();
  #isWallStale = true;
  #wallSentAt = -Infinity;

  constructor(
    private readonly room: Room,
    private readonly feed: LogFeed,
    private readonly players: BroadcastGroup,
    private readonly spectators: BroadcastGroup,
  ) {}

  /** The room, or one seat's own board, has changed. */
  notify(seat?: string): void {
    this.#isWallStale = true;
    if (seat === undefined) return;
    for (const viewer of this.players.viewers) if (viewer.actor.seat === seat) this.#sendOwn(viewer);
  }

  /** Tells a viewer how the contest stands, building on nothing that it was told before. */
  greet(viewer: Viewer): void {
    viewer.own = viewer.wall = undefined;
    this.#sendOwn(viewer);
    this.#sendWall(viewer);
  }

  pulse(now: number): void {
    if (!this.#isWallStale || now - this.#wallSentAt < WALL_EVERY_MS) return;
    // A ranking with players missing would be wrong.
    if (this.room.ownBoards.isIncomplete) return;
    this.#isWallStale = false;
    const { activity } = this.room.state;
    if (!isContest(activity) || !activity.shown) {
      this.#pictured.clear();
      this.#plain.clear();
    } else if (this.#publishWall(activity)) {
      this.#wallSentAt = this.spectators.lastSentAt = now;
      this.players.forEach(this.#sendWall);
      this.spectators.forEach(this.#sendWall);
    }
  }

  /** Draws the wall with and without its pictures, and says whether anything on it has changed. */
  #publishWall(contest: Contest): boolean {
    const { state, ownBoards } = this.room;
    const boards = new Map<string, OwnState>();
    const present = new Set(admittedIds(state));
    for (const seat of seatsIn(contest, state).filter((each) => present.has(each))) {
      const log = ownBoards.peek(contest, seat);
      if (log) boards.set(seat, log.state);
    }
    const standings =
      contest.results?.filter(({ seat }) => present.has(seat)) ?? standingsOf(contest, boards);
    const shown = new Map(
      picturedSeats(
        contest,
        standings.map(({ seat }) => seat),
      ).map((seat) => [seat, boards.get(seat)]),
    );

    const places = new Map(state.seats.map(({ id }, place) => [id, place]));
    const marks: Record<string, WallRow> = {};
    const rows: Record<string, WallRow> = {};
    const motions: Record<string, readonly number[]> = {};
    for (const { seat, rank, ...mark } of standings) {
      const place = places.get(seat) ?? -1;
      const own = shown.get(seat);
      const packed = own && this.#pictureOf(contest, own);
      marks[place] = contest.results ? { ...mark, rank } : mark;
      rows[place] = packed ? { ...marks[place], picture: packed.picture } : marks[place];
      if (packed?.digits) motions[place] = packed.digits;
    }
    const tiles = (): Tile[] =>
      standings.map((standing) => {
        const own = shown.get(standing.seat);
        return { ...standing, ...(own && tileSketchOf(own)) };
      });
    const activityId = contest.id;
    this.#plain.publish({ activityId, rows: marks, motions: {} }, () => ({ activityId, tiles: standings }));
    return this.#pictured.publish({ activityId, rows, motions }, () => ({ activityId, tiles: tiles() }));
  }

  #pictureOf(contest: Contest, own: OwnState): PackedPicture {
    const packed = this.#pictures.get(own) ?? packPicture(contest, own);
    this.#pictures.set(own, packed);
    return packed;
  }

  readonly #sendWall = (viewer: Viewer): void => {
    (viewer.actor.role === 'play' ? this.#plain : this.#pictured).update(viewer);
  };

  #sendOwn(viewer: Viewer): void {
    const contest = runningContest(this.room.state);
    const { seat } = viewer.actor;
    const log = contest && seat !== null ? this.room.ownBoards.peek(contest, seat) : undefined;
    if (!contest || !log) return;
    // It has to know of the activity before it is given a board in it.
    this.feed.update(viewer);
    const { run, seq, state } = log;
    const held = viewer.protocol > 1 && viewer.own?.run === run ? viewer.own.seq : undefined;
    const deltas = held === undefined ? undefined : log.since(held);
    viewer.own = { run, seq };
    if (!deltas) return viewer.send(Message.of('own', contest.id, seq, state));
    const { attempts, isTrying } = state;
    viewer.send(Message.of('own-delta', contest.id, seq - deltas.length + 1, deltas, { attempts, isTrying }));
  }
}
