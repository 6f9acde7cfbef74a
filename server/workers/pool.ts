import pLimit, { type LimitFunction } from 'p-limit';
import type { Logger } from 'pino';
import { Piscina } from 'piscina';
import { Refusal } from '../../shared/refusal.ts';
import { BadScenario } from '../../shared/scenario/problems.ts';
import type { Limits } from '../limits/limits.ts';
import { LONG_JOBS, type JobOutcome } from './jobs.ts';

const ENTRY_POINT = new URL(
  import.meta.url.endsWith('.ts') ? 'jobs-from-source.js' : 'jobs.js',
  import.meta.url,
);
const IDLE_MS = 30_000;

/**
 * Runs slow work in worker threads, under limits of time and memory. The jobs of one owner, which is a room or
 * an address, take turns, so that no owner can occupy more than one thread.
 */
export class WorkerPool {
  #threads: Piscina | undefined;
  readonly #anyThread: LimitFunction;
  readonly #longJobs: LimitFunction;
  readonly #queues = new Map<string, LimitFunction>();
  #isClosed = false;

  constructor(
    private readonly limits: Limits,
    private readonly logger: Logger,
  ) {
    this.#anyThread = pLimit(limits.workers);
    this.#longJobs = pLimit(Math.max(1, limits.workers - 1));
  }

  /** Starts the threads, unless they run already. The first job would do so too, and wait for them. */
  start(): Piscina {
    const { workers, readyWorkers, jobMemoryBytes } = this.limits;
    return (this.#threads ??= new Piscina({
      filename: ENTRY_POINT.href,
      minThreads: Math.min(readyWorkers, workers),
      maxThreads: workers,
      idleTimeout: IDLE_MS,
      resourceLimits: { maxOldGenerationSizeMb: megabytes(jobMemoryBytes) },
      // A worker needs none of the modules that the server's own process was told to preload.
      execArgv: [],
    }).on('error', (error: unknown) => this.logger.error({ err: error }, 'A worker failed between jobs')));
  }

  /** Resolves with a job's result. Rejects with the job's own refusal, or with one that names a limit. */
  async run<Args extends unknown[], Result>(
    owner: string,
    job: (...args: Args) => Result,
    ...args: Args
  ): Promise<Result> {
    const queue = this.#queues.get(owner) ?? pLimit(1);
    if (queue.pendingCount >= this.limits.jobsWaiting) throw tooManyJobs(this.limits);
    this.#queues.set(owner, queue);
    const inThread = (): Promise<JobOutcome<Result>> =>
      this.#anyThread(() => this.#runInThread({ name: job.name, args }));
    const outcome = await queue(async () => {
      try {
        // Long jobs leave one thread to the others, which a class is waiting for.
        return await (LONG_JOBS.includes(job) ? this.#longJobs(inThread) : inThread());
      } finally {
        if (queue.pendingCount === 0) this.#queues.delete(owner);
      }
    });
    if ('result' in outcome) return outcome.result;
    const { code, message, problems } = outcome.refusal;
    throw problems ? new BadScenario(problems) : new Refusal(code, message);
  }

  /** Stops the threads. The jobs that run or wait are refused. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#threads?.destroy();
  }

  async #runInThread<Result>(job: object): Promise<JobOutcome<Result>> {
    const { jobSeconds, jobMemoryBytes } = this.limits;
    if (this.#isClosed) throw shuttingDown();
    const signal = AbortSignal.timeout(Math.ceil(jobSeconds * 1000));
    try {
      return await this.start().run(job, { signal });
    } catch (error) {
      if (this.#isClosed) throw shuttingDown();
      if (signal.aborted)
        throw new Refusal('too-large', `This takes too long: the limit is ${jobSeconds} seconds.`);
      if (error instanceof Error && 'code' in error && error.code === 'ERR_WORKER_OUT_OF_MEMORY')
        throw new Refusal(
          'too-large',
          `This takes too much memory: the limit is ${megabytes(jobMemoryBytes)} MB.`,
        );
      throw error;
    }
  }
}

function megabytes(bytes: number): number {
  return Math.ceil(bytes / 2 ** 20);
}

/** What a server needs of its pool. */
export type Workers = Pick<WorkerPool, 'run' | 'close'>;

/** The refusal for work that would have to wait behind too much other work of its owner. */
export function tooManyJobs({ jobsWaiting }: Limits): Refusal {
  return new Refusal(
    'rate-limited',
    `Too much at once: the limit is ${jobsWaiting} jobs waiting. Wait a moment.`,
  );
}

/** The refusal for work that comes while the server stops. */
export function shuttingDown(): Refusal {
  return new Refusal('unavailable', 'The server is shutting down. Nothing was changed.');
}
