import type { Prepared, SeatMark } from '../../shared/activities/activity.ts';
import type { Activity, Contest, StartActivity } from '../../shared/activities/models.ts';
import type { AutoPlayed, Conditions } from '../../shared/games/game.ts';
import type { Board, BoardDelta, GameCommand, GameName } from '../../shared/games/models.ts';
import type { Receipt } from '../../shared/protocol/events.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { SlowResults } from '../../shared/room/context.ts';
import { noLesson, type OpenStep } from '../../shared/room/lesson.ts';
import type { RoomState } from '../../shared/room/state.ts';
import type { Log } from '../log/log.ts';
import type { QueuedCommand } from '../log/reducer.ts';
import type { Services } from '../services/services.ts';
import type { ActivityRecord } from './activity-record.ts';
import { authorsIn } from './history.ts';
import type { OwnBoards } from './own-boards.ts';
import type { RoomRecord } from './reducers.ts';

/** A board that changes this many times while the solver works on it is given up on. */
const MOST_TRIES = 10;

/** Ends a decision that has asked for a result that is not there yet. `work` gets it. */
class NotReady extends Error {
  constructor(readonly work: () => Promise<unknown>) {
    super('A slow result is not ready.');
  }
}

/** One slow result, and the input that it is good for. */
class Result<Value> {
  #known: { readonly input: unknown; readonly value: Value } | undefined;

  get(input: unknown, compute: () => Promise<Value>): Value {
    if (this.#known && this.#known.input === input) return this.#known.value;
    throw new NotReady(async () => (this.#known = { input, value: await compute() }));
  }
}

/** Boards never change in place, so everyone who asks about one board can share one run of the solver. */
const solved = new WeakMap<Board, Promise<GameCommand | undefined>>();

/** The slow results of one command or one task of the clock. They are worked out outside the room's queue. */
export class SlowWork implements SlowResults {
  /** Whether own boards have been sealed for it. From then on it has had an effect, however it ends. */
  hasSealed = false;
  readonly #move = new Result<GameCommand | undefined>();
  readonly #prepared = new Result<Prepared<Activity>>();
  readonly #played = new Result<AutoPlayed<Board, BoardDelta>>();
  readonly #worked = new Result<string>();
  readonly #past = new Result<Activity>();
  readonly #pastRoom = new Result<RoomState>();
  readonly #step = new Result<OpenStep>();
  readonly #authors = new Result<ReadonlySet<string>>();
  #marks: { readonly contest: string; readonly bySeat: Map<string, SeatMark> } | undefined;

  constructor(
    private readonly room: Pick<Log<RoomRecord, unknown>, 'id' | 'seq' | 'secrets' | 'stateAt'>,
    private readonly services: Services,
    private readonly ownBoards: Pick<OwnBoards, 'finish'>,
    private readonly record: Pick<ActivityRecord, 'finished'>,
  ) {}

  /** Submits a command to a log, and again each time that it has left the queue for a result. */
  async submit<State, Delta>(log: Log<State, Delta>, command: QueuedCommand<State, Delta>): Promise<Receipt> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      try {
        return await log.submit(command);
      } catch (error) {
        if (!(error instanceof NotReady)) throw error;
        await error.work();
      }
    }
    throw new Refusal(
      'unavailable',
      'The room keeps changing, and is too busy just now. Nothing was changed.',
    );
  }

  nextMove(board: Board): GameCommand | undefined {
    return this.#move.get(board, () => this.#solve(board));
  }

  canAutoPlay(board: Board): boolean {
    return this.#move.get(board.game, () => this.#solve(board)) !== undefined;
  }

  prepared(
    board: Board,
    command: StartActivity,
    seed: number,
    online: readonly string[],
  ): Prepared<Activity> {
    return this.#prepared.get(command, () =>
      this.services.workers.run(this.room.id, 'prepareActivity', board, command, seed, online),
    );
  }

  autoPlayed(board: Board, turns: number, conditions: Conditions): AutoPlayed<Board, BoardDelta> {
    return this.#played.get(board, () =>
      this.services.workers.run(this.room.id, 'autoPlay', board, turns, conditions),
    );
  }

  roundWork({ id, kind }: Activity, task: () => string, seed: number): string {
    return this.#worked.get(id, () =>
      this.services.workers.run(this.room.id, 'roundWork', kind, task(), seed),
    );
  }

  authors(): ReadonlySet<string> {
    return this.#authors.get(this.room, () => authorsIn(this.services.store, this.room));
  }

  pastRoom(seq: number): RoomState {
    return this.#pastRoom.get(seq, async () => (await this.room.stateAt(seq)).room);
  }

  pastActivity(id: string): Activity {
    return this.#past.get(id, () => this.record.finished(id));
  }

  lessonStep(step: number, game: GameName): OpenStep {
    const { workers, limits } = this.services;
    const lesson = this.room.secrets.get('lesson');
    if (!lesson) throw noLesson();
    return this.#step.get(lesson + game, () =>
      workers.run(this.room.id, 'openStep', lesson, step, game, limits),
    );
  }

  finalMarks(contest: Contest, seats: readonly string[]): SeatMark[] {
    if (this.#marks?.contest !== contest.id) this.#marks = { contest: contest.id, bySeat: new Map() };
    const { bySeat } = this.#marks;
    const missing = seats.filter((seat) => !bySeat.has(seat));
    if (missing.length === 0) return seats.map((seat) => ({ seat, score: null, ...bySeat.get(seat) }));
    throw new NotReady(async () => {
      const onSealed = (): void => void (this.hasSealed = true);
      for (const [seat, mark] of await this.ownBoards.finish(contest, missing, onSealed))
        bySeat.set(seat, mark);
    });
  }

  #solve(board: Board): Promise<GameCommand | undefined> {
    let move = solved.get(board);
    if (!move) {
      solved.set(board, (move = this.services.workers.run(this.room.id, 'nextMove', board)));
      move.catch(() => solved.delete(board));
    }
    return move;
  }
}
