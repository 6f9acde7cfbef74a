import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PuzzleActivity } from '../../shared/activities/models.ts';
import { isOwnBoard, type OwnDelta } from '../../shared/activities/own-board.ts';
import { sketchOf, type Sketch } from '../../shared/activities/wall.ts';
import type { Board } from '../../shared/games/models.ts';
import type { BestAttempt, Replay } from '../../shared/protocol/api.ts';
import type { Actor } from '../../shared/room/roles.ts';
import { readPages } from '../log/replay.ts';
import { parseStored, type Store } from '../store/store.ts';
import { readableLine } from './history.ts';
import { rankingOf } from './results.ts';
import type { Room } from './room.ts';
import { readWork, workLogId } from './stored-work.ts';

/** One seat's best attempt, by the seat that made it. */
type Attempts = ReadonlyMap<string, Sketch>;

/** All screens ask for a room's best attempts at once, and share one reading. A make-up's end calls for another. */
const latestReadings = new WeakMap<
  Room,
  { readonly end: number | undefined; readonly reading: Promise<Attempts> }
>();

/** A seat's board, and the moves of its best attempt if one has earned a score, or else of its present one. */
export async function ownBoardOf(
  store: Store,
  room: Room,
  activity: PuzzleActivity,
  seat: string,
): Promise<Replay & { seq: number; state: Board }> {
  const { puzzle: start } = activity;
  const work = await readWork(store, workLogId(room.id, activity.id, seat), activity);
  if (!work || !isOwnBoard(work.state)) return { seq: 0, state: start, start, deltas: [] };
  const { best, board } = work.state;
  const deltas: Replay['deltas'][number][] = [];
  for await (const stretch of readableLine(store, work.id, best.seq || work.seq)) {
    for await (const page of readPages(store, work.id, stretch)) {
      const logged = page.map((entry) => parseStored<OwnDelta>(entry.delta));
      deltas.push(...logged.flatMap((entry) => (entry.type === 'played' ? [entry.delta] : [])));
    }
  }
  return { seq: work.seq, state: board, start, deltas };
}

async function readBestAttempts(store: Store, room: Room, activity: PuzzleActivity): Promise<Attempts> {
  const attempts = new Map<string, Sketch>();
  for (const { seat } of activity.results?.filter(({ tookPart }) => tookPart) ?? []) {
    const last = await readWork(store, workLogId(room.id, activity.id, seat), activity);
    if (!last || !isOwnBoard(last.state)) continue;
    const { seq } = last.state.best;
    const best = seq === 0 ? last : await readWork(store, last.id, activity, seq);
    if (best && isOwnBoard(best.state)) attempts.set(seat, sketchOf(best.state));
    await nextTurn();
  }
  return attempts;
}

async function sharedReading(store: Store, room: Room, activity: PuzzleActivity): Promise<Attempts> {
  const end = (await room.record.get(activity.id))?.end?.seq;
  const latest = latestReadings.get(room);
  if (latest && latest.end === end) return latest.reading;
  const reading = readBestAttempts(store, room, activity);
  latestReadings.set(room, { end, reading });
  reading.catch(() => latestReadings.delete(room));
  return reading;
}

/**
 * The best attempts of those in the room, in a finished activity, the best first. Anyone but the host learns only what
 * the finale shows: who is on the podium, and whose each route is. The others come in an order that ranks nobody.
 */
export async function bestAttempts(
  store: Store,
  room: Room,
  activity: PuzzleActivity,
  { role }: Actor,
): Promise<BestAttempt[]> {
  const sketches = await sharedReading(store, room, activity);
  const ranked = (await rankingOf(room, activity)).flatMap(
    ({ seat, earnedAs = seat, rank, score, onPodium }) => {
      const sketch = rank === null ? undefined : sketches.get(earnedAs);
      const isRanked = role === 'host' || onPodium;
      return sketch
        ? {
            isRanked,
            attempt: { ...((isRanked || sketch.route) && { seat }), ...sketch, isComplete: score !== null },
          }
        : [];
    },
  );
  const others = ranked.flatMap(({ isRanked, attempt }) =>
    isRanked ? [] : { attempt, key: JSON.stringify(attempt) },
  );
  others.sort((a, b) => (a.key < b.key ? -1 : 1));
  return [...ranked.filter(({ isRanked }) => isRanked), ...others].map(({ attempt }) => attempt);
}
