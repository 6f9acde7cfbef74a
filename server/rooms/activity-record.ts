import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { ActivityName, ActivityState } from '../../shared/activities/models.ts';
import type { Standing } from '../../shared/activities/scores.ts';
import type { StartCommand } from '../../shared/activities/state.ts';
import type { ActivityListed } from '../../shared/protocol/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import { finishedActivity } from '../../shared/room/apply-activity.ts';
import { activityOnScreen, type Delta } from '../../shared/room/state.ts';
import { upgradeDelta } from '../../shared/room/upgrade.ts';
import type { Log } from '../log/log.ts';
import { parseStored, type Store } from '../store/store.ts';
import type { RoomRecord } from './reducers.ts';

/** What is kept in memory of one activity. The rest is read from the log when it is asked for. */
export interface Recorded {
  readonly listed: ActivityListed;
  /** The command that starts it again, on the same puzzle if that came from a seed. */
  readonly startedWith: StartCommand | undefined;
  readonly end?: { readonly seq: number; readonly results: readonly Standing[] };
  readonly isCancelled?: true;
}

/** What has been read of one generation of the log. */
interface Known {
  readonly generation: string;
  seq: number;
  readonly byId: Map<string, Recorded>;
  lastStarted?: ActivityState;
}

const BEGINS_OR_ENDS = /^\{"type":"activity-(started|finished|cancelled)"/;

/** All the activities that a room has had. They are read from its log on request, so a long term costs nothing to open. */
export class ActivityRecord {
  #known: Known | undefined;
  readonly #inTurn = pLimit(1);

  constructor(
    private readonly log: Log<RoomRecord, Delta>,
    private readonly store: Store,
  ) {}

  /** Every activity that was not cancelled, oldest first. */
  async all(): Promise<Recorded[]> {
    return (await this.#read()).filter(({ isCancelled }) => !isCancelled);
  }

  /** The ids of the activities of one kind, cancelled or not. */
  async idsOfKind(kind: ActivityName): Promise<string[]> {
    return (await this.#read()).flatMap(({ listed }) => (listed.activity === kind ? listed.activityId : []));
  }

  /** The ids of the latest activities, cancelled or not. */
  async latestIds(count: number): Promise<string[]> {
    return (await this.#read()).slice(-count).map(({ listed }) => listed.activityId);
  }

  /** An activity as it stands or as it ended: the one with this id, or else that on the projector, or else the latest. */
  async find(id: string | undefined): Promise<ActivityState> {
    const onScreen = activityOnScreen(this.log.state.room);
    if (id === undefined && onScreen && !onScreen.isRecalled) return onScreen;
    const all = id === undefined ? (await this.all()).map(({ listed }) => listed) : [];
    const wanted = id ?? (all.findLast(({ open }) => !open) ?? all.at(-1))?.activityId;
    if (wanted === undefined) throw new Refusal('no-activity', 'This room has had no activity.');
    const { activities } = this.log.state.room;
    return (Object.hasOwn(activities, wanted) && activities[wanted]) || this.finished(wanted);
  }

  /** An activity as it ended. */
  async finished(id: string): Promise<ActivityState> {
    const seq = (await this.all()).find(({ listed }) => listed.activityId === id)?.end?.seq;
    if (seq !== undefined) {
      const { room } = await this.log.stateAt(seq - 1);
      const activity = room.activities[id];
      const delta = await this.#entry(seq, activity);
      if (activity && delta?.type === 'activity-finished') return finishedActivity(room, activity, delta);
    }
    throw new Refusal('no-activity', `This room has no finished activity "${id}".`);
  }

  #read(): Promise<Recorded[]> {
    return this.#inTurn(async () => {
      const { id, generation, seq: head } = this.log;
      const known: Known =
        this.#known?.generation === generation ? this.#known : { generation, seq: -1, byId: new Map() };
      this.#known = known;
      const unread =
        known.seq < head ? await this.store.activityEntries(id, { from: known.seq + 1, to: head }) : [];
      for (const { seq, time, start } of unread) {
        if (!BEGINS_OR_ENDS.test(start)) continue;
        const delta = await this.#entry(seq, known.lastStarted);
        if (delta) note(known, delta, seq, time);
        known.seq = seq;
        await nextTurn();
      }
      known.seq = head;
      return [...known.byId.values()];
    });
  }

  async #entry(seq: number, onScreen: ActivityState | undefined): Promise<Delta | undefined> {
    const [entry] = await this.store.entries(this.log.id, { from: seq, to: seq }, 1);
    return entry && upgradeDelta(parseStored<Delta>(entry.delta), entry.time, onScreen);
  }
}

function note(known: Known, delta: Delta, seq: number, time: number): void {
  if (delta.type === 'activity-started') {
    const { id: activityId, kind: activity, openWork } = (known.lastStarted = delta.activity);
    const { title = '', due = null } = openWork ?? {};
    const listed = { activityId, activity, startedAt: time, finished: false, title, open: !!openWork, due };
    known.byId.set(activityId, { listed, startedWith: repeatOf(delta.activity) });
    return;
  }
  const recorded = 'activityId' in delta && known.byId.get(delta.activityId);
  if (!recorded) return;
  const listed = { ...recorded.listed, finished: true, open: false };
  const ending =
    delta.type === 'activity-finished'
      ? { end: { seq, results: delta.results } }
      : { isCancelled: true as const };
  known.byId.set(listed.activityId, { ...recorded, listed, ...ending });
}

function repeatOf(activity: ActivityState): StartCommand | undefined {
  const seed = 'seed' in activity ? activity.seed : null;
  return activity.startedWith && { ...activity.startedWith, ...(seed !== null && { seed }) };
}
