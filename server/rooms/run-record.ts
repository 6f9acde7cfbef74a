import pLimit from 'p-limit';
import type { Measures } from '../../shared/games/game.ts';
import { modelOf, turnOf, type BoardName } from '../../shared/games/models.ts';
import type { Run } from '../../shared/protocol/api.ts';
import type { Delta, Move } from '../../shared/room/state.ts';
import { NEW_BOARD } from '../../shared/room/timeline.ts';
import type { Log } from '../log/log.ts';
import { damaged } from '../log/replay.ts';
import { TimeSlice } from '../log/time-slice.ts';
import { parseStored, type Store } from '../store/store.ts';
import type { RoomRecord } from './reducers.ts';

/** What runs need to know of the board on which they were played. */
interface StartingBoard {
  readonly game: BoardName;
  readonly firstTurn: number;
  readonly conditions: Readonly<Record<string, number>> | undefined;
  readonly firstRow: Measures;
  /** An activity has brought it, and so it has no runs. */
  readonly isLent: boolean;
}

/** A run as it is kept in memory. */
export interface RecordedRun extends Omit<Run, 'differences'>, Pick<StartingBoard, 'conditions'> {
  /** The first row of its board's history, with what people had set up when this run was set going. */
  readonly opening: Measures;
}

/** The entries from one rewind or new board to the next. */
interface Segment {
  readonly from: number;
  readonly origin: number;
  readonly startTurn: number;
  /** The numbers of the runs in which its first entry and its last stand, if they stand in any. */
  readonly startsIn: number | undefined;
  endsIn?: number | undefined;
}

/** A room's runs, as they stand at one entry. */
export interface Runs {
  /** The first first. */
  readonly all: readonly RecordedRun[];
  /** The one at whose end the room stands. There is none until something has been played, or after a rewind into one. */
  readonly present: RecordedRun | undefined;
}

/**
 * Works out a room's runs from the index of its log, with no replay, and reads only what is new since it was last
 * asked. Playing on from the end of a run, as after an undo or an activity, continues that run.
 */
export class RunRecord {
  #generation = '';
  #segments: Segment[] = [];
  #runs: RecordedRun[] = [];
  #boards = new Map<number, StartingBoard>();
  readonly #inTurn = pLimit(1);

  constructor(
    private readonly log: Log<RoomRecord, Delta>,
    private readonly store: Store,
  ) {}

  read(): Promise<Runs> {
    return this.#inTurn(async () => {
      const { id, firstSeq, seq: head, state } = this.log;
      const generation = `${this.log.generation} ${firstSeq}`;
      if (generation !== this.#generation)
        [this.#generation, this.#segments, this.#runs, this.#boards] = [generation, [], [], new Map()];
      let last =
        this.#segments.at(-1) ??
        this.#begin(firstSeq, NEW_BOARD, (await this.store.turnAt(id, firstSeq)) ?? 0);
      const slice = new TimeSlice();
      for await (const { seq, to, turn, turnBefore } of this.store.rewindsIn(id, {
        from: last.from + 1,
        to: head,
      })) {
        if (slice.isOver) await slice.next();
        const isUndoneRetry =
          turnBefore === turn + 1 && to >= last.from && (await this.#discardsWork(to + 1));
        await (isUndoneRetry ? this.#end(last, to, turn) : this.#end(last, seq - 1, turnBefore));
        last = this.#begin(seq, to, turn);
      }
      await this.#end(last, head, turnOf(state.room.board));
      return { all: [...this.#runs], present: this.#runs.find(({ seq }) => seq === head) };
    });
  }

  #begin(from: number, to: number, startTurn: number): Segment {
    const base = to === NEW_BOARD ? undefined : this.#segmentOf(to);
    const startsIn = base && startTurn > base.startTurn ? base.endsIn : base?.startsIn;
    const segment = { from, origin: base?.origin ?? from, startTurn, startsIn };
    this.#segments.push(segment);
    return segment;
  }

  #segmentOf(seq: number): Segment | undefined {
    let [low, high] = [0, this.#segments.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.#segments[middle]?.from ?? Infinity) <= seq) low = middle;
      else high = middle - 1;
    }
    return this.#segments[low];
  }

  /** Notes how far a segment has got. The latest one is noted again as it grows. */
  async #end(segment: Segment, seq: number, turn: number): Promise<void> {
    const isPlayed = turn > segment.startTurn;
    const joined = this.#numbered(segment.startsIn);
    if (joined?.turn === segment.startTurn) segment.endsIn ??= joined.run;
    else if (isPlayed) segment.endsIn ??= await this.#newRun(segment, seq, turn);
    const run = this.#numbered(segment.endsIn);
    if (run) this.#runs[run.run - 1] = { ...run, seq, turn };
  }

  async #newRun(
    { from, origin, startTurn, startsIn }: Segment,
    seq: number,
    turn: number,
  ): Promise<number | undefined> {
    const { game, firstTurn, conditions, firstRow, isLent } = await this.#startingBoard(origin);
    if (isLent) return undefined;
    const first = await this.store.firstMeasures(this.log.id, { from: from + 1, to: seq });
    if (!first) return undefined;
    const move = parseStored<Move>(first.delta);
    // A retry may yet be undone, and by itself is no play.
    if (move.discards && turn === startTurn + 1) return undefined;
    const opening = modelOf({ game }).measureAtEnd?.(firstRow, parseStored(first.row), move) ?? firstRow;
    const branch = startsIn === undefined ? undefined : { run: startsIn, turn: startTurn };
    const run = this.#runs.length + 1;
    return this.#runs.push({
      run,
      seq,
      turn: startTurn,
      origin,
      firstTurn,
      game,
      conditions,
      opening,
      branch,
    });
  }

  #numbered(run: number | undefined): RecordedRun | undefined {
    return run === undefined ? undefined : this.#runs[run - 1];
  }

  async #entry(seq: number): Promise<Delta | undefined> {
    const [entry] = await this.store.entries(this.log.id, { from: seq, to: seq }, 1);
    return entry && parseStored<Delta>(entry.delta);
  }

  async #discardsWork(seq: number): Promise<boolean> {
    const delta = await this.#entry(seq);
    return !!delta && 'discards' in delta && delta.discards?.what === 'retry';
  }

  async #startingBoard(origin: number): Promise<StartingBoard> {
    const known = this.#boards.get(origin);
    if (known) return known;
    const delta = await this.#entry(origin);
    if (delta?.type !== 'created' && delta?.type !== 'board-loaded')
      throw damaged(origin, 'it has no board.');
    const { board } = delta.type === 'created' ? delta.room : delta;
    const model = modelOf(board);
    const starting = {
      game: board.game,
      firstTurn: turnOf(board),
      conditions: model.conditions?.(board),
      firstRow: model.measure(board),
      isLent: delta.type === 'board-loaded' && !!delta.forActivity,
    };
    this.#boards.set(origin, starting);
    return starting;
  }
}
