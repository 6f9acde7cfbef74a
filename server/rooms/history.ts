import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Measures } from '../../shared/games/game.ts';
import { modelOf, turnOf, type BoardDelta } from '../../shared/games/models.ts';
import type { History } from '../../shared/protocol/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import { CLOCK } from '../../shared/room/roles.ts';
import type { Delta, RoomState } from '../../shared/room/state.ts';
import { NEW_BOARD, type Stretch } from '../../shared/room/timeline.ts';
import type { Log } from '../log/log.ts';
import { TimeSlice } from '../log/time-slice.ts';
import { parseStored, type Store } from '../store/store.ts';
import type { RoomRecord } from './reducers.ts';

type RoomLog = Log<RoomRecord, Delta>;

const ENTRIES_PER_READ = 1000;
const CHART_ROWS = 600;

/** The entries that led to the board at a seq, oldest first: back from there, jumping at each rewind. */
async function lineTo(store: Store, log: string, head: number): Promise<Stretch[]> {
  const line: Stretch[] = [];
  const slice = new TimeSlice();
  for (let end = head; end !== NEW_BOARD;) {
    if (slice.isOver) await slice.next();
    const { seq, to } = (await store.lastRewind(log, end)) ?? { seq: 0, to: NEW_BOARD };
    line.push({ from: seq, to: end });
    end = to;
  }
  return line.reverse();
}

/** The line that leads to a seq, in pieces so small that reading one holds up no other room. */
export async function* readableLine(store: Store, log: string, head: number): AsyncGenerator<Stretch> {
  for (const { from, to } of await lineTo(store, log, head)) {
    for (let start = from; start <= to; start += ENTRIES_PER_READ) {
      yield { from: start, to: Math.min(to, start + ENTRIES_PER_READ - 1) };
      await nextTurn();
    }
  }
}

/** The last entry of a line, and the room after it. */
export interface LineEnd {
  readonly seq: number;
  readonly room: RoomState;
}

/** The end of the current line. */
export function lineEndOf({ seq, state }: RoomLog): LineEnd {
  return { seq, room: state.room };
}

/** The history of a line: a row for every `stride`th turn and for the last, each as its turn ended. */
export async function* historyRows(
  store: Store,
  log: string,
  end: LineEnd,
  stride = 1,
): AsyncGenerator<Measures[]> {
  const { board, firstTurn } = end.room;
  const model = modelOf(board);
  let previous: { readonly turn: number; readonly row: Measures } | undefined;
  for await (const stretch of readableLine(store, log, end.seq)) {
    const rows: Measures[] = [];
    for (const stored of await store.measures(log, stretch, stride, firstTurn)) {
      const row = parseStored<Measures>(stored.row);
      if (previous && (previous.turn - firstTurn) % stride === 0)
        rows.push(
          model.measureAtEnd?.(previous.row, row, parseStored<BoardDelta>(stored.delta)) ?? previous.row,
        );
      previous = { turn: stored.turn, row };
    }
    yield rows;
  }
  yield [previous?.turn === turnOf(board) && !model.measureAtEnd ? previous.row : model.measure(board)];
}

/** A line, thinned to what a chart can show. It always has the first turn and the last. */
export async function chartOf(store: Store, log: string, end: LineEnd): Promise<History> {
  const { board, firstTurn } = end.room;
  const rows: Measures[] = [];
  const stride = Math.max(1, Math.ceil((turnOf(board) - firstTurn) / CHART_ROWS));
  for await (const some of historyRows(store, log, end, stride)) rows.push(...some);
  return { seq: end.seq, columns: modelOf(board).columns, rows };
}

/** The last entry of a turn on the line that ends at `head`, by bisection: turns never decrease along it. */
export async function seqOfTurn(store: Store, log: RoomLog, turn: number, head = log.seq): Promise<number> {
  const line = await lineTo(store, log.id, Math.min(head, log.seq));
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
    if (((await store.turnAt(log.id, seqAt(middle))) ?? Infinity) <= turn) low = middle;
    else high = middle - 1;
  }
  if ((await store.turnAt(log.id, seqAt(low))) === turn) return seqAt(low);
  throw new Refusal('no-such-entry', `The room's history has no turn ${turn}.`);
}

/** Everyone who has had a command accepted, in the room or in their own work. It reads in small pieces. */
export async function authorsIn(
  store: Store,
  log: Pick<Log<unknown, unknown>, 'id' | 'seq' | 'firstSeq'>,
): Promise<Set<string>> {
  const authors = new Set<string>();
  for (let after: string | undefined = ''; after !== undefined; await nextTurn()) {
    const boards: { id: string; isUsed: boolean }[] = await store.children(
      log.id,
      after,
      ENTRIES_PER_READ,
      CLOCK,
    );
    for (const { id, isUsed } of boards) if (isUsed) authors.add(id.slice(id.lastIndexOf('/') + 1));
    after = boards.at(-1)?.id;
  }
  for (let from = log.firstSeq; from <= log.seq; await nextTurn()) {
    const to = Math.min(log.seq, from + ENTRIES_PER_READ);
    for (const author of await store.authors(log.id, { from, to })) authors.add(author);
    from = to + 1;
  }
  return authors;
}
