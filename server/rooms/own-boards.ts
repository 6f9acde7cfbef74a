import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PuzzleActivity } from '../../shared/activities/models.ts';
import { isOwnBoard, type OwnDelta } from '../../shared/activities/own-board.ts';
import { sketchOf } from '../../shared/activities/wall.ts';
import type { Board } from '../../shared/games/models.ts';
import type { BestAttempt, Replay } from '../../shared/protocol/api.ts';
import { readPages } from '../log/replay.ts';
import { parseStored, type Store } from '../store/store.ts';
import { readableLine } from './history.ts';
import type { Room } from './room.ts';
import { readWork, workLogId } from './stored-work.ts';

/** All screens ask for a room's best attempts at once, and share one reading. */
const latestReadings = new WeakMap<Room, { readonly id: string; readonly reading: Promise<BestAttempt[]> }>();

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

async function readBestAttempts(store: Store, room: Room, activity: PuzzleActivity): Promise<BestAttempt[]> {
  const attempts: BestAttempt[] = [];
  for (const { seat } of activity.results?.filter(({ tookPart }) => tookPart) ?? []) {
    const last = await readWork(store, workLogId(room.id, activity.id, seat), activity);
    if (!last || !isOwnBoard(last.state)) continue;
    const { seq } = last.state.best;
    const best = seq === 0 ? last : await readWork(store, last.id, activity, seq);
    if (best && isOwnBoard(best.state)) attempts.push({ seat, ...sketchOf(best.state) });
    await nextTurn();
  }
  return attempts;
}

/** Everyone's best attempt in a finished activity, the best first. */
export function bestAttempts(store: Store, room: Room, activity: PuzzleActivity): Promise<BestAttempt[]> {
  const latest = latestReadings.get(room);
  if (latest?.id === activity.id) return latest.reading;
  const reading = readBestAttempts(store, room, activity);
  latestReadings.set(room, { id: activity.id, reading });
  reading.catch(() => latestReadings.delete(room));
  return reading;
}
