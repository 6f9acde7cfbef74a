import pLimit from 'p-limit';
import type { Work } from '../../shared/activities/models.ts';
import { rulesOf } from '../../shared/activities/registry.ts';
import { isOpenTo, seatsIn } from '../../shared/room/standings.ts';
import type { RoomState } from '../../shared/room/state.ts';
import type { OpenLogs } from '../log/open-logs.ts';
import type { Services } from '../services/services.ts';
import { ActivityWork, type WorkOwner } from './activity-work.ts';
import type { LiveRoom } from './live-room.ts';

/** How many commands and turns of own work are under way at once: enough to share commits, few enough to leave gaps. */
const PLAYED_AT_ONCE = 8;
/** How often to look for what has failed to load, and for logs that other servers have made. */
const LOOK_EVERY_MS = 1000;

/** The seats' own work in all of a room's activities. While the room is watched, it keeps what its viewers need in memory. */
export class RoomWork implements WorkOwner {
  readonly inTurn = pLimit(PLAYED_AT_ONCE);
  readonly #byActivity = new Map<string, ActivityWork>();
  /** Those of which every log has been found, so that a ranking is right. */
  readonly #complete = new WeakSet<ActivityWork>();
  #followed: { readonly activities: RoomState['activities']; readonly isRunning: string } | undefined;
  #looker: NodeJS.Timeout | undefined;

  constructor(
    private readonly room: LiveRoom,
    private readonly services: Services,
    private readonly openLogs: OpenLogs,
    private readonly onChange: WorkOwner['changed'],
  ) {}

  changed(activityId: string, seat: string): void {
    this.onChange(activityId, seat);
    const source = this.#byActivity.get(activityId);
    if (!source) return;
    for (const other of this.#byActivity.values()) {
      other.inheritFrom(source, seat);
      source.inheritFrom(other, seat);
    }
  }

  /** The work in one of the room's activities, if that is of a kind that has any. */
  in(id: string | null | undefined): ActivityWork | undefined {
    const { activities } = this.room.state;
    const activity = id && Object.hasOwn(activities, id) && activities[id];
    if (!activity || !rulesOf(activity.kind).own) return undefined;
    const work =
      this.#byActivity.get(activity.id) ??
      new ActivityWork(activity, this.room, this.services, this.openLogs, this);
    this.#byActivity.set(activity.id, work);
    return work;
  }

  /** That of each activity that has any. */
  all(): ActivityWork[] {
    return Object.keys(this.room.state.activities).flatMap((id) => this.in(id) ?? []);
  }

  /** Whether everyone's work in an activity is in memory. */
  isComplete(work: ActivityWork): boolean {
    return this.#complete.has(work);
  }

  /** Everyone's work in an activity, as it truly stands. */
  async read(id: string): Promise<Map<string, Work>> {
    const work = this.in(id);
    if (!work) return new Map();
    await work.read(seatsIn(work.activity, this.room.state));
    await this.#holdOnline(work);
    return work.bySeat;
  }

  /** The same, but that of an activity which has closed is sealed first, and so is final. */
  async collect(id: string): Promise<Map<string, Work>> {
    const work = this.in(id);
    if (work?.activity.closedAt === undefined || work.activity.results) return this.read(id);
    await work.discover(seatsIn(work.activity, this.room.state));
    await this.#holdOnline(work);
    await work.seal();
    return work.bySeat;
  }

  /** Loads what a seat is told when it connects. */
  async hold(seat: string): Promise<void> {
    const own = this.all().filter(({ activity }) => isOpenTo(activity, this.room.state, seat));
    await Promise.all(own.map((work) => work.hold([seat])));
  }

  /** Follows the room, after anything that may have changed it. */
  follow(): void {
    const { state, isWatched } = this.room;
    const { activities, settings } = state;
    const isRunning = `${isWatched} ${settings.frozen}`;
    if (activities === this.#followed?.activities && isRunning === this.#followed.isRunning) return;
    this.#followed = { activities, isRunning };
    for (const [id, work] of this.#byActivity) {
      if (activities[id]) work.resetClocks();
      else if (this.#byActivity.delete(id)) work.close();
    }
    this.#look();
  }

  /** Lets go of everything. */
  close(): void {
    clearTimeout(this.#looker);
    this.#byActivity.forEach((work) => work.close());
    this.#byActivity.clear();
    this.#followed = undefined;
  }

  /** Loads what those who are online bring along from other activities, which may earn them a mark. */
  async #holdOnline(work: ActivityWork): Promise<void> {
    const { activity } = work;
    if (activity.results || !rulesOf(activity.kind).own?.inherit) return;
    const { state, moment } = this.room;
    await work.hold([...moment.online].filter((seat) => !work.peek(seat) && isOpenTo(activity, state, seat)));
  }

  #look(): void {
    clearTimeout(this.#looker);
    const all = this.room.isWatched ? this.all() : [];
    if (all.length > 0) this.#looker = setTimeout(() => this.#look(), LOOK_EVERY_MS);
    // The store has logged the cause, and the next look tries again.
    for (const work of all) this.#load(work).catch(() => {});
  }

  /** Loads the work of those who are here, and for the wall that of everyone. */
  async #load(work: ActivityWork): Promise<void> {
    const { state, seatsHere } = this.room;
    const { activity } = work;
    const isOnScreen = activity.id === state.onScreen;
    const here = activity.isRecalled ? [] : seatsHere.filter((seat) => isOpenTo(activity, state, seat));
    try {
      await work.discover(isOnScreen ? seatsIn(activity, state) : here);
      if (isOnScreen) this.#complete.add(work);
    } finally {
      await work.hold(here.filter((seat) => !work.peek(seat)));
    }
  }
}
