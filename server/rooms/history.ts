import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Contest } from '../../shared/activities/models.ts';
import type { OwnDelta } from '../../shared/activities/own-board.ts';
import type { Measures } from '../../shared/games/game.ts';
import { modelOf, turnOf } from '../../shared/games/models.ts';
import type { History, Replay } from '../../shared/protocol/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import { currentLine, type Stretch } from '../../shared/room/timeline.ts';
import { readPages } from '../log/replay.ts';
import { parseStored, type Store } from '../store/store.ts';
import type { OwnLog } from './own-boards.ts';
import type { Room } from './room.ts';

const ENTRIES_PER_READ = 1000;
const CHART_ROWS = 600;

/** The line that leads to a seq, in pieces so small that reading one holds up no other room. */
async function* readableLine(store: Store, log: string, head: number): AsyncGenerator<Stretch> {
  for (const { from, to } of currentLine(head, await store.rewinds(log))) {
    for (let start = from; start <= to; start += ENTRIES_PER_READ) {
      yield { from: start, to: Math.min(to, start + ENTRIES_PER_READ - 1) };
      await nextTurn();
    }
  }
}

/** The history rows of the current line: the first, and then one for every `stride`th turn. */
export async function* historyRows(store: Store, room: Room, stride = 1): AsyncGenerator<Measures[]> {
  for await (const stretch of readableLine(store, room.id, room.log.seq)) {
    yield (await store.measures(room.id, stretch, stride)).map((json) => parseStored<Measures>(json));
  }
}

/** The current line, thinned to what a chart can show. It always has the first turn and the last. */
export async function chartOf(store: Store, room: Room): Promise<History> {
  const { seq } = room.log;
  const { board, firstTurn } = room.state;
  const model = modelOf(board);
  const rows: Measures[] = [];
  const stride = Math.max(1, Math.ceil((turnOf(board) - firstTurn) / CHART_ROWS));
  for await (const some of historyRows(store, room, stride)) rows.push(...some);
  if (rows.at(-1)?.[0] !== turnOf(board)) rows.push(model.measure(board));
  return { seq, columns: model.columns, rows };
}

/** The last entry of a turn on the current line, by bisection: turns never decrease along it. */
export async function seqOfTurn(store: Store, room: Room, turn: number): Promise<number> {
  const line = currentLine(room.log.seq, await store.rewinds(room.id));
  const seqAt = (place: number): number => {
    for (const { from, to } of line) {
      if (place <= to - from) return from + place;
      place -= to - from + 1;
    }
    return 0;
  };
  let low = 0;
  let high = line.reduce((length, { from, to }) => length + to - from + 1, 0) - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (((await store.turnAt(room.id, seqAt(middle))) ?? Infinity) <= turn) low = middle;
    else high = middle - 1;
  }
  if ((await store.turnAt(room.id, seqAt(low))) === turn) return seqAt(low);
  throw new Refusal('no-such-entry', `The room's history has no turn ${turn}.`);
}

/** A player's best attempt if they have completed one, and otherwise their present one. */
export async function replayOf(store: Store, contest: Contest, log: OwnLog): Promise<Replay> {
  const { best } = log.state;
  const deltas: Replay['deltas'][number][] = [];
  for await (const stretch of readableLine(store, log.id, best.mark.score === null ? log.seq : best.seq)) {
    for await (const page of readPages(store, log.id, stretch)) {
      const logged = page.map((entry) => parseStored<OwnDelta>(entry.delta));
      deltas.push(...logged.flatMap((entry) => (entry.type === 'played' ? [entry.delta] : [])));
    }
  }
  return { start: contest.puzzle, deltas };
}
