import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Participation, Standing, StartCommand } from '../../shared/activities/activity.ts';
import { isContest, type Activity, type Contest } from '../../shared/activities/models.ts';
import type { OwnState } from '../../shared/activities/own-board.ts';
import { participationIn } from '../../shared/activities/registry.ts';
import { sketchOf } from '../../shared/activities/wall.ts';
import type { ActivityListed, BestAttempt } from '../../shared/protocol/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Delta } from '../../shared/room/state.ts';
import type { Log } from '../log/log.ts';
import type { Position } from '../log/reducer.ts';
import { replay } from '../log/replay.ts';
import { parseStored, type Store } from '../store/store.ts';
import { ownLogId } from './own-boards.ts';
import { ownBoardReducer, type RoomRecord } from './reducers.ts';

/** What is kept in memory of one activity. The rest is read from the log when it is asked for. */
export interface Recorded {
  readonly listed: ActivityListed;
  /** The command that starts it again, on the same puzzle if that came from a seed. */
  readonly startedWith: StartCommand | undefined;
  readonly end?: { readonly seq: number; readonly results: readonly Standing[] };
}

const BEGINS_OR_ENDS = /^\{"type":"activity-(started|finished|cancelled)"/;

/** All the activities that a room has had. They are read from its log on request, so a long term costs nothing to open. */
export class ActivityRecord {
  #known: { readonly run: string; seq: number; readonly activities: Recorded[] } | undefined;
  #attempts: { readonly id: string; readonly reading: Promise<BestAttempt[]> } | undefined;
  readonly #inTurn = pLimit(1);

  constructor(
    private readonly log: Log<RoomRecord, Delta>,
    private readonly store: Store,
  ) {}

  /** Every activity that was not cancelled, oldest first. */
  all(): Promise<Recorded[]> {
    return this.#inTurn(async () => {
      const { id, run, seq: head } = this.log;
      const known = this.#known?.run === run ? this.#known : (this.#known = { run, seq: -1, activities: [] });
      for (const { seq, time, start } of await this.store.activityEntries(id, {
        from: known.seq + 1,
        to: head,
      })) {
        if (!BEGINS_OR_ENDS.test(start)) continue;
        const [entry] = await this.store.entries(id, { from: seq, to: seq }, 1);
        if (entry) note(known.activities, parseStored<Delta>(entry.delta), seq, time);
        known.seq = seq;
        await nextTurn();
      }
      known.seq = head;
      return [...known.activities];
    });
  }

  /** An activity as it stands or as it ended: the one with this id, or else the latest. */
  async find(id: string | undefined): Promise<Activity> {
    const { activity } = this.log.state.room;
    if (activity && (id === undefined ? !activity.isRecalled : id === activity.id)) return activity;
    const wanted = id ?? (await this.all()).at(-1)?.listed.activityId;
    if (wanted === undefined) throw new Refusal('no-activity', 'This room has had no activity.');
    return this.finished(wanted);
  }

  /** An activity as it ended. */
  async finished(id: string): Promise<Activity> {
    const end = (await this.all()).find(({ listed }) => listed.activityId === id)?.end;
    const activity = end && (await this.log.stateAt(end.seq)).room.activity;
    if (!activity) throw new Refusal('no-activity', `This room has no finished activity "${id}".`);
    return activity;
  }

  /** A seat's board in a finished contest. */
  async ownBoard(
    contest: Contest,
    seat: string,
  ): Promise<(Position<OwnState> & { readonly id: string }) | undefined> {
    const id = ownLogId(this.log.id, contest, seat);
    const position = await replay(this.store, id, ownBoardReducer(contest));
    return position && { ...position, id };
  }

  /** Everyone's best attempt in a finished contest, the best first. All screens ask at once, and share one reading. */
  bestAttempts(contest: Contest): Promise<BestAttempt[]> {
    if (this.#attempts?.id !== contest.id) {
      const reading = this.#readBestAttempts(contest);
      this.#attempts = { id: contest.id, reading };
      reading.catch(() => (this.#attempts = undefined));
    }
    return this.#attempts.reading;
  }

  async #readBestAttempts(contest: Contest): Promise<BestAttempt[]> {
    const attempts: BestAttempt[] = [];
    for (const { seat, tookPart } of contest.results ?? []) {
      const last = tookPart === false ? undefined : await this.ownBoard(contest, seat);
      if (!last?.state.attempts) continue;
      const { seq } = last.state.best;
      const best = seq === 0 ? last : await replay(this.store, last.id, ownBoardReducer(contest), seq);
      if (best) attempts.push({ seat, ...sketchOf(best.state) });
      await nextTurn();
    }
    return attempts;
  }

  /** What a seat did in an activity of the first release, whose results do not say. */
  async participation(activity: Activity, seat: string): Promise<Participation> {
    if (!isContest(activity)) return participationIn(activity, seat);
    const attempts = (await this.ownBoard(activity, seat))?.state.attempts ?? 0;
    return { tookPart: attempts > 0, attempts };
  }
}

function note(activities: Recorded[], delta: Delta, seq: number, time: number): void {
  if (delta.type === 'activity-started') {
    const { id: activityId, kind: activity } = delta.activity;
    activities.push({
      listed: { activityId, activity, startedAt: time, finished: false },
      startedWith: repeatOf(delta.activity),
    });
    return;
  }
  const last = activities.pop();
  if (last && delta.type === 'activity-finished')
    activities.push({
      ...last,
      listed: { ...last.listed, finished: true },
      end: { seq, results: delta.results },
    });
}

function repeatOf(activity: Activity): StartCommand | undefined {
  const seed = 'seed' in activity ? activity.seed : null;
  return activity.startedWith && { ...activity.startedWith, ...(seed !== null && { seed }) };
}
