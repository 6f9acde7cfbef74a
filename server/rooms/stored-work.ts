import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ActivityState, Work } from '../../shared/activities/models.ts';
import { rulesOf } from '../../shared/activities/registry.ts';
import { seatsOfStudent } from '../../shared/room/standings.ts';
import type { LogPoint } from '../log/reducer.ts';
import { replay } from '../log/replay.ts';
import type { Store } from '../store/store.ts';
import type { LiveRoom } from './live-room.ts';
import { workReducer } from './reducers.ts';

/** The id of the log of a seat's own work in an activity. */
export function workLogId(room: string, activity: string, seat: string): string {
  return `${room}/${activity}/${seat}`;
}

/** A seat's work as the store has it, at a seq or at the end. Nothing if the seat has done none. */
export async function readWork(
  store: Store,
  log: string,
  activity: ActivityState,
  seq?: number,
): Promise<(LogPoint<Work> & { readonly id: string }) | undefined> {
  const position = await replay(store, log, workReducer(activity), seq);
  return position && { ...position, id: log };
}

/** The work in as many of one seat's logs as it takes to know all of it. */
async function latestWork(store: Store, activity: ActivityState, logs: readonly string[]): Promise<Work[]> {
  const states: Work[] = [];
  // A log begins with all that was written before it, so the older ones need not be read.
  let knownUntil = -Infinity;
  for (const [log, head] of [...(await store.heads(logs))].sort(([, a], [, b]) => b.time - a.time)) {
    if (head.time < knownUntil) break;
    await nextTurn();
    const [first] = await store.entries(log, { from: 0, to: 0 }, 1);
    const work = await readWork(store, log, activity);
    if (work) states.push(work.state);
    knownUntil = Math.max(knownUntil, first?.time ?? -Infinity);
  }
  return states;
}

/** What a student brings to an activity from the others of its kind, in any of their seats, if they bring anything. */
export async function inheritedWork(
  store: Store,
  room: LiveRoom,
  activity: ActivityState,
  seat: string,
): Promise<Work | undefined> {
  const { own } = rulesOf(activity.kind);
  if (!own?.inherit) return undefined;
  const others = await room.record.idsOfKind(activity.kind);
  const bySeat: Work[][] = [];
  for (const each of seatsOfStudent(room.state.seats, seat)) {
    const logs = others.map((id) => workLogId(room.id, id, each));
    bySeat.push(await latestWork(store, activity, logs));
  }
  const [earlier = [], ...merged] = bySeat;
  return bySeat.flat().length > 0 ? own.inherit(own.begin(activity), earlier, merged.flat()) : undefined;
}
