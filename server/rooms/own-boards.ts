import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { SeatMark } from '../../shared/activities/activity.ts';
import { decideOwnMove, nextTurnAt } from '../../shared/activities/contest.ts';
import { isContest, type Contest } from '../../shared/activities/models.ts';
import { newOwnBoard, type OwnDelta, type OwnState } from '../../shared/activities/own-board.ts';
import { picturedTiles, seatsOnWall } from '../../shared/activities/wall.ts';
import type { Board } from '../../shared/games/models.ts';
import { nextMove } from '../../shared/games/registry.ts';
import type { Decision } from '../../shared/room/context.ts';
import { noOwnBoard } from '../../shared/room/decide.ts';
import { CLOCK } from '../../shared/room/roles.ts';
import { runningContest, seatsIn, type Delta, type RoomState } from '../../shared/room/state.ts';
import { roomNotFound, type Log } from '../log/log.ts';
import type { OpenLogs } from '../log/open-logs.ts';
import type { Head } from '../log/reducer.ts';
import { asRefusal } from '../services/logger.ts';
import type { Services } from '../services/services.ts';
import { finishBoards } from './finish-boards.ts';
import { ownBoardReducer, type RoomRecord } from './reducers.ts';
import { Scheduler } from './scheduler.ts';

/** The log of one player's own board. */
export type OwnLog = Log<OwnState, OwnDelta>;

/** The boards of one contest that this server has open. */
interface OpenBoards {
  readonly contest: Contest;
  readonly opening: Map<string, Promise<OwnLog>>;
  readonly ready: Map<string, { readonly log: OwnLog; readonly clock: Scheduler }>;
  /** When a sealed board was last written to. */
  sealedAt?: number;
}

/** What a room is told of its own boards. */
interface OwnBoardsListener {
  changed(seat: string): void;
  /** About so many bytes were stored for a seat's board, by its player or by the clock. */
  stored(seat: string, bytes: number): void;
}

/** How many boards are loaded at once: enough to share commits, few enough to leave gaps for other rooms. */
const LOADED_AT_ONCE = 4;

/** How many commands and turns of own boards are under way at once, for the same reasons. */
const PLAYED_AT_ONCE = 8;

/** An ending that has been silent for this long is no longer being carried on by whoever began it. */
const OTHERS_ENDING_MS = 3000;

/** The id of the log of a seat's own board. */
export function ownLogId(room: string, contest: Pick<Contest, 'id'>, seat: string): string {
  return `${room}/${contest.id}/${seat}`;
}

/** The child logs of a room's latest contest, one for each seat. Any server makes one that it finds missing. */
export class OwnBoards {
  #boards: OpenBoards | undefined;
  #isWatched = false;
  #finishing = 0;
  readonly #loading = pLimit(LOADED_AT_ONCE);
  /** Runs a command or a turn of one of the boards, when its turn has come. */
  readonly inTurn = pLimit(PLAYED_AT_ONCE);

  constructor(
    private readonly parent: Log<RoomRecord, Delta>,
    private readonly services: Services,
    private readonly openLogs: OpenLogs,
    private readonly listener: OwnBoardsListener,
  ) {}

  /** Whether some boards are not in memory just now, so that a ranking of the others would be wrong. */
  get isIncomplete(): boolean {
    return this.#finishing > 0 || (this.#boards?.opening.size ?? 0) > (this.#boards?.ready.size ?? 0);
  }

  /** When to go on with the running contest's ending, if its boards show that one was begun and not completed. */
  resumeEndingAt(): number | undefined {
    const boards = this.#boards;
    if (boards?.sealedAt === undefined || boards.contest.id !== runningContest(this.parent.state.room)?.id)
      return undefined;
    const isOthers = this.services.store.isShared || this.#finishing > 0;
    return boards.sealedAt + (isOthers ? OTHERS_ENDING_MS : 0);
  }

  /** A seat's board in a contest, if it is open already. */
  peek(contest: Contest, seat: string): OwnLog | undefined {
    return this.#boards?.contest.id === contest.id ? this.#boards.ready.get(seat)?.log : undefined;
  }

