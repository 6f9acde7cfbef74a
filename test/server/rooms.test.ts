import { describe, expect, test } from 'vitest';
import { connect } from '../../client/sdk/index.ts';
import { call, freeCells, metric, move, place, roomAt, STEP } from '../support/api.ts';
import { later, outcome, times, until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

test('a new room has four keys, whose links carry them in the fragment', async () => {
  const room = await testRoom({ game: 'ocean', title: '3B' });
  expect(room.code).toMatch(/^[2-9A-Z]{6}$/);
  expect(new Set(Object.values(room.keys)).size).toBe(4);
  for (const role of ['host', 'play', 'screen', 'watch']) {
    expect(room.links[role]).toBe(room.link(role));
    const viewer = await connect(room.links[role]);
    later(() => viewer.close());
    expect([viewer.role, viewer.state.epoch, viewer.seat !== null]).toEqual([role, 0, role === 'play']);
  }
});

test('30 players toggle at once, two of them on one cell: all land, and everyone converges', async () => {
  const room = await testRoom();
  const players = await Promise.all(times(30, () => room.join('play')));
  const spectator = await room.join('watch');
  const cells = freeCells(spectator.state);
  const answers = await Promise.all(
    players.map((player, index) => player.send(place(cells[Math.max(1, index)]))),
  );
  expect(new Set(answers.map(({ seq }) => seq)).size).toBe(29);
  expect(answers.filter(({ unchanged }) => unchanged)).toHaveLength(1);
  players.forEach((player, index) => expect(player.seq).toBeGreaterThanOrEqual(answers[index].seq));

  const seq = await room.send(STEP);
  const { state } = await room.state();
  expect(state.obstacles).toHaveLength(29);
  for (const viewer of [...players, spectator, await room.join('watch')]) {
    await until(() => viewer.seq === seq);
    expect(viewer.state).toEqual(state);
  }
  expect(await metric(room.url, 'resyncs_total')).toBe(0);
});

test('an epoch travels as a few bytes, and a client that names its seq gets only what it missed', async () => {
  const room = await testRoom({ game: 'ocean', preset: 'tiny' });
  const live = room.socket('watch');
  await live.first('ready');
  await room.send(STEP);
  expect(await live.first('delta')).toEqual([1, [{ type: 'epoch', jumped: 'd', eaten: [2] }]]);
  await room.send(STEP);

  const resumed = room.socket('watch', { seq: 1 });
  await resumed.first('ready');
  expect([resumed.all('snapshot'), resumed.all('delta')]).toEqual([[], [[2, ['P']]]]);
  for (const auth of [{ seq: 99 }, { seq: 1, run: 'another' }]) {
    expect((await room.socket('watch', auth).first('snapshot'))[0]).toBe(2);
  }
});

test('a viewer that joins during auto-play, or has missed more than is kept, equals the server', async () => {
  const room = await testRoom(undefined, { limits: { hostCommandsPerSecond: 5000 } });
  const host = await room.join('host');
  await Promise.all(times(600, () => host.send(STEP)));
  expect((await room.socket('watch', { seq: 1 }).first('snapshot'))[1].board).toEqual(host.state);

  await host.send({ type: 'play', epochsPerSecond: 30 });
  const joiner = await room.join('watch');
  const { epoch } = joiner.state;
  await until(() => joiner.state.epoch > epoch + 5);
  const { seq, state } = joiner;
  expect((await room.state(`?at=${seq}`)).state).toEqual(state);
});

test('a room that nobody watches sleeps, and plays on when someone comes', async () => {
  const room = await testRoom(undefined, { limits: { idleSeconds: 0.2 } });
  await room.send({ type: 'play', epochsPerSecond: 30 });
  await until(async () => (await metric(room.url, 'rooms')) === 0);
  expect((await room.state()).state.epoch).toBe(0);
  const viewer = await room.join('watch');
  await until(() => viewer.state.epoch >= 3);
});

describe('a command id', () => {
  test('gets its first answer again, even from a frozen room and in the same instant', async () => {
    const room = await testRoom({ game: 'jewels' });
    const send = (id, command) => room.post('commands', { id, command }, room.keys.play);
    const twins = await Promise.all([send('a', move('east')), send('a', move('east'))]);
    await room.send({ type: 'freeze', frozen: true });
    expect([...twins, await send('a', move('east'))].map(({ body }) => body)).toEqual(
      times(3, () => ({ seq: 1 })),
    );
    expect((await room.state()).state.robot).toEqual({ row: 0, col: 1 });
    expect(await send('a', move('south'))).toMatchObject({ status: 409, code: 'id-reused' });
  });

  test("is its author's alone, and a refusal does not use it up", async () => {
    const room = await testRoom({ game: 'jewels' });
    expect((await room.post('commands', { id: 'a', command: move('north') })).code).toBe('out-of-bounds');
    expect((await room.post('commands', { id: 'a', command: move('east') })).body.seq).toBe(1);
    expect((await room.post('commands', { id: 'a', command: move('east') }, room.keys.play)).body.seq).toBe(
      2,
    );
  });
});

describe('history', () => {
  test('a rewind touches only the board, pauses, and can be undone', async () => {
    const room = await testRoom();
    const player = await room.join('play');
    const early = await room.send(STEP);
    const then = (await room.state()).state;
    for (const command of [
      STEP,
      STEP,
      { type: 'freeze', frozen: true },
      { type: 'play', epochsPerSecond: 0.1 },
    ])
      await room.send(command);
    const now = (await room.state()).state;

    const seq = await room.send({ type: 'rewind', to: early });
    await until(() => player.seq === seq);
    expect(player.room).toMatchObject({
      board: then,
      settings: { frozen: true, playing: false },
      seats: [{ id: player.seat }],
    });
    expect((await room.get('history.csv')).text).toBe(
      'epoch,orcas,sea_lions,obstacles\n0,8,40,0\n1,8,39,0\n',
    );

    await room.send({ type: 'undo' });
    expect((await room.state()).state).toEqual(now);
    expect((await room.get('history')).body.rows.map(([epoch]) => epoch)).toEqual([0, 1, 2, 3]);
    expect(await outcome(room.send({ type: 'undo' }))).toBe('nothing-to-undo');
    expect(await outcome(room.send({ type: 'rewind', to: 999 }))).toBe('no-such-entry');
  });

  test('any turn of the current line can be looked at, across snapshots and rewinds', async () => {
    const room = await testRoom(undefined, { limits: { hostCommandsPerSecond: 5000 } });
    const host = await room.join('host');
    const seen = new Map([[0, host.state]]);
    host.replica.applied.listen(() => seen.set(host.state.epoch, host.state));
    await Promise.all(times(700, () => host.send(STEP)));
    await host.send({ type: 'rewind', to: 300 });
    await host.send(place(freeCells(host.state)[9]));
    await Promise.all(times(1001, () => host.send(STEP)));
    for (const turn of [0, 255, 256, 300, 301, 900, 1301])
      expect((await room.state(`?turn=${turn}`)).state).toEqual(seen.get(turn));
    expect((await room.get('state?turn=1302')).code).toBe('no-such-entry');

    const chart = (await room.get('history')).body.rows.map(([epoch]) => epoch);
    expect([chart.length < 600, chart[0], chart.at(-1)]).toEqual([true, 0, 1301]);
    expect(
      (await room.get('history.csv')).text
        .trim()
        .split('\n')
        .slice(1)
        .map((line) => parseInt(line)),
    ).toEqual(times(1302, Number));
  });

  test('an undo that comes late can itself be undone', async () => {
    const room = await testRoom();
    for (const command of [STEP, { type: 'reset' }, STEP, STEP, STEP]) await room.send(command);
    const epochAfterUndo = async () =>
      (await room.send({ type: 'undo' })) && (await room.state()).state.epoch;
    expect([await epochAfterUndo(), await epochAfterUndo()]).toEqual([1, 3]);
    expect((await room.get('state?at=0&turn=0')).body.error.message).toBe('Give at or turn, not both.');
  });

  test('a fork is played as its source is, but is paused, unfrozen and unlocked', async () => {
    const room = await testRoom({ game: 'ocean', mode: 'friends' });
    await room.send({ type: 'configure', melt: 5, locked: true });
    await room.send({ type: 'freeze', frozen: true });
    await room.send({ type: 'play' });
    const player = await roomAt(room.url, (await room.post('forks')).body).join('play');
    expect(player.room.settings).toMatchObject({ playersStep: true, melt: 5, playing: false, frozen: false });
  });

  test('a reset is the first board, with the present obstacles if asked', async () => {
    const room = await testRoom({ game: 'ocean', preset: 'tiny' });
    const first = (await room.state()).state;
    for (const command of [
      STEP,
      place({ row: 0, col: 4 }),
      place({ row: 1, col: 1 }),
      { type: 'reset', keepObstacles: true },
    ])
      await room.send(command);
    expect((await room.state()).state).toEqual({
      ...first,
      obstacles: [{ row: 0, col: 4, by: 'host', since: 0 }],
    });
    await room.send({ type: 'reset' });
    expect((await room.state()).state).toEqual(first);
  });

  test('a fork has the board and the seed, new keys and no seats, and outlives its source', async () => {
    const server = await testServer();
    const room = await server.room({ game: 'jewels', seed: 9 });
    const player = await room.join('play');
    const { seq } = await player.send(move('east'));
    await player.send(move('south'));
    const made = await room.post('forks', { at: seq });
    const then = (await room.state(`?at=${seq}`)).state;
    expect([made.status, (await room.delete()).status]).toEqual([201, 204]);

    await until(() => player.error?.code === 'room-not-found');
    expect((await room.get('state')).status).toBe(404);
    const fork = await connect(made.body.links.host);
    later(() => fork.close());
    expect(fork.state).toEqual(then);
    expect((await call(server.url, `api/rooms/${made.body.id}/state`, { key: player.token })).code).toBe(
      'bad-key',
    );
  });

  test("the robot's history has a row for each command", async () => {
    const room = await testRoom({ game: 'jewels' });
    for (const command of [move('east'), move('south'), { type: 'use' }]) await room.send(command);
    expect((await room.get('history.csv')).text.trim().split('\n').at(-1)).toBe('3,1,8,1,10,1,1,playing,use');
  });
});

test('the solver gives a hint, and plays until the game is won', async () => {
  const room = await testRoom({ game: 'jewels', rules: 'classic' });
  const host = await room.join('host');
  await host.send({ type: 'hint' });
  expect(host.room.hint).toEqual(move('south'));
  await host.send({ type: 'play', epochsPerSecond: 30 });
  await until(() => !host.room.settings.playing);
  expect([host.state.status, host.room.hint]).toEqual(['won', null]);
  expect((await room.post('forks')).body.warnings).toEqual([]);
  expect(await outcome((await room.server.room()).send({ type: 'hint' }))).toBe('wrong-game');
});

test('a map with no winning route is made, with a warning', async () => {
  const room = await testRoom({ game: 'jewels', preset: 'starter' });
  expect(room.warnings).toMatchObject([{ code: 'no-solution' }]);
  expect(await outcome(room.send({ type: 'hint' }))).toBe('no-solution');
});
