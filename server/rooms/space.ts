import { Refusal } from '../../shared/refusal.ts';
import { CLOCK, GUEST, HOST } from '../../shared/room/roles.ts';
import type { Delta, RoomState } from '../../shared/room/state.ts';
import type { Limits } from '../limits/limits.ts';
import type { LogPoint } from '../log/reducer.ts';

/** What counts against a room's limit of entries: those since it was made, or last extended. */
export interface SpaceUsed {
  /** The seq after which the counting began. */
  readonly since: number;
  /** The entries of the bare play key, and then those of each seat in its order. */
  readonly byPlayer: readonly number[];
}

type Head = LogPoint<{ readonly room: RoomState; readonly used: SpaceUsed }>;

/** The space of a new room. */
export const NO_SPACE_USED: SpaceUsed = { since: 0, byPlayer: [] };

/** One seat may make one in so many of a room's entries, so that no student can fill it. */
const SHARES = 10;
/** The host is told when this much of the room, or of a share, has been used. */
const NEARLY = 0.9;

function placeOf({ seats }: RoomState, author: string): number {
  return seats.findIndex(({ id }) => id === author) + 1;
}

function shareOf({ entries }: Limits): number {
  return Math.ceil(entries / SHARES);
}

/** The space that has been used after one more entry. */
export function nextSpaceUsed(
  used: SpaceUsed,
  before: RoomState,
  room: RoomState,
  delta: Delta,
  author: string,
): SpaceUsed {
  if (delta.type === 'extended') return { since: delta.since, byPlayer: [] };
  if (delta.type === 'freed') {
    const byPlayer = [GUEST, ...room.seats.map(({ id }) => id)].map(
      (id) => used.byPlayer[placeOf(before, id)] ?? 0,
    );
    return { ...used, byPlayer };
  }
  // Taking a seat has a limit of its own.
  if (author === HOST || author === CLOCK || delta.type === 'seated') return used;
  const place = placeOf(room, author);
  const byPlayer = [...used.byPlayer];
  while (byPlayer.length < place) byPlayer.push(0);
  byPlayer[place] = (byPlayer[place] ?? 0) + 1;
  return { ...used, byPlayer };
}

/** Whether a room has reached its limit of entries. */
export function isFull({ seq, state }: Head, { entries }: Limits): boolean {
  return seq - state.used.since >= entries;
}

/** Refuses an author's next entry if the room is full, or their share of it. */
export function checkSpace(head: Head, author: string, limits: Limits): void {
  const { room, used } = head.state;
  const wayOn = 'Its host can extend it, and nothing is lost.';
  if (isFull(head, limits))
    throw new Refusal('log-full', `The room has reached its limit of ${limits.entries} entries. ${wayOn}`);
  if (author !== HOST && (used.byPlayer[placeOf(room, author)] ?? 0) >= shareOf(limits))
    throw new Refusal('log-full', `One seat may make ${shareOf(limits)} of the room's entries. ${wayOn}`);
}

/** Whether somebody who is in a room has run out of space there, or soon will. */
export function needsSpace({ seq, state: { room, used } }: Head, limits: Limits): boolean {
  return (
    seq - used.since >= limits.entries * NEARLY ||
    used.byPlayer.some((count, place) => count >= shareOf(limits) * NEARLY && !room.seats[place - 1]?.removed)
  );
}
