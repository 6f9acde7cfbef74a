import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { ActivityName, ActivityState } from '../../shared/activities/models.ts';
import { rulesOf } from '../../shared/activities/registry.ts';
import type { SeatScore } from '../../shared/activities/scores.ts';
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
  readonly listed: Omit<ActivityListed, 'counts'>;
  readonly startSeq: number;
  /** What the host has said about its place in the grade book, if anything. */
  readonly counts?: boolean;
  /** Its latest end. One that has been reopened has had an end, and is open all the same. */
  readonly end?: {
    readonly seq: number;
    readonly results: readonly SeatScore[];
    readonly listed: Recorded['listed'];
    readonly wasOpenWork: boolean;
  };
  readonly isCancelled?: true;
}

/**
 * An activity as lists have it. Unless the host has said otherwise, it counts if it is each student's own work, and is
 * either open work or has given somebody a mark.
 */
export function listedOf({ listed, counts, end }: Recorded): ActivityListed {
  const hasMarks = listed.open || !!end?.results.some(({ mark }) => mark !== null);
  return { ...listed, counts: counts ?? (hasMarks && !!rulesOf(listed.activity).own) };
}

/** What has been read of one generation of the log, since it last forgot anything. */
interface Known {
  readonly generation: string;
  seq: number;
  readonly byId: Map<string, Recorded>;
  lastStarted?: ActivityState;
}

const IS_RECORDED = /^\{"type":"activity-(started|finished|cancelled|reopened|counted)"/;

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
    const activity =
      (Object.hasOwn(activities, wanted) && activities[wanted]) || (await this.finished(wanted));
    if (!activity) throw new Refusal('no-activity', `This room has no activity "${wanted}".`);
    return activity;
  }

  /** What is recorded of one activity, unless that was cancelled. */
  async get(id: string): Promise<Recorded | undefined> {
    return (await this.#read()).find(({ listed, isCancelled }) => listed.activityId === id && !isCancelled);
  }

  /** An activity as it last ended, if it has. */
  async finished(id: string): Promise<ActivityState | undefined> {
    const seq = (await this.get(id))?.end?.seq;
    if (seq === undefined) return undefined;
    const activity = (await this.log.stateAt(seq - 1)).room.activities[id];
    const delta = await this.#entry(seq, activity);
    return activity && delta?.type === 'activity-finished' ? finishedActivity(activity, delta) : undefined;
  }

  #read(): Promise<Recorded[]> {
    return this.#inTurn(async () => {
      const { id, firstSeq, seq: head } = this.log;
      const generation = `${this.log.generation} ${firstSeq}`;
      const known: Known =
        this.#known?.generation === generation
          ? this.#known
          : { generation, seq: firstSeq - 1, byId: new Map() };
      this.#known = known;
      const unread =
        known.seq < head ? await this.store.activityEntries(id, { from: known.seq + 1, to: head }) : [];
      for (const { seq, time, start } of unread) {
        if (!IS_RECORDED.test(start)) continue;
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
    const { id: activityId, kind: activity } = (known.lastStarted = delta.activity);
    const challenges = 'challenges' in delta.activity && {
      challenges: delta.activity.challenges,
      ...(delta.activity.titles && { titles: delta.activity.titles }),
    };
    const listed = { activityId, activity, startedAt: time, ...whileOpen(delta.activity), ...challenges };
    known.byId.set(activityId, { listed, startSeq: seq });
    return;
  }
  const recorded = 'activityId' in delta && known.byId.get(delta.activityId);
  if (recorded)
    known.byId.set(recorded.listed.activityId, { ...recorded, ...changesBy(recorded, delta, seq) });
}

function whileOpen({ openWork }: ActivityState): Pick<ActivityListed, 'finished' | 'title' | 'open' | 'due'> {
  return { finished: false, title: openWork?.title ?? '', open: !!openWork, due: openWork?.due ?? null };
}

function changesBy({ listed, end }: Recorded, delta: Delta, seq: number): Partial<Recorded> {
  const ended = { listed: { ...listed, finished: true, open: false } };
  switch (delta.type) {
    case 'activity-counted':
      return { counts: delta.counts };
    case 'activity-reopened':
      return { listed: { ...listed, ...whileOpen(delta.activity) } };
    case 'activity-finished':
      return { ...ended, end: { ...ended, seq, results: delta.results, wasOpenWork: listed.open } };
    default:
      return end ? { listed: end.listed } : { isCancelled: true };
  }
}
