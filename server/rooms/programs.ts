import type { ActivityState, WorkAccess } from '../../shared/activities/models.ts';
import { rulesOf } from '../../shared/activities/registry.ts';
import { Refusal } from '../../shared/refusal.ts';
import { seatsOfStudent } from '../../shared/room/standings.ts';
import type { Store } from '../store/store.ts';
import type { Room } from './room.ts';
import { inheritedWork, readWork, workLogId } from './stored-work.ts';

/** The id of the latest activity of a kind whose work goes with a student from round to round, as programs do. */
export async function latestWithPrograms(room: Room): Promise<string> {
  const latest = (await room.record.all()).findLast(({ listed }) => rulesOf(listed.activity).own?.inherit);
  if (!latest) throw new Refusal('no-activity', 'This room has had no activity with programs.');
  return latest.listed.activityId;
}

/** A student's work in an activity, in any of their seats, for the host to read. Who has done none has what they would begin with. */
export async function workOf(
  store: Store,
  room: Room,
  activity: ActivityState,
  seat: string,
): Promise<WorkAccess> {
  const { own } = rulesOf(activity.kind);
  if (!own?.access) throw new Refusal('no-activity', `There are no programs in ${activity.kind}.`);
  const written = [];
  for (const each of seatsOfStudent(room.state.seats, seat))
    written.push((await readWork(store, workLogId(room.id, activity.id, each), activity))?.state ?? []);
  const [first, ...others] = written.flat();
  const work = first
    ? (own.inherit?.(first, [], others) ?? first)
    : await inheritedWork(store, room, activity, seat);
  return own.access(activity, work ?? own.begin(activity));
}
