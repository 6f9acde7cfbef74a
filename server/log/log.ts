import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Receipt } from '../../shared/protocol/events.ts';
import { Refusal } from '../../shared/refusal.ts';
import { newId } from '../services/ids.ts';
import type { Services } from '../services/services.ts';
import type { Logged } from '../store/store.ts';
import { PendingCommit, firstAnswer, isOvertaken } from './pending-commit.ts';
import { RecentEntries } from './recent-entries.ts';
import type { Head, LogPoint, QueuedCommand, Reducer, Secrets } from './reducer.ts';
import { advanceOver, damaged, END, readPages, replay } from './replay.ts';
import { SteadyClock } from './steady-clock.ts';
import { TimeSlice } from './time-slice.ts';

/** Bounds the replay that opening a log, or seeking in it, can cost. A single entry may hold a whole board. */
const SNAPSHOT_EVERY = { entries: 256, bytes: 2 ** 20 };
const LARGEST_COMMIT = 100;
/** How long to go on losing to other servers before giving up. */
const RETRY_FOR_MS = 3000;

/** The refusal for a room that does not exist, or no longer does. */
export function roomNotFound(): Refusal {
  return new Refusal('room-not-found', 'There is no such room. It may have been deleted.');
}

/** What a log tells its owner. */
export interface LogListener<Delta> {
  /** Entries were committed, by this server or another. */
  grew(deltas: readonly Delta[]): void;
  /** This server has stored about so many bytes for an author. */
  stored(author: string, bytes: number): void;
  /** The database has lost entries in a failover, and the log now stands where the database does. */
  reloaded(): void;
  /** The log is gone or damaged, and will take no more commands. */
  ended(reason: Refusal): void;
}

interface Waiting<State, Delta> {
  readonly queued: QueuedCommand<State, Delta>;
  readonly resolve: (receipt: Receipt) => void;
  readonly reject: (error: unknown) => void;
}

/** The head of one log, in memory. It only ever shows what the store has committed. */
export class Log<State, Delta> {
  #position: LogPoint<State>;
  #secrets: Secrets;
  #recent = new RecentEntries<Delta>();
  /** The latest past that was asked for. A rewind that has lost its append asks again, and must then be quick. */
  #lastPast: LogPoint<State> | undefined;
  #waiting: Waiting<State, Delta>[] = [];
  /** Commits and catch-ups take turns on this chain. */
  #busy: Promise<unknown> = Promise.resolve();
  #catchingUp: Promise<void> | undefined;
  #ended: Refusal | undefined;
  #bytesSinceSnapshot = 0;
  /** Changes whenever a seq may have come to mean another entry, so that a viewer can no longer resume from one. */
  generation = newId(8);
  listener: LogListener<Delta> | undefined;

  constructor(
    readonly id: string,
    private readonly reducer: Reducer<State, Delta>,
    private readonly services: Services,
    position: LogPoint<State>,
    secrets: Secrets,
    readonly clock = new SteadyClock(),
  ) {
    clock.notBefore(position.time);
    this.#position = position;
    this.#secrets = secrets;
  }

  get seq(): number {
    return this.#position.seq;
  }

  get state(): State {
    return this.#position.state;
  }

  /** The first entry that has not been forgotten. */
  get firstSeq(): number {
    return this.reducer.firstSeq?.(this.state) ?? 0;
  }

  /** When the last entry was made. */
  get time(): number {
    return this.#position.time;
  }

  get secrets(): Secrets {
    return this.#secrets;
  }

  /** Why the log takes no more commands, once it does not. */
  get ended(): Refusal | undefined {
    return this.#ended;
  }

  /** The deltas after a seq, if all of them are still in memory. */
  since(seq: number): readonly Delta[] | undefined {
    return this.#recent.last(this.seq - seq);
  }

