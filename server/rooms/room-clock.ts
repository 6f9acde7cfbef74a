import { Refusal, type ErrorCode } from '../../shared/refusal.ts';
import { closedBy, decideFinish } from '../../shared/room/activities.ts';
import {
  decideClockTask,
  isEndless,
  nextClockTask,
  nextTakeOver,
  type ClockTask,
} from '../../shared/room/clock.ts';
import type { Context, Decision } from '../../shared/room/context.ts';
import { CLOCK, HOST } from '../../shared/room/roles.ts';
import { openActivities, runningActivity, type Delta } from '../../shared/room/state.ts';
import type { Head } from '../log/reducer.ts';
import { asRefusal } from '../services/logger.ts';
import type { Services } from '../services/services.ts';
import { secretsFreedBy } from './keys.ts';
import type { LiveRoom } from './live-room.ts';
import type { RoomRecord } from './reducers.ts';
import { Scheduler } from './scheduler.ts';
import { SlowResults } from './slow-work.ts';
import { checkSpace, isFull } from './space.ts';

const TICK = { author: CLOCK, command: '{"type":"tick"}' };
/** The refusals that end without anyone changing the lesson. */
const PASSING: readonly ErrorCode[] = ['unavailable', 'timeout', 'rate-limited', 'log-full', 'storage-full'];

/** Does what is due in a room by itself, for as long as anyone watches. */
export class RoomClock {
  /** Endings have a scheduler of their own, so that one which is slow or fails holds up nothing else. */
  readonly #schedulers: readonly Scheduler[];
  #doingTask: Promise<unknown> | undefined;
  #finishing: Promise<void> | undefined;

  constructor(
    private readonly room: LiveRoom & { context(head: Head<RoomRecord>, slow: SlowResults): Context },
    private readonly services: Services,
  ) {
    const whileWatched = (dueAt: () => number | undefined, run: () => Promise<unknown>): Scheduler =>
      new Scheduler(room.log.clock, () => (room.isWatched ? dueAt() : undefined), run, this.#report);
    this.#schedulers = [
      whileWatched(
        () => this.#nextTask()?.at,
        () => this.#doTask(),
      ),
      whileWatched(
        () => nextTakeOver(room.state),
        () => this.#finishClosed(),
      ),
    ];
  }

  /** Looks again at what is due. */
  reset(): void {
    for (const scheduler of this.#schedulers) scheduler.reset();
  }

  /**
   * Finishes an activity that should have ended while nobody watched, or that has begun to end. If the store cannot be
   * written just now, the room can still be read as it stands.
   */
  finishOverdue(): Promise<void> | undefined {
    const { state, now } = this.room;
    const task = runningActivity(state) && this.#nextTask();
    const isDue = task?.type === 'finish-activity' && task.at <= now;
    if (!isDue && nextTakeOver(state) === undefined) return undefined;
    return (isDue ? this.#doTask() : Promise.resolve()).then(() => this.#finishClosed()).catch(this.#report);
  }

  readonly #report = (error: unknown): void => void asRefusal(error, this.services.logger);

  #nextTask({ room, pace } = this.room.log.state, moment = this.room.moment): ClockTask | undefined {
    return nextClockTask(room, pace, moment);
  }

  #doTask(): Promise<unknown> {
    return (this.#doingTask ??= this.#submit((head, context) => this.#decideTask(head, context))
      .then((deltas) => closedBy(deltas) && void this.#finishClosed().catch(this.#report))
      .catch((error: unknown) => this.#stopLessonFor(error))
      .finally(() => (this.#doingTask = undefined)));
  }

  /** A step that the rules refuse is not tried again at once, as anything else that fails is. */
  #stopLessonFor(error: unknown): Promise<unknown> {
    const { lesson } = this.room.state;
    const isRefused = error instanceof Refusal && !PASSING.includes(error.code);
    if (!isRefused || this.#nextTask()?.type !== 'next-step') throw error;
    return this.#submit(({ state: { room } }, context) =>
      room.lesson === lesson ? decideClockTask(room, { type: 'step-refused' }, context) : [],
    );
  }

  #finishClosed(): Promise<void> {
    const closed = openActivities(this.room.state).filter(({ closedAt }) => closedAt !== undefined);
    const finishAll = async (): Promise<void> => {
      const outcomes = await Promise.allSettled(closed.map(({ id }) => this.#finish(id)));
      for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    };
    return (this.#finishing ??= finishAll().finally(() => (this.#finishing = undefined)));
  }

  /** The task that is due. There may be none, because another server has just done it. */
  #decideTask(head: Head<RoomRecord>, context: Context): readonly Delta[] {
    const task = this.#nextTask(head.state, context);
    if (!task || task.at > context.now) return [];
    const { limits, allowances } = this.services;
    const { exhibit } = head.state.room;
    // What runs itself waits until it may store more, and then goes on.
    if (task.type === 'next-step') checkSpace(head, HOST, limits);
    if (task.type === 'next-step' || exhibit) allowances.check(this.room, CLOCK);
    const isSpent = !exhibit && (isFull(head, limits) || !allowances.allows(this.room, CLOCK));
    const { room } = head.state;
    if (isSpent && (task.type === 'tick' || task.type === 'run-ahead'))
      return decideClockTask(room, { type: 'rest' }, context);
    const mustEnd = isSpent && task.type === 'shared-tick' && isEndless(runningActivity(room));
    return decideClockTask(room, mustEnd ? { type: 'finish-activity' } : task, context);
  }

  #finish(id: string): Promise<unknown> {
    return this.#submit(({ state: { room } }, context) => {
      const activity = openActivities(room).find((open) => open.id === id);
      return activity ? decideFinish(room, activity, context) : [];
    });
  }

  /** Resolves with the entries that were decided, once they are stored. */
  async #submit(
    decideAt: (head: Head<RoomRecord>, context: Context) => readonly Delta[],
  ): Promise<readonly Delta[]> {
    const slow = new SlowResults(this.room.id, this.services.workers);
    let deltas: readonly Delta[] = [];
    const decide = (head: Head<RoomRecord>): Decision<Delta> => {
      deltas = decideAt(head, this.room.context(head, slow));
      return { deltas, secrets: secretsFreedBy(deltas) };
    };
    await slow.submit(this.room.log, { ...TICK, decide });
    return deltas;
  }
}
