import { expect, test } from 'vitest';
import { runName } from '../../client/room/run-name.ts';
import { activityOf, begin, freeCells, lessonOf, move, place, roomAt, STEP } from '../support/api.ts';
import { times, until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

const RESET = { type: 'reset' };
const UNDO = { type: 'undo' };
const living = (parameters = {}) => ({ game: 'ocean', preset: 'living', seed: 1, parameters });

/** A room whose list of runs is read after every command, as a host's page may do. */
async function experiment(body: object = living()) {
  const room = await testRoom(body);
  return Object.assign(room, {
    async do(...commands) {
      for (const command of commands.flat()) {
        await room.send(command);
        await room.get('runs');
      }
    },
  });
}

const steps = (count: number) => times(count, () => STEP);

async function namesIn(room) {
  const { room: state } = await room.join('watch');
  return (await room.get('runs')).body.runs.map((run) => runName(run, state));
}

/** How many rows each run has in `runs.csv`. */
async function rowsByRun(room) {
  const counts = {};
  for (const run of (await room.get('runs.csv')).text.match(/^\d+/gm)) counts[run] = (counts[run] ?? 0) + 1;
  return counts;
}

test('clearings, undos, a Guard round and an unplayed board are no runs, and push none off the chart', async () => {
  const room = await experiment();
  await room.put('lesson', lessonOf({ board: living({ orcas: 12 }) }));
  await room.do({ type: 'go-to-step', step: 0 }, steps(5));
  await room.put('board', living({ orcas: 20 }));
  await room.do(steps(2));
  for (const _ of times(4, Number))
    await room.do(place(freeCells((await room.state()).state)[0]), { type: 'clear' });
  await room.do(UNDO, { type: 'clear' }, RESET, UNDO, STEP);
  await room.do(begin('guard', { seed: 1, epochs: 2, epochsPerSecond: 30 }));
  const host = await room.join('host');
  await until(() => activityOf(host).results);
  await room.do(STEP);

  expect(await namesIn(room)).toEqual(['Run 1 · Orcas 12']);
  expect((await room.get('runs')).body.present).toBe(2);
  expect((await room.get('history?earlier=true')).body.earlier).toMatchObject([
    { run: 1, differences: { orcas: 12 } },
  ]);
  expect(await rowsByRun(room)).toEqual({ 1: 6, 2: 5 });

  // A server that reads it all at once comes to the same.
  const listed = (await room.get('runs')).body;
  await room.server.close();
  expect((await room.via((await testServer({ data: room.server.data })).url).get('runs')).body).toEqual(
    listed,
  );
});

test('a run keeps its number when it is taken up again, and one that leaves it says where', async () => {
  const room = await experiment({ game: 'ocean' });
  await room.do(steps(8), { type: 'rewind', to: 4 });
  expect(await rowsByRun(room)).toEqual({ 1: 9 });
  await room.do(steps(2), { type: 'rewind', to: 8 }, STEP);
  expect(await namesIn(room)).toEqual(['Run 2 · as run 1 until epoch 4 · to epoch 6']);
  expect(await rowsByRun(room)).toEqual({ 1: 10, 2: 7 });
  expect((await room.get('history')).body.rows.map(([epoch]) => epoch)).toEqual(times(10, Number));
});

test('runs on one board differ by the obstacles with which they began', async () => {
  const room = await experiment({ game: 'ocean' });
  const cells = freeCells((await room.state()).state);
  await room.do(
    steps(2),
    RESET,
    cells.slice(0, 3).map((cell) => place(cell)),
    steps(2),
    RESET,
    place(cells[0]),
    STEP,
  );
  expect(await namesIn(room)).toEqual(['Run 2 · Obstacles 3', 'Run 1 · Obstacles 0']);
});

test('in a fork, the numbers of a late epoch are not passed off as what was set', async () => {
  const parent = await experiment();
  await parent.do(steps(5));
  const fork = roomAt(parent.url, (await parent.post('forks')).body);
  await fork.send(STEP);
  await fork.put('board', living({ pupEvery: 7 }));
  await fork.send(STEP);
  expect(await namesIn(fork)).toEqual(['Run 1 · Jumps for a pup 5 · from epoch 5']);
});

test('a retry that is undone is no run, and another game has its own table', async () => {
  const room = await experiment({ game: 'ocean' });
  await room.do(STEP);
  await room.put('board', { game: 'jewels' });
  await room.do(move('east'), { type: 'retry' }, UNDO, move('west'));
  expect(await namesIn(room)).toEqual(['Run 1 · Ocean · to epoch 1']);
  expect(await rowsByRun(room)).toEqual({ 2: 3 });
});

test("an earlier run's history is that of its rows among all runs", async () => {
  const room = await experiment({ game: 'ocean' });
  await room.do(steps(3), RESET, STEP);
  const [{ seq }] = (await room.get('runs')).body.runs;
  const rows = (await room.get(`history.csv?run=${seq}`)).text.trim().split('\n').slice(1);
  expect(rows).toHaveLength(4);
  expect((await room.get('runs.csv')).text.match(/(?<=^1,).*(?=,{5}$)/gm)).toEqual(rows);
});
