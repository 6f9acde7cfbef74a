import { expect, test } from 'vitest';
import { autoPlay, startGame } from '../../shared/games/registry.ts';
import { activityOf, begin, call, FINISH, move } from '../support/api.ts';
import { outcome, times, until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

const LIVING = { game: 'ocean', preset: 'living', seed: 7 };
const LIFE = { pupEvery: 2, calfEvery: 2, starveAfter: 2 };
const ORCA = { kind: 'orca', row: 0, col: 0, dRow: 0, dCol: 1 };

async function ahead(room, viewer, epochs) {
  const seq = await room.send({ type: 'run-ahead', epochs });
  await until(() => viewer.seq >= seq && !viewer.room.ahead);
}

test('a run ahead reaches every viewer in pieces, repeats by its seed, and is the same after a restart', async () => {
  const room = await testRoom(LIVING);
  const watcher = await room.join('watch');
  const stops = new Set();
  watcher.subscribe(() => watcher.room.ahead && stops.add(watcher.state.epoch));
  await ahead(room, watcher, 300);
  expect(stops.size).toBeGreaterThan(3);
  const expected = autoPlay(startGame('ocean', LIVING, 0), 300, {}).board;
  expect(watcher.state).toEqual(expected);
  await room.server.close();
  await testServer({ data: room.server.data, port: room.server.port });
  expect((await room.state()).state).toEqual(expected);
  expect((await room.state('?turn=100')).state).toEqual(
    autoPlay(startGame('ocean', LIVING, 0), 100, {}).board,
  );
});

test("a run ahead is the host's, is not doubled by asking twice, and stops at a pause or a reset", async () => {
  const room = await testRoom({ ...LIVING, mode: 'friends' });
  const player = await room.join('play');
  expect(await outcome(player.send({ type: 'run-ahead', epochs: 5 }))).toBe('forbidden');
  for (const stop of [{ type: 'pause' }, { type: 'reset' }]) {
    const from = (await room.state()).state.epoch;
    for (const _ of times(2, Number)) await room.send({ type: 'run-ahead', epochs: 10_000 });
    await until(() => player.state.epoch > from + 30);
    expect(player.room.ahead).toEqual({ from, to: from + 10_000 });
    const seq = await room.send(stop);
    await until(() => player.seq >= seq);
    expect(player.room.ahead).toBeNull();
  }
  expect(
    await outcome((await room.server.room({ game: 'jewels' })).send({ type: 'run-ahead', epochs: 5 })),
  ).toBe('wrong-game');
});

test('earlier runs come with the chart, and one table holds them all', async () => {
  const room = await testRoom({ game: 'jewels' });
  const watcher = await room.join('watch');
  await room.send(move('east'));
  for (const starveAfter of [10, 20]) {
    await room.put('board', { game: 'ocean', seed: 7, parameters: { starveAfter, size: 12, orcas: 3 } });
    await ahead(room, watcher, 2);
  }
  const { rows, earlier } = (await room.get('history?earlier=true', room.keys.watch)).body;
  expect(earlier).toMatchObject([{ run: 2, conditions: { starveAfter: 10, size: 12 }, rows }]);
  const [headings, ...lines] = (await room.get('runs.csv')).text.trim().split('\n');
  expect(headings).toBe('run,epoch,orcas,sea_lions,obstacles,size,pup_every,calf_every,starve_after,seed');
  expect(lines).toEqual(
    [
      [2, 10],
      [3, 20],
    ].flatMap(([run, rate]) => rows.map((row) => [run, ...row, 12, 5, 2, rate, 7].join())),
  );
});

test.for([
  [{ parameters: { pupEvery: 0 } }, /pupEvery is 0/],
  [{ parameters: { calfEvery: 1.5 } }, /calfEvery is 1.5/],
  [{ parameters: { hunger: 3 } }, /no parameter "hunger"/],
  [{ parameters: { size: 5 } }, /96 animals do not fit/],
  [{ preset: 'tiny', parameters: { orcas: 1 } }, /orcas goes only with the preset "living"/],
  [{ scenario: { life: { ...LIFE, starveAfter: -1 }, animals: [ORCA] } }, /starveAfter is -1/],
  [{ scenario: { life: { pupEvery: 3, calfEvery: 3 }, animals: [ORCA] } }, /starveAfter is missing/],
  [{ scenario: { life: true, animals: [ORCA] } }, /life must be a record/],
])('numbers that make no sense are refused by name: %j', async ([body, cause]: any) => {
  const { status, body: answer } = await call((await testServer()).url, 'api/rooms', {
    body: { game: 'ocean', ...body },
  });
  expect([status, answer.error.message]).toEqual([400, expect.stringMatching(cause)]);
});

test('Predict says that an orca starved, Rescue says why not, and Guard gives the living ocean back', async () => {
  const room = await testRoom({
    game: 'ocean',
    scenario: { life: LIFE, animals: [ORCA, { ...ORCA, kind: 'sea-lion', row: 5 }] },
  });
  const [ana, bob] = [await room.join('play'), await room.join('play')];
  await expect(room.send(begin('rescue', { from: 'present' }))).rejects.toThrow(/animals are born/);
  await room.send(begin('predict', { animal: 1, epochs: 2 }));
  await ana.send({ type: 'guess', guess: 'starved' });
  await bob.send({ type: 'guess', guess: 'eaten' });
  await room.send(FINISH);
  expect((await until(() => activityOf(ana).reveal)).answer).toBe('starved');
  expect((await room.get('results')).body.results).toMatchObject([
    { seat: ana.seat, score: 1 },
    { score: 0 },
  ]);
  const { state } = await room.state();
  await room.send(begin('guard'));
  expect((await room.state()).state.life).toBeUndefined();
  await room.send(FINISH);
  expect((await room.state()).state).toEqual(state);
});
