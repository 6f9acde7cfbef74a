import { isDeepStrictEqual } from 'node:util';
import type { Receipt } from '../../shared/protocol/events.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { SlowWork } from '../../shared/slow-work.ts';
import type { Log } from '../log/log.ts';
import type { QueuedCommand } from '../log/reducer.ts';
import { randomSeed } from '../services/ids.ts';
import type { Workers } from '../workers/pool.ts';

/** A command that has to leave the queue this many times is given up on: its room keeps changing. */
const MOST_TRIES = 12;

/** Ends a decision that has asked for a result that is not there yet. `work` gets it. */
class NotReady extends Error {
  constructor(readonly work: () => Promise<unknown>) {
    super('A slow result is not ready.');
  }
}

/** Boards never change in place, so everyone who asks a job about one and nothing else can share one run of it. */
const sharedRuns = new WeakMap<object, Map<unknown, Promise<unknown>>>();

/** The slow results of one command or one task of the clock. They are worked out outside the log's queue. */
export class SlowResults implements SlowWork {
  readonly seed = randomSeed();
  readonly #known = new Map<unknown, { readonly inputs: unknown; readonly value: unknown }>();

  constructor(
    private readonly room: string,
    private readonly workers: Workers,
  ) {}

  readonly compute: SlowWork['compute'] = (job, ...args) =>
    this.recall(job, args, () => this.#run(job, args));

  readonly computeOnce: SlowWork['computeOnce'] = (job, ...args) =>
    this.recall(job, null, () => this.#run(job, args));

  /** What `work` has given under this key, for these inputs. If it has yet to, this ends the decision. */
  recall<Value>(key: unknown, inputs: unknown, work: () => Promise<Value>): Value;
  recall(key: unknown, inputs: unknown, work: () => Promise<unknown>): unknown {
    const known = this.#known.get(key);
    if (known && isDeepStrictEqual(known.inputs, inputs)) return known.value;
    throw new NotReady(async () => this.#known.set(key, { inputs, value: await work() }));
  }

  /** Submits a command to a log, and again each time that it has left the queue for a result. */
  async submit<State, Delta>(
    log: Pick<Log<State, Delta>, 'submit'>,
    command: QueuedCommand<State, Delta>,
  ): Promise<Receipt> {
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

  /** Works out what a command needs as things stand, and stores nothing. */
  async prepare<State, Delta>(
    log: Pick<Log<State, Delta>, 'submit'>,
    command: QueuedCommand<State, Delta>,
  ): Promise<void> {
    await this.submit(log, {
      ...command,
      decide: async (head) => ({ ...(await command.decide(head)), deltas: [] }),
    });
  }

  #run<Args extends unknown[], Result>(job: (...args: Args) => Result, args: Args): Promise<Result>;
  #run(job: (...args: unknown[]) => unknown, args: unknown[]): Promise<unknown> {
    const [subject] = args;
    if (args.length > 1 || !(subject instanceof Object)) return this.workers.run(this.room, job, ...args);
    const runs = sharedRuns.get(subject) ?? new Map<unknown, Promise<unknown>>();
    const run = runs.get(job) ?? this.workers.run(this.room, job, subject);
    sharedRuns.set(subject, runs.set(job, run));
    run.catch(() => runs.delete(job));
    return run;
  }
}
