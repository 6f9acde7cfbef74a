import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Measures } from '../../shared/games/game.ts';
import { modelOf, turnOf, type Board } from '../../shared/games/models.ts';
import type { EarlierChart, Run } from '../../shared/protocol/api.ts';
import { runningActivity } from '../../shared/room/state.ts';
import type { Store } from '../store/store.ts';
import { chartOf, historyRows, lineEndOf, type LineEnd } from './history.ts';
import type { Room } from './room.ts';
import type { RecordedRun } from './run-record.ts';

/** The chart has so many earlier runs. */
const ON_CHART = 4;

type Start = Pick<RecordedRun, 'game' | 'origin' | 'firstTurn' | 'conditions' | 'opening'>;

/** How the present run began, or will begin if it has not yet been played. */
function presentStart({ state }: Room, present: RecordedRun | undefined, all: readonly RecordedRun[]): Start {
  const { board, origin, firstTurn } = state;
  const model = modelOf(board);
  const rewoundInto = turnOf(board) > firstTurn ? all.findLast((run) => run.origin === origin) : undefined;
  const unplayed = {
    game: board.game,
    origin,
    firstTurn,
    conditions: model.conditions?.(board),
    opening: model.measure(board),
  };
  return present ?? rewoundInto ?? unplayed;
}

/** Whether two runs are of one experiment: on one board, or on two that are made from numbers. */
function isComparable(a: Start, b: Start): boolean {
  return a.origin === b.origin || (a.game === b.game && !!a.conditions && !!b.conditions);
}

/** A fork's first run may begin late. Its first row then shows how things went, and not how they were set up. */
function differencesOf(run: Start, present: Start): Record<string, number> {
  if (!isComparable(run, present)) return {};
  const { columns } = modelOf(run);
  const figuresOf = ({ conditions, opening }: Start): Record<string, unknown> => ({
    ...conditions,
    ...(run.firstTurn === present.firstTurn &&
      Object.fromEntries(columns.map((name, at) => [name, opening[at]]))),
  });
  const others = figuresOf(present);
  return Object.fromEntries(
    Object.entries(figuresOf(run)).flatMap(([name, value]) =>
      typeof value === 'number' && value !== others[name] ? [[name, value]] : [],
    ),
  );
}

function listed(run: RecordedRun, present: Start): Run {
  const { conditions: _conditions, opening: _opening, ...shown } = run;
  return { ...shown, differences: differencesOf(run, present) };
}

async function endOf({ log }: Room, { seq }: Pick<Run, 'seq'>): Promise<LineEnd> {
  await nextTurn();
  return { seq, room: (await log.stateAt(seq)).room };
}

/** The runs that the room has left behind, the latest first, and the number of the present one if it has been played. */
export async function earlierRuns(room: Room): Promise<{ runs: Run[]; present: number | null }> {
  const { all, present } = await room.runs.read();
  const start = presentStart(room, present, all);
  const runs = all.filter((run) => run !== present).map((run) => listed(run, start));
  return { runs: runs.reverse(), present: present?.run ?? null };
}

/** The latest earlier runs that can be compared with the present one. */
export async function earlierCharts(store: Store, room: Room): Promise<EarlierChart[]> {
  // The boards of an exhibit follow each other by chance, and are no experiment.
  if (room.state.exhibit) return [];
  const { all, present } = await room.runs.read();
  const start = presentStart(room, present, all);
  const charts: EarlierChart[] = [];
  for (const run of all.filter((each) => each !== present && isComparable(each, start)).slice(-ON_CHART)) {
    const chart = await chartOf(store, room.id, await endOf(room, run));
    charts.unshift({ ...listed(run, start), ...chart, conditions: run.conditions });
  }
  return charts;
}

/** The end of the line that leads to an entry, which is the latest unless one is named. */
export async function lineEndAt(room: Room, seq: number | undefined): Promise<LineEnd> {
  return seq === undefined ? lineEndOf(room.log) : endOf(room, { seq });
}

/** The headings of {@link allRunRows}. */
export function allRunColumns(board: Board): string[] {
  const { columns, conditionColumns = {} } = modelOf(board);
  return ['run', ...columns, ...Object.values(conditionColumns)];
}

/** The history of every run of a game, the first first. Before any has been played, it is the board that waits. */
export async function* allRunRows(store: Store, room: Room, { game }: Board): AsyncGenerator<Measures[]> {
  const { all } = await room.runs.read();
  const played = all.filter((run) => run.game === game);
  const model = modelOf({ game });
  const seq = runningActivity(room.state)?.returnsTo ?? room.log.seq;
  for (const run of played.length > 0 ? played : [{ run: all.length + 1, seq }]) {
    const end = await endOf(room, run);
    const conditions = Object.keys(model.conditionColumns ?? {}).map(
      (name) => model.conditions?.(end.room.board)?.[name] ?? null,
    );
    for await (const rows of historyRows(store, room.id, end))
      yield rows.map((row) => [run.run, ...row, ...conditions]);
  }
}