  async stateAt(seq: number): Promise<State> {
    if (seq === this.seq) return this.state;
    if (seq > this.seq)
      throw new Refusal('no-such-entry', `There is no entry ${seq}: the last one is ${this.seq}.`);
    const { generation, firstSeq } = this;
    if (seq < firstSeq)
      throw new Refusal('no-such-entry', `Entry ${seq} has been forgotten: the first one is ${firstSeq}.`);
    const position =
      this.#lastPast?.seq === seq
        ? this.#lastPast
        : await replay(this.services.store, this.id, this.reducer, seq, firstSeq);
    if (!position) throw roomNotFound();
    if (position.seq === seq) {
      if (generation === this.generation) this.#lastPast = position;
      return position.state;
    }
    // The entries may have been lost in a failover that we have yet to notice.
    const head = (await this.services.store.heads([this.id])).get(this.id);
    if (!head || head.seq >= seq) throw damaged(position.seq + 1, 'it is missing.');
    throw new Refusal('no-such-entry', `There is no entry ${seq}: the last one is ${head.seq}.`);
  }

  /** Resolves once the command is durable. Commands that wait together share a commit. */
  submit(queued: QueuedCommand<State, Delta>): Promise<Receipt> {
    return new Promise((resolve, reject) => {
      if (this.#waiting.push({ queued, resolve, reject }) === 1)
        void this.#inTurn(() => this.#commitWaiting());
    });
  }

  /** Reads what other servers have appended up to now. */
  catchUp(): Promise<void> {
    if (this.#ended) return Promise.reject(this.#ended);
    if (!this.services.store.isShared) return Promise.resolve();
    return (this.#catchingUp ??= this.#inTurn(async () => {
      this.#catchingUp = undefined;
      await this.#tail();
    }));
  }

