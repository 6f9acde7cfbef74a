import { setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import pLimit, { type LimitFunction } from 'p-limit';
import type { WorkContext } from '../../shared/activities/activity.ts';
import type { ActivityState, Work, WorkEntry } from '../../shared/activities/models.ts';
import { rulesOf } from '../../shared/activities/registry.ts';
import type { Decision } from '../../shared/room/context.ts';
import { CLOCK } from '../../shared/room/roles.ts';
import { lineByWork } from '../../shared/room/standings.ts';
import { applyToWork, isSealed, sealOf, withLateness } from '../../shared/room/work.ts';
import { roomNotFound, type Log } from '../log/log.ts';
import type { OpenLogs } from '../log/open-logs.ts';
import type { Head } from '../log/reducer.ts';
import { asRefusal } from '../services/logger.ts';
import type { Services } from '../services/services.ts';
import type { LiveRoom } from './live-room.ts';
import { workReducer } from './reducers.ts';
import { Scheduler } from './scheduler.ts';
import { SlowResults } from './slow-work.ts';
import { inheritedWork, workLogId } from './stored-work.ts';

/** The log of one seat's own work. */
export type WorkLog = Log<Work, WorkEntry>;

/** A seat's work in memory. Until the seat's first command, no log stands behind it. */
export type HeldWork = Pick<WorkLog, 'generation' | 'seq' | 'state' | 'since'>;

/** What the work in all of a room's activities has in common. */
export interface WorkOwner {
  /** Runs a command or a turn of a seat's work, when its turn has come. */
  readonly inTurn: LimitFunction;
  /** A seat's work has changed, or has been loaded. */
  readonly changed: (activityId: string, seat: string) => void;
}

/** How many logs are loaded at once: enough to share commits, few enough to leave gaps for other rooms. */
const AT_ONCE = 4;
/**
 * A class is sealed in one commit, which on a laptop's disk is most of the wait for its results. Other rooms wait while
 * a commit's turns are played, so larger boards share one in smaller groups.
 */
const SEALED_AT_ONCE = { logs: 40, load: 2_000_000 };

/** A seal whose slow part is done. */
interface PreparedSeal {
  /** About what storing it costs: the turns that are left, times the length of the work that each one changes. */
  readonly load: number;
  readonly store: () => Promise<unknown>;
}

const hasRoom = (group: readonly PreparedSeal[]): boolean =>
  group.length < SEALED_AT_ONCE.logs && group.reduce((sum, { load }) => sum + load, 0) < SEALED_AT_ONCE.load;

/** Everyone's own work in one activity. A seat's log is made at its first command, so an absent seat costs nothing. */
export class ActivityWork {
  readonly #logs = new Map<string, { readonly log: WorkLog; readonly clock: Scheduler }>();
  /** The work with which the seats that are here, and have no log, would begin. */
  readonly #unwritten = new Map<string, HeldWork>();
  /** The seats that were found to have no log. With one server, that stays true until we make one. */
  readonly #withoutLog = new Set<string>();
  /** What is being loaded or made for each seat. */
  readonly #lastTask = new Map<string, Promise<unknown>>();
  readonly #loading = pLimit(AT_ONCE);
  #sealing: Promise<void> | undefined;
  #isClosed = false;

  constructor(
    private readonly started: ActivityState,
    private readonly room: LiveRoom,
    private readonly services: Services,
    private readonly openLogs: OpenLogs,
    private readonly owner: WorkOwner,
  ) {}

  /** The activity as it now stands. */
  get activity(): ActivityState {
    return this.room.state.activities[this.started.id] ?? this.started;
  }

  /** Each seat's work, as far as it is in memory. */
  get bySeat(): Map<string, Work> {
    const written = Array.from(this.#logs, ([seat, { log }]) => [seat, log] as const);
    return new Map([...this.#unwritten, ...written].map(([seat, { state }]) => [seat, state]));
  }

  /** A seat's work, if it is in memory. */
  peek(seat: string): HeldWork | undefined {
    return this.#logs.get(seat)?.log ?? this.#unwritten.get(seat);
  }

  hasLog(seat: string): boolean {
    return this.#logs.has(seat);
  }

  /** Opens the logs that these seats turn out to have. */
  async discover(seats: readonly string[]): Promise<void> {
    const { store } = this.services;
    const unknown = seats.filter(
      (seat) => !this.#logs.has(seat) && (store.isShared || !this.#withoutLog.has(seat)),
    );
    const found = await store.heads(unknown.map((seat) => this.#logId(seat)));
    const existing = unknown.filter((seat) => found.has(this.#logId(seat)));
    for (const seat of unknown) if (!found.has(this.#logId(seat))) this.#withoutLog.add(seat);
    await Promise.all(existing.map((seat) => this.#inTurnOf(seat, () => this.#open(seat))));
  }

  /** Brings these seats' work to its true head. */
  async read(seats: readonly string[]): Promise<void> {
    await this.discover(seats);
    await Promise.all(seats.flatMap((seat) => this.#logs.get(seat)?.log.catchUp() ?? []));
  }

  /** Does that too for seats that are here, and gives those who have no log the work with which they would begin. */
  async hold(seats: readonly string[]): Promise<void> {
    await this.read(seats);
    const idle = seats.filter((seat) => !this.hasLog(seat));
    await Promise.all(idle.map((seat) => this.#inTurnOf(seat, () => this.#holdUnwritten(seat))));
  }

  /** Keeps the work with which a seat would begin up to date with what it has just done in another such activity. */
  inheritFrom(other: ActivityWork, seat: string): void {
    const [held, source] = [this.#unwritten.get(seat), other.#logs.get(seat)?.log.state];
    if (!held || !source || other.started.kind !== this.started.kind) return;
    const state = rulesOf(this.started.kind).own?.inherit?.(held.state, [source]);
    if (!state || isDeepStrictEqual(state, held.state)) return;
    this.#unwritten.set(seat, { ...held, state });
    this.owner.changed(this.started.id, seat);
  }

  /** A seat's log, which is made if need be, unless `checkMayBegin` refuses. */
  async logOf(seat: string, checkMayBegin: () => void): Promise<WorkLog> {
    const make = async (): Promise<WorkLog> => {
      const existing = await this.#open(seat);
      if (existing) return existing;
      checkMayBegin();
      return this.#create(seat, await this.#inherited(seat));
    };
    return this.#logs.get(seat)?.log ?? this.#inTurnOf(seat, make);
  }

  /** Completes and seals the logs that are open. Any server may do it again, also after a crash. */
  seal(): Promise<void> {
    const sealAll = async (): Promise<void> => {
      const open = [...this.#logs];
      const failures: unknown[] = [];
      const keepFailure = (error: unknown): undefined => void failures.push(error);
      while (open.length > 0) {
        const group: PreparedSeal[] = [];
        while (open.length > 0 && hasRoom(group)) {
          const next = open
            .splice(0, AT_ONCE)
            .map(([seat, { log }]) => this.#prepareSeal(seat, log).catch(keepFailure));
          group.push(...(await Promise.all(next)).filter((seal) => seal !== undefined));
          // Other rooms have their turn between preparing seals and storing them.
          await nextTurn();
        }
        await Promise.all(group.map(({ store }) => store().catch(keepFailure)));
      }
      if (failures.length > 0) throw failures[0];
    };
    // A log may have been found since the last sealing began, so another follows it.
    return (this.#sealing = this.#sealing?.then(sealAll, sealAll) ?? sealAll());
  }

  /** What a decision at the head of a seat's log may depend on. */
  contextOf(seat: string, { seq, stateAt }: Head<Work>, slow: SlowResults): WorkContext<Work> {
    return { seat, seq, workAt: stateAt, board: this.room.state.board, now: this.room.now, slow };
  }

  /** Looks again at when work that goes on by itself is due. */
  resetClocks(): void {
    this.#logs.forEach(({ clock }) => clock.reset());
  }

  /** Leaves memory. */
  close(): void {
    this.#isClosed = true;
    for (const seat of this.#logs.keys()) this.#release(seat);
  }

  #logId(seat: string): string {
    return workLogId(this.room.id, this.started.id, seat);
  }

  #inTurnOf<Result>(seat: string, task: () => Promise<Result>): Promise<Result> {
    // With SQLite no task waits for anything, and a whole class would be loaded without a pause.
    const run = (): Promise<Result> => this.#loading(() => nextTurn().then(task));
    const done = this.#lastTask.get(seat)?.then(run, run) ?? run();
    this.#lastTask.set(seat, done);
    return done;
  }

  async #prepareSeal(seat: string, log: WorkLog): Promise<PreparedSeal> {
    const slow = new SlowResults(this.room.id, this.services.workers);
    let turnsLeft = 0;
    const decide = (head: Head<Work>): Decision<WorkEntry> => {
      const { autoPlay } = rulesOf(this.started.kind).own ?? {};
      // The turns that are left complete the student's last entry, and are late if that was.
      const context = { ...this.contextOf(seat, head, slow), now: head.time };
      const turns = autoPlay?.rest(this.activity, head.state, context) ?? [];
      turnsLeft = turns.length;
      const rest = withLateness(this.activity, head.state, turns, context);
      return { deltas: isSealed(this.activity, head.state) ? rest : [...rest, sealOf(this.activity)] };
    };
    const seal = { author: CLOCK, command: '{"type":"seal"}', decide };
    await slow.prepare(log, seal);
    return { load: turnsLeft * JSON.stringify(log.state).length, store: () => slow.submit(log, seal) };
  }

  #inherited(seat: string): Promise<Work | undefined> {
    return inheritedWork(this.services.store, this.room, this.started, seat);
  }

  async #create(seat: string, work: Work | undefined): Promise<WorkLog> {
    const { room, openLogs, started } = this;
    const append = { log: this.#logId(seat), creates: { parent: room.id }, secrets: {}, author: CLOCK };
    await openLogs.create(append, workReducer(started), { type: 'opened', ...(work && { work }) }, room.now);
    const log = await this.#open(seat);
    if (!log) throw roomNotFound();
    return log;
  }

  async #holdUnwritten(seat: string): Promise<void> {
    if (this.hasLog(seat)) return;
    const work = await this.#inherited(seat);
    const { activity } = this;
    // What a student brings along may earn a mark by itself. That they were there for it has to be stored.
    if (work && !activity.results && lineByWork(activity, this.room.state.board, seat, work).mark !== null) {
      await this.#create(seat, { ...work, madeUp: activity.makeUp?.since });
      return;
    }
    const state = applyToWork(this.started, undefined, { type: 'opened', work }, false);
    this.#unwritten.set(seat, { generation: '', seq: 0, state, since: () => [] });
    this.owner.changed(this.started.id, seat);
  }

  async #open(seat: string): Promise<WorkLog | undefined> {
    const { room, started, openLogs } = this;
    const known = this.#logs.get(seat);
    if (known) return known.log;
    const log = await openLogs.open(this.#logId(seat), workReducer(started), room.log.clock);
    if (!log) return undefined;
    const clock = this.#clockFor(seat, log);
    const changed = (): void => {
      clock.reset();
      this.owner.changed(started.id, seat);
    };
    log.listener = {
      grew: changed,
      reloaded: changed,
      stored: (_author, bytes) => this.services.allowances.charge(room, seat, bytes),
      // A log that a failover has lost is made again. A damaged one says so whenever it is opened.
      ended: () => this.#release(seat),
    };
    this.#logs.set(seat, { log, clock });
    this.#unwritten.delete(seat);
    this.#withoutLog.delete(seat);
    if (this.#isClosed) openLogs.release(log);
    else changed();
    return log;
  }

  #release(seat: string): void {
    const open = this.#logs.get(seat);
    if (!open) return;
    if (open.log.ended) this.#logs.delete(seat);
    open.clock.reset();
    this.openLogs.release(open.log);
  }

  /** Plays the turns of work that goes on by itself. */
  #clockFor(seat: string, log: WorkLog): Scheduler {
    const { room, services } = this;
    const { autoPlay } = rulesOf(this.started.kind).own ?? {};
    const dueAt = ({ state, seq, time }: Pick<Head<Work>, 'state' | 'seq' | 'time'>): number | undefined => {
      const { activity } = this;
      const isFrozen = room.state.settings.frozen && !activity.openWork;
      const isOver = state.sealed || activity.closedAt !== undefined || seq >= services.limits.entries;
      if (this.#isClosed || log.ended || !room.isWatched || isFrozen || isOver) return undefined;
      return autoPlay?.dueAt(activity, state, time);
    };
    const decide = (head: Head<Work>): Decision<WorkEntry> => {
      if (!autoPlay || (dueAt(head) ?? Infinity) > room.now) return { deltas: [] };
      const slow = new SlowResults(room.id, services.workers);
      const context = this.contextOf(seat, head, slow);
      const entries = autoPlay.turn(this.activity, head.state, context);
      return { deltas: withLateness(this.activity, head.state, entries, context) };
    };
    return new Scheduler(
      log.clock,
      () => dueAt(log),
      () => this.owner.inTurn(() => log.submit({ author: CLOCK, command: '{"type":"tick"}', decide })),
      (error) => asRefusal(error, services.logger),
    );
  }
}