  /** While a contest is on the projector, keeps the boards that its wall needs open and running. */
  follow(isWatched: boolean): void {
    this.#isWatched = isWatched;
    const { room } = this.parent.state;
    const { activity } = room;
    if (this.#boards && this.#boards.contest.id !== activity?.id && this.#finishing === 0) this.close();
    if (isWatched && isContest(activity) && activity.shown && this.#finishing === 0) {
      for (const seat of seatsOnWall(activity, seatsIn(activity, room))) {
        // A board that fails to open is tried again at the next call.
        if (!this.peek(activity, seat)) this.open(activity, seat).catch(() => {});
      }
    }
    this.#boards?.ready.forEach(({ clock }) => clock.reset());
  }

  /** A seat's board, made if need be. */
  open(contest: Contest, seat: string): Promise<OwnLog> {
    if (this.parent.state.room.activity?.id !== contest.id) return Promise.reject(noOwnBoard());
    if (this.#boards?.contest.id !== contest.id) this.close();
    const boards: OpenBoards = (this.#boards ??= { contest, opening: new Map(), ready: new Map() });
    let opening = boards.opening.get(seat);
    if (!opening) {
      opening = this.#loading(() => this.#load(boards, seat));
      boards.opening.set(seat, opening);
      opening.catch(() => boards.opening.delete(seat));
    }
    return opening;
  }

  /** A seat's board at its true head. Nothing if it is still untouched, and the store cannot make it just now. */
  async read(contest: Contest, seat: string): Promise<OwnLog | undefined> {
    try {
      const log = await this.open(contest, seat);
      await log.catchUp();
      return log;
    } catch (error) {
      if ((await this.services.store.heads([ownLogId(this.parent.id, contest, seat)])).size > 0) throw error;
      return undefined;
    }
  }

  /** The boards of all who take part, as they truly stand. */
  async states(contest: Contest, room: RoomState): Promise<Map<string, OwnState>> {
    const states = seatsIn(contest, room).map(async (seat) => {
      return [seat, (await this.read(contest, seat))?.state ?? newOwnBoard(contest)] as const;
    });
    return new Map(await Promise.all(states));
  }

  /** Ends these seats' boards, and gives their final marks. Doing it again changes nothing. */
  async finish(
    contest: Contest,
    seats: readonly string[],
    onSealed: () => void,
  ): Promise<Map<string, SeatMark>> {
    // Each board that has been run takes memory of its own, so a large contest lets go of them as it goes.
    const keepsBoards = seats.length <= picturedTiles(contest);
    const boards = {
      open: (seat: string) => this.open(contest, seat),
      autoPlay: (board: Board, turns: number) =>
        this.services.workers.run(this.parent.id, 'autoPlay', board, turns, {}),
      onSealed,
      onScored: (seat: string) => keepsBoards || this.#release(seat),
    };
    this.#finishing++;
    try {
      return await finishBoards(contest, seats, boards);
    } finally {
      this.#finishing--;
      // Someone else has completed the ending meanwhile, so no further entry will bring the wall's boards back.
      if (!runningContest(this.parent.state.room)) this.follow(this.#isWatched);
    }
  }

  /** Lets go of the boards that are open. */
  close(): void {
    for (const seat of this.#boards?.ready.keys() ?? []) this.#release(seat);
    this.#boards = undefined;
  }

  #release(seat: string): void {
    const board = this.#boards?.ready.get(seat);
    if (!board) return;
    this.#boards?.ready.delete(seat);
    this.#boards?.opening.delete(seat);
    board.clock.reset();
    this.openLogs.release(board.log);
  }

  async #load(boards: OpenBoards, seat: string): Promise<OwnLog> {
    const { contest } = boards;
    const id = ownLogId(this.parent.id, contest, seat);
    const roomClock = this.parent.clock;
    const reducer = ownBoardReducer(contest);
    // With SQLite nothing below waits for anything, and a whole class would be loaded without a pause.
    await nextTurn();
    let log = await this.openLogs.open(id, reducer, roomClock);
    if (!log) {
      const creates = { parent: this.parent.id };
      await this.openLogs.create(
        { log: id, creates, secrets: {}, author: CLOCK },
        reducer,
        { type: 'opened' },
        roomClock.now(),
      );
      log = await this.openLogs.open(id, reducer, roomClock);
    }
    if (!log) throw roomNotFound();
    if (this.#boards !== boards) {
      this.openLogs.release(log);
      return log;
    }
    const clock = this.#clockFor(contest, seat, log);
    const changed = (): void => {
      if (log.state.sealed) boards.sealedAt = Math.max(boards.sealedAt ?? 0, log.time);
      clock.reset();
      this.listener.changed(seat);
    };
    log.listener = {
      grew: changed,
      stored: (_author, bytes) => this.listener.stored(seat, bytes),
      reloaded: () => {
        boards.sealedAt = undefined;
        changed();
      },
      // A board that a failover has lost is made again. A damaged one says so whenever it is opened.
      ended: () => this.peek(contest, seat) === log && this.#release(seat),
    };
    boards.ready.set(seat, { log, clock });
    changed();
    return log;
  }

  /** Plays the turns of a board that runs by itself. */
  #clockFor(contest: Contest, seat: string, log: OwnLog): Scheduler {
    const { limits, logger } = this.services;
    const mayRun = (): boolean =>
      this.peek(contest, seat) === log && this.#isWatched && !this.parent.state.room.settings.frozen;
    const decide = ({ state, seq, time }: Head<OwnState>): Decision<OwnDelta> => {
      if ((nextTurnAt(contest, state, time) ?? Infinity) > log.clock.now()) return { deltas: [] };
      const command = seq < limits.entries ? nextMove(state.board) : undefined;
      if (!command) return { deltas: [{ type: 'running', epochsPerSecond: null }] };
      return { deltas: decideOwnMove(contest, state, seq, command, seat) };
    };
    return new Scheduler(
      log.clock,
      () => (mayRun() ? nextTurnAt(contest, log.state, log.time) : undefined),
      () => this.inTurn(() => log.submit({ author: CLOCK, command: '{"type":"tick"}', decide })),
      (error) => asRefusal(error, logger),
    );
  }
}