  /** Resolves when every command so far has its answer. */
  async settled(): Promise<void> {
    for (let busy; busy !== this.#busy;) await (busy = this.#busy);
  }

  /** Refuses all further commands, and tells the listener why. */
  end(reason: Refusal): void {
    if (this.#ended) return;
    this.#ended = reason;
    this.listener?.ended(reason);
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#busy.then(work);
    this.#busy = done.catch(() => {});
    return done;
  }

  /** One commit a turn, so that a steady flow of commands cannot keep a catch-up waiting. */
  async #commitWaiting(): Promise<void> {
    const batch = this.#waiting.splice(0, LARGEST_COMMIT);
    if (this.#waiting.length > 0) void this.#inTurn(() => this.#commitWaiting());
    try {
      for (let left: readonly Waiting<State, Delta>[] = batch; left.length > 0;) {
        left = await this.#commit(left);
        if (left.length > 0) await nextTurn();
      }
    } catch (error) {
      // Those that already have their answer keep it.
      for (const { reject } of batch) reject(error);
    }
  }

  /** Commits as many commands as can be decided in one time slice, and returns the others. */
  async #commit(batch: readonly Waiting<State, Delta>[]): Promise<readonly Waiting<State, Delta>[]> {
    let giveUpAt = Infinity;
    for (let losses = 0; performance.now() < giveUpAt; losses++) {
      if (this.#ended) throw this.#ended;
      batch = await this.#answerResends(batch);
      if (batch.length === 0) return [];

      const pending = new PendingCommit(this.id, this.reducer, this.#head(), this.clock);
      const answers: (() => void)[] = [];
      const slice = new TimeSlice();
      for (const { queued, resolve, reject } of batch) {
        if (answers.length > 0 && slice.isOver) break;
        await pending.add(queued).then(
          (receipt) => answers.push(() => resolve(receipt)),
          (error: unknown) => answers.push(() => reject(error)),
        );
      }
      if (await this.#confirm(pending, losses)) {
        for (const answer of answers) answer();
        return batch.slice(answers.length);
      }
      giveUpAt = Math.min(giveUpAt, performance.now() + RETRY_FOR_MS);
    }
    throw new Refusal('unavailable', 'The room is too busy just now. Nothing was changed.');
  }

  /** Commits what is pending. Even a batch of nothing but refusals holds only if it was decided against the true head. */
  async #confirm(pending: PendingCommit<State, Delta>, losses: number): Promise<boolean> {
    const { store, metrics } = this.services;
    if (pending.rows.length === 0) return !store.isShared || !(await this.#tail());

    const began = performance.now();
    const isFirst = await store.append({
      log: this.id,
      after: this.time,
      entries: pending.rows,
      secrets: pending.newSecrets,
    });
    metrics.commits.observe((performance.now() - began) / 1000);
    if (isFirst) {
      for (const { delta } of pending.rows) this.#bytesSinceSnapshot += delta.length;
      const isDue = pending.rows.some(({ seq }) => seq % SNAPSHOT_EVERY.entries === 0);
      if (isDue || this.#bytesSinceSnapshot >= SNAPSHOT_EVERY.bytes) this.#saveSnapshot(pending);
      pending.bytesBy.forEach((bytes, author) => this.listener?.stored(author, bytes));
      this.#adopt(pending.position, pending.deltas, pending.rows, pending.secrets);
    } else {
      if (losses > 0) await sleep(Math.random() * Math.min(2 ** losses, 30));
      await this.#tail();
    }
    return isFirst;
  }

  /** Gives resent commands their first answer, before any rule can refuse them, and returns the others. */
  async #answerResends(batch: readonly Waiting<State, Delta>[]): Promise<readonly Waiting<State, Delta>[]> {
    const named = batch.flatMap(({ queued: { id, laterIds = [], author } }) =>
      id === undefined ? [] : [id, ...laterIds].map((each) => ({ id: each, author })),
    );
    const answered = named.length > 0 ? await this.services.store.answered(this.id, named) : [];
    if (answered.length === 0) return batch;
    // What we read on to may hold more of these ids, so they are looked up again.
    if (this.services.store.isShared && (await this.#tail())) return this.#answerResends(batch);
    return batch.filter(({ queued, resolve, reject }) => {
      try {
        const seq = firstAnswer(answered, queued);
        if (seq !== undefined) resolve({ seq });
        else if (!isOvertaken(answered, queued)) return true;
        else
          reject(new Refusal('expired', 'A later command of yours has been applied, so this one was not.'));
      } catch (error) {
        reject(error);
      }
      return false;
    });
  }

  /** Reads on from the head, and says whether anything has changed. */
  async #tail(): Promise<boolean> {
    const { store } = this.services;
    const start = this.seq;
    try {
      // Reading the head again shows whether the database still has it.
      let hasHead = false;
      for await (const page of readPages(store, this.id, { from: this.seq, to: END })) {
        if (!hasHead && (page[0]?.seq !== this.seq || page[0].time !== this.time)) break;
        const entries = hasHead ? page : page.slice(1);
        hasHead = true;
        const { position, deltas } = await advanceOver(this.reducer, this.#position, entries);
        const isStale = deltas.some((delta) => this.reducer.touchesSecrets(delta));
        if (position && deltas.length > 0)
          this.#adopt(position, deltas, entries, isStale ? await store.secrets(this.id) : this.#secrets);
      }
      if (hasHead) return this.seq > start;
      await this.#reload();
      return true;
    } catch (error) {
      if (error instanceof Refusal && error.code !== 'unavailable') this.end(error);
      throw error;
    }
  }

  async #reload(): Promise<void> {
    const { store, logger } = this.services;
    const position = await replay(store, this.id, this.reducer);
    if (!position) throw roomNotFound();
    this.#secrets = await store.secrets(this.id);
    logger.warn({ log: this.id, had: this.seq, has: position.seq }, 'The database has lost entries');
    this.#position = position;
    this.clock.notBefore(position.time);
    this.#recent = new RecentEntries();
    this.#lastPast = undefined;
    this.generation = newId(8);
    this.listener?.reloaded();
  }

  #head(): Head<State> {
    return {
      seq: this.seq,
      time: this.time,
      state: this.state,
      secrets: this.#secrets,
      stateAt: (seq) => this.stateAt(seq),
    };
  }

  #adopt(
    position: LogPoint<State>,
    deltas: readonly Delta[],
    rows: readonly Logged[],
    secrets: Secrets,
  ): void {
    this.#position = position;
    this.#secrets = secrets;
    this.clock.notBefore(position.time);
    deltas.forEach((delta, index) => this.#recent.add(delta, rows[index]?.delta.length ?? 0));
    try {
      this.listener?.grew(deltas);
    } catch (error) {
      // The entries are committed, so their authors must still be told that they were.
      this.services.logger.error({ err: error, log: this.id }, 'Could not pass on new entries');
    }
  }

  #saveSnapshot({ position: { seq, time, state }, rows }: PendingCommit<State, Delta>): void {
    const json = JSON.stringify({ seq, time, state });
    this.#bytesSinceSnapshot = 0;
    this.listener?.stored(rows.at(-1)?.author ?? '', json.length);
    // It is only a cache, and the store has logged the cause.
    this.services.store.saveSnapshot(this.id, { seq, time }, json).catch(() => {});
  }
}
