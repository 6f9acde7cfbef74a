import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf, Refusal } from '../../shared/refusal.ts';
import type { Stretch } from '../../shared/room/timeline.ts';
import { parseStored, type Logged, type Store } from '../store/store.ts';
import type { LogPoint, Reducer } from './reducer.ts';
import { TimeSlice } from './time-slice.ts';

/** Later than any entry. */
export const END = 2 ** 31 - 1;
/** One read fetches at most so many entries, and about so many bytes: a single entry may hold a whole board. */
const PAGE = { entries: 500, bytes: 2 ** 20 };

/** How an entry begins that can be the first of its log, in the place of entry 0. */
const CHECKPOINT = '{"type":"checkpoint"';

/** The refusal for a log that cannot be read. */
export function damaged(seq: number, cause: unknown): Refusal {
  return new Refusal('room-damaged', `The room's record is damaged at entry ${seq}: ${messageOf(cause)}`, {
    cause,
  });
}

/** Applies one stored entry, which has to be the next. */
function advance<State, Delta>(
  reducer: Reducer<State, Delta>,
  before: LogPoint<State> | undefined,
  entry: Logged,
): LogPoint<State> & { readonly delta: Delta } {
  const seq = before ? before.seq + 1 : entry.seq;
  try {
    if (entry.seq !== seq) throw new Error('it is missing.');
    const delta = reducer.upgradeDelta(parseStored<Delta>(entry.delta), entry.time, before?.state);
    return { seq, time: entry.time, state: reducer.next(before?.state, delta, entry), delta };
  } catch (cause) {
    throw damaged(seq, cause);
  }
}

/** Applies stored entries, one after another, without holding up other rooms. */
export async function advanceOver<State, Delta>(
  reducer: Reducer<State, Delta>,
  start: LogPoint<State> | undefined,
  entries: readonly Logged[],
): Promise<{ position: LogPoint<State> | undefined; deltas: Delta[] }> {
  const slice = new TimeSlice();
  const deltas: Delta[] = [];
  let position = start;
  for (const entry of entries) {
    if (slice.isOver) await slice.next();
    const { delta, ...next } = advance(reducer, position, entry);
    position = next;
    deltas.push(delta);
  }
  return { position, deltas };
}

/** The entries in a stretch of a log, in pages that are small enough to read at once. */
export async function* readPages(store: Store, log: string, { from, to }: Stretch): AsyncGenerator<Logged[]> {
  for (let next = from; next <= to; await nextTurn()) {
    const { entries, isCut } = await store.page(log, { from: next, to }, PAGE);
    const last = entries.at(-1);
    if (last) yield entries;
    if (!last || !isCut) return;
    next = last.seq + 1;
  }
}

/** Snapshots are only a cache, so one that cannot be read is passed over for an earlier one. */
async function nearestSnapshot<State, Delta>(
  store: Store,
  log: string,
  reducer: Reducer<State, Delta>,
  seq: number,
): Promise<LogPoint<State> | undefined> {
  for (let row = await store.snapshot(log, seq); row; row = await store.snapshot(log, row.seq - 1)) {
    try {
      const position = parseStored<LogPoint<State>>(row.state);
      if (position.seq === row.seq && position.state)
        return { ...position, state: reducer.upgradeState(position.state, position.time) };
    } catch {
      continue;
    }
  }
  return undefined;
}

/** A log as it stood at a seq, or at its end if that comes first. Nothing if there is no such log. */
export async function replay<State, Delta>(
  store: Store,
  log: string,
  reducer: Reducer<State, Delta>,
  seq = END,
  firstSeq = 0,
): Promise<LogPoint<State> | undefined> {
  const snapshot = await nearestSnapshot(store, log, reducer, seq);
  let position = snapshot && snapshot.seq >= firstSeq ? snapshot : undefined;
  let hasEntries = false;
  for await (const page of readPages(store, log, { from: position ? position.seq + 1 : firstSeq, to: seq })) {
    // A log that was in the middle of forgetting has some entries left before its checkpoint.
    const first = position
      ? 0
      : page.findIndex((entry) => entry.seq === 0 || entry.delta.startsWith(CHECKPOINT));
    hasEntries = true;
    if (first >= 0) ({ position } = await advanceOver(reducer, position, page.slice(first)));
  }
  if (!position && hasEntries) throw damaged(0, 'it is missing.');
  return position;
}
