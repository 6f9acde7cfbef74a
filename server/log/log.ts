import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../shared/refusal.ts';
import type { Services } from '../services.ts';
import { Draft, firstAnswer } from './draft.ts';
import type { Head, Machine, Order, Position } from './machine.ts';
import { advance, damaged, END, PAGE, replay } from './replay.ts';

/** Bounds the replay that opening a log, or seeking in it, can cost. */
const SNAPSHOT_EVERY = 256;
/** A viewer that has missed more entries than this gets a snapshot. */
const KEPT_IN_MEMORY = 256;
const LARGEST_COMMIT = 100;
/** How long to go on losing to other servers before giving up. */
const CONTEST_MS = 3000;

/** The refusal for a room that does not exist, or no longer does. */
export function roomNotFound(): Refusal {
  return new Refusal('room-not-found', 'There is no such room. It may have been deleted.');
}

/** What a log tells its owner. */
export interface LogListener<Delta> {
  /** Entries were committed, by this server or another. */
  grew(deltas: readonly Delta[]): void;
  /** The log is gone or damaged, and will take no more orders. */
  ended(reason: Refusal): void;
}

interface Waiting<State, Delta> {
  readonly order: Order<State, Delta>;
  readonly resolve: (seq: number) => void;
  readonly reject: (error: unknown) => void;
}

/** The head of one log, in memory. It only ever shows what the store has committed. */
export class Log<State, Delta> {
  #position: Position<State>;
  #secrets: ReadonlyMap<string, string>;
  #recent: Delta[] = [];
  /** The latest past that was asked for. A rewind that has lost its append asks again, and must then be quick. */
  #recalled: Position<State> | undefined;
  #waiting: Waiting<State, Delta>[] = [];
  /** Commits and catch-ups take turns on this chain. */
  #busy: Promise<unknown> = Promise.resolve();
  #catchingUp: Promise<void> | undefined;
  #ended: Refusal | undefined;
  listener: LogListener<Delta> | undefined;

  constructor(
    readonly id: string,
    private readonly machine: Machine<State, Delta>,
    private readonly services: Services,
    position: Position<State>,
    secrets: ReadonlyMap<string, string>,
  ) {
    this.#position = position;
    this.#secrets = secrets;
  }

  get seq(): number {
    return this.#position.seq;
  }

  get state(): State {
    return this.#position.state;
  }

  /** When the last entry was made. */
  get time(): number {
    return this.#position.time;
  }

  get secrets(): ReadonlyMap<string, string> {
    return this.#secrets;
  }

  /** Why the log takes no more orders, once it does not. */
  get ended(): Refusal | undefined {
    return this.#ended;
  }

  /** The deltas after a seq, if all of them are still in memory. */
  since(seq: number): readonly Delta[] | undefined {
    const missed = this.seq - seq;
    return missed >= 0 && missed <= this.#recent.length
      ? this.#recent.slice(this.#recent.length - missed)
      : undefined;
  }

  async stateAt(seq: number): Promise<State> {
    if (seq === this.seq) return this.state;
    if (seq > this.seq)
      throw new Refusal('no-such-entry', `There is no entry ${seq}: the last one is ${this.seq}.`);
    const position =
      this.#recalled?.seq === seq
        ? this.#recalled
        : await replay(this.services.store, this.id, this.machine, seq);
    this.#recalled = position;
    if (!position) throw roomNotFound();
    if (position.seq !== seq) throw damaged(position.seq + 1, 'it is missing.');
    return position.state;
  }

