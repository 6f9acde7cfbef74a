import { messageOf, Refusal } from '../../shared/refusal.ts';
import { breather } from '../slices.ts';
import type { Logged, Store } from '../store/store.ts';
import { parseStored } from '../store/stored.ts';
import type { Machine, Position } from './machine.ts';

/** Later than any entry. */
export const END = 2 ** 31 - 1;
/** The most entries that are read at once. */
export const PAGE = 500;

/** The refusal for a log that cannot be read. */
export function damaged(seq: number, cause: unknown): Refusal {
  return new Refusal('room-damaged', `The room's record is damaged at entry ${seq}: ${messageOf(cause)}`, {
    cause,
  });
}

/** Applies one stored entry, which has to be the next. */
export function advance<State, Delta>(
  machine: Machine<State, Delta>,
  before: Position<State> | undefined,
  entry: Logged,
): Position<State> & { readonly delta: Delta } {
  const seq = before ? before.seq + 1 : 0;
  try {
    if (entry.seq !== seq) throw new Error('it is missing.');
    const delta = parseStored<Delta>(entry.delta);
    return { seq, time: entry.time, state: machine.next(before?.state, delta, entry), delta };
  } catch (cause) {
    throw damaged(seq, cause);
  }
}

/** Snapshots are only a cache, so one that cannot be read is passed over for an earlier one. */
async function nearestSnapshot<State>(
  store: Store,
  log: string,
  seq: number,
): Promise<Position<State> | undefined> {
  for (let row = await store.snapshot(log, seq); row; row = await store.snapshot(log, row.seq - 1)) {
    try {
      const position = parseStored<Position<State>>(row.state);
      if (position.seq === row.seq && position.state) return position;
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
  machine: Machine<State, Delta>,
  seq = END,
): Promise<Position<State> | undefined> {
  const breathe = breather();
  let position = await nearestSnapshot<State>(store, log, seq);
  for (;;) {
    const entries = await store.entries(log, { from: position ? position.seq + 1 : 0, to: seq }, PAGE);
    for (const entry of entries) {
      position = advance(machine, position, entry);
      await breathe();
    }
    if (entries.length < PAGE) return position;
  }
}
