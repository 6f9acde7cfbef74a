import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Measures } from '../../shared/games/game.ts';
import { modelOf, turnOf, type Board } from '../../shared/games/models.ts';
import type { Run, EarlierChart } from '../../shared/protocol/api.ts';
import { runningActivity, type Delta } from '../../shared/room/state.ts';
import type { Log } from '../log/log.ts';
import type { Store } from '../store/store.ts';
import { chartOf, historyRows, lineEndOf, type LineEnd } from './history.ts';
import type { RoomRecord } from './reducers.ts';

type RoomLog = Log<RoomRecord, Delta>;

/** The chart has so many earlier runs, and looks for them among so many of the latest. */
const ON_CHART = { shown: 4, searched: 16 };

/** A run with its number, counted from the room's first, and the room as it ended. */
interface NumberedRun extends LineEnd {
  readonly number: number;
}

/** A run, if it is one of the present game in which something was played, and not on a board that an activity brought. */
async function playedRun(log: RoomLog, { seq }: Run, number: number): Promise<NumberedRun | undefined> {
  await nextTurn();
  const { room } = await log.stateAt(seq);
  const isPlayed = room.board.game === log.state.room.board.game && turnOf(room.board) > room.firstTurn;
  return isPlayed && !runningActivity(room) ? { seq, room, number } : undefined;
}

/** The latest earlier runs that can be compared with the present one: those on its board, or on another of its kind. */
export async function earlierCharts(store: Store, log: RoomLog): Promise<EarlierChart[]> {
  const { origin, board } = log.state.room;
  const model = modelOf(board);
  const runs = await store.runs(log.id);
  const charts: EarlierChart[] = [];
  for (const [place, listed] of runs.slice(0, ON_CHART.searched).entries()) {
    const run = charts.length < ON_CHART.shown && (await playedRun(log, listed, runs.length - place));
    const conditions = run ? model.conditions?.(run.room.board) : undefined;
    if (run && (run.room.origin === origin || (conditions && model.conditions?.(board))))
      charts.push({ ...(await chartOf(store, log.id, run)), run: run.number, conditions });
  }
  return charts;
}

/** The headings of {@link allRunRows}. */
export function allRunColumns(board: Board): string[] {
  const { columns, conditionColumns = {} } = modelOf(board);
  return ['run', ...columns, ...Object.values(conditionColumns)];
}

/** The history of every run of the present game, the earliest first and the present one last. */
export async function* allRunRows(store: Store, log: RoomLog): AsyncGenerator<Measures[]> {
  const present = lineEndOf(log);
  const runs = (await store.runs(log.id)).filter(({ seq }) => seq < present.seq).reverse();
  const model = modelOf(present.room.board);
  for (let number = 1; number <= runs.length + 1; number++) {
    const listed = runs[number - 1];
    const run = listed ? await playedRun(log, listed, number) : present;
    if (!run) continue;
    const conditions = Object.keys(model.conditionColumns ?? {}).map(
      (name) => model.conditions?.(run.room.board)?.[name] ?? null,
    );
    for await (const rows of historyRows(store, log.id, run))
      yield rows.map((row) => [number, ...row, ...conditions]);
  }
}
