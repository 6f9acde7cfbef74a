import { isContest } from '../../shared/activities/models.ts';
import type { OwnState } from '../../shared/activities/own-board.ts';
import { wallOf } from '../../shared/activities/wall.ts';
import { admittedIds, runningContest, seatsIn } from '../../shared/room/state.ts';
import type { Room } from '../rooms/room.ts';
import type { BroadcastGroup } from './broadcast-group.ts';
import type { LogFeed } from './log-feed.ts';
import { Message } from './message.ts';
import type { Viewer } from './viewer.ts';

const WALL_EVERY_MS = 500;

/** Sends each player their own board, and everyone the wall. */
export class ContestFeed {
  /** Players get the ranking alone: the pictures would show them each other's answers. */
  #wall: { readonly pictured: Message; readonly plain: Message } | undefined;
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

  /** Tells a newcomer how the contest stands. */
  greet(viewer: Viewer): void {
    this.#sendOwn(viewer);
    this.#sendWall(viewer);
  }

  pulse(now: number): void {
    if (!this.#isWallStale || now - this.#wallSentAt < WALL_EVERY_MS) return;
    // A ranking with players missing would be wrong.
    if (this.room.ownBoards.isIncomplete) return;
    this.#isWallStale = false;
    const before = this.#wall;
    this.#wall = this.#drawWall();
    if (!this.#wall || this.#wall.pictured.packet === before?.pictured.packet) return;
    this.#wallSentAt = now;
    const isRankingNew = this.#wall.plain.packet !== before?.plain.packet;
    this.players.forEach(
      (viewer) => (viewer.actor.role !== 'play' || isRankingNew) && this.#sendWall(viewer),
    );
    this.spectators.broadcast(() => this.#wall?.pictured);
  }

  #drawWall(): { pictured: Message; plain: Message } | undefined {
    const { state, ownBoards } = this.room;
    const { activity } = state;
    if (!isContest(activity) || !activity.shown) return undefined;
    const boards = new Map<string, OwnState>();
    const present = new Set(admittedIds(state));
    for (const seat of seatsIn(activity, state).filter((each) => present.has(each))) {
      const log = ownBoards.peek(activity, seat);
      if (log) boards.set(seat, log.state);
    }
    const results = activity.results?.filter(({ seat }) => present.has(seat)) ?? null;
    const wall = wallOf({ ...activity, results }, boards);
    const tiles = wall.tiles.map(
      ({ thumbnail: _thumbnail, turn: _turn, route: _route, ...standing }) => standing,
    );
    return { pictured: Message.of('wall', wall), plain: Message.of('wall', { ...wall, tiles }) };
  }

  #sendWall(viewer: Viewer): void {
    if (this.#wall) viewer.send(viewer.actor.role === 'play' ? this.#wall.plain : this.#wall.pictured);
  }

  #sendOwn(viewer: Viewer): void {
    const contest = runningContest(this.room.state);
    const { seat } = viewer.actor;
    const log = contest && seat !== null ? this.room.ownBoards.peek(contest, seat) : undefined;
    if (!contest || !log) return;
    // It has to know of the activity before it is given a board in it.
    this.feed.update(viewer);
    viewer.send(Message.of('own', contest.id, log.seq, log.state));
  }
}