  /** Resolves with the order's seq once it is durable. Orders that wait together share a commit. */
  submit(order: Order<State, Delta>): Promise<number> {
    return new Promise((resolve, reject) => {
      if (this.#waiting.push({ order, resolve, reject }) === 1)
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

  /** Resolves when every order so far has its answer. */
  async settled(): Promise<void> {
    for (let busy; busy !== this.#busy;) await (busy = this.#busy);
  }

  /** Refuses all further orders, and tells the listener why. */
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

  /** One commit a turn, so that a steady flow of orders cannot keep a catch-up waiting. */
  async #commitWaiting(): Promise<void> {
    const batch = this.#waiting.splice(0, LARGEST_COMMIT);
    if (this.#waiting.length > 0) void this.#inTurn(() => this.#commitWaiting());
    // Those that already have their answer keep it.
    await this.#commit(batch).catch((error: unknown) => batch.forEach(({ reject }) => reject(error)));
  }

  async #commit(batch: readonly Waiting<State, Delta>[]): Promise<void> {
    let giveUpAt = Infinity;
    for (let losses = 0; Date.now() < giveUpAt; losses++) {
      if (this.#ended) throw this.#ended;
      batch = await this.#answerResends(batch);
      if (batch.length === 0) return;

      const draft = new Draft(this.id, this.machine, this.#head());
      const answers: (() => void)[] = [];
      for (const { order, resolve, reject } of batch) {
        await draft.add(order).then(
          (seq) => answers.push(() => resolve(seq)),
          (error: unknown) => answers.push(() => reject(error)),
        );
      }
      if (await this.#confirm(draft, losses)) return answers.forEach((answer) => answer());
      giveUpAt = Math.min(giveUpAt, Date.now() + CONTEST_MS);
    }
    throw new Refusal('unavailable', 'The room is too busy just now. Nothing was changed.');
  }

  /** Commits a draft. Even a draft of nothing but refusals holds only if it was decided against the true head. */
  async #confirm(draft: Draft<State, Delta>, losses: number): Promise<boolean> {
    const { store, metrics } = this.services;
    if (draft.rows.length === 0) return !store.isShared || !(await this.#tail());

    const began = performance.now();
    const isFirst = await store.append({ log: this.id, entries: draft.rows, secrets: draft.newSecrets });
    metrics.commits.observe((performance.now() - began) / 1000);
    if (isFirst) {
      if (draft.rows.some(({ seq }) => seq % SNAPSHOT_EVERY === 0)) this.#saveSnapshot(draft.position);
      this.#adopt(draft.position, draft.deltas, draft.secrets);
    } else {
      if (losses > 0) await sleep(Math.random() * Math.min(2 ** losses, 30));
      await this.#tail();
    }
    return isFirst;
  }

  /** Gives resent orders their first answer, before any rule can refuse them, and returns the others. */
  async #answerResends(batch: readonly Waiting<State, Delta>[]): Promise<readonly Waiting<State, Delta>[]> {
    const named = batch.flatMap(({ order: { id, author } }) => (id === undefined ? [] : [{ id, author }]));
    const answered = named.length > 0 ? await this.services.store.answered(this.id, named) : [];
    if (answered.length === 0) return batch;
    // What we read on to may hold more of these ids, so they are looked up again.
    if (answered.some(({ seq }) => seq > this.seq) && (await this.#tail())) return this.#answerResends(batch);
    return batch.filter(({ order, resolve, reject }) => {
      try {
        const seq = firstAnswer(answered, order);
        if (seq === undefined) return true;
        resolve(seq);
      } catch (error) {
        reject(error);
      }
      return false;
    });
  }

  /** Reads on from the head, and says whether there was anything new. */
  async #tail(): Promise<boolean> {
    const { store } = this.services;
    const start = this.seq;
    try {
      for (let isMore = true; isMore;) {
        // Reading the head again tells "nothing new" from "deleted".
        const [head, ...entries] = await store.entries(this.id, { from: this.seq, to: END }, PAGE);
        if (!head) throw roomNotFound();
        let position = this.#position;
        const deltas = entries.map((entry) => {
          const next = advance(this.machine, position, entry);
          position = next;
          return next.delta;
        });
        const isStale = deltas.some((delta) => this.machine.touchesSecrets(delta));
        if (deltas.length > 0)
          this.#adopt(position, deltas, isStale ? await store.secrets(this.id) : this.#secrets);
        isMore = entries.length + 1 === PAGE;
      }
    } catch (error) {
      if (error instanceof Refusal && error.code !== 'unavailable') this.end(error);
      throw error;
    }
    return this.seq > start;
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

  #adopt(position: Position<State>, deltas: readonly Delta[], secrets: ReadonlyMap<string, string>): void {
    this.#position = position;
    this.#secrets = secrets;
    this.#recent.push(...deltas);
    if (this.#recent.length > KEPT_IN_MEMORY * 2) this.#recent = this.#recent.slice(-KEPT_IN_MEMORY);
    try {
      this.listener?.grew(deltas);
    } catch (error) {
      // The entries are committed, so their authors must still be told that they were.
      this.services.logger.error({ err: error, log: this.id }, 'Could not pass on new entries');
    }
  }

  #saveSnapshot({ seq, time, state }: Position<State>): void {
    // It is only a cache, and the store has logged the cause.
    this.services.store.saveSnapshot(this.id, seq, JSON.stringify({ seq, time, state })).catch(() => {});
  }
}
