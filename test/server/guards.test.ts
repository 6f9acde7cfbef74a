import { gzipSync } from 'node:zlib';
import { io } from 'socket.io-client';
import { describe, expect, test } from 'vitest';
import { call, metric, move, place, STEP } from '../support/api.ts';
import { later, outcome, times, until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

const WRITES = [
  STEP, place({ row: 0, col: 1 }), move('east'), { type: 'use' }, { type: 'retry' }, { type: 'play' }, { type: 'pause' },
  { type: 'reset' }, { type: 'reset', keepObstacles: true }, { type: 'undo' }, { type: 'rewind', to: 0 }, { type: 'freeze', frozen: true },
  { type: 'configure', locked: true }, { type: 'clear' }, { type: 'hint' }, { type: 'rename', name: 'x' },
  { type: 'renew', link: 'play' }, ...['remove', 'readmit', 'pick-driver', 'spotlight'].map((type) => ({ type, seat: 'a' })),
  { type: 'start-activity', activity: 'predict' }, { type: 'finish-activity' }, { type: 'dismiss-activity' }, { type: 'guess', guess: 'eaten' },
]; // prettier-ignore

describe('roles', () => {
  test.each(['watch', 'screen'])(
    'every write with the %s key is forbidden, by socket and by HTTP',
    async (role) => {
      const room = await testRoom({ game: 'ocean', mode: 'friends' });
      const viewer = await room.join(role);
      const key = room.keys[role];
      for (const command of WRITES) {
        expect(await outcome(viewer.send(command))).toBe('forbidden');
        expect(await room.post('commands', { command }, key)).toMatchObject({
          status: 403,
          code: 'forbidden',
        });
      }
      for (const answer of [
        await room.post('seats', {}, key),
        await room.post('forks', {}, key),
        await room.delete(key),
      ]) {
        expect(answer).toMatchObject({ status: 403, code: 'forbidden' });
      }
      expect((await room.state()).seq).toBe(0);
    },
  );

  test('no frame, export or log line holds a secret beyond its role', async () => {
    const room = await testRoom();
    const { token } = (await room.post('seats')).body;
    const viewers = {
      watch: room.socket('watch'),
      screen: room.socket('screen'),
      play: room.socket((await room.post('seats')).body.token),
    };
    for (const viewer of Object.values(viewers)) await viewer.first('ready');
    await room.post('commands', { id: 'my-command-id', command: place({ row: 0, col: 1 }) }, token);
    await room.send({ type: 'start-activity', activity: 'rescue', from: 'present' });
    await room.get('state', `${room.keys.host}x`);

    const secrets = [...Object.values(room.keys), token, 'my-command-id'];
    for (const [role, viewer] of Object.entries(viewers)) {
      await viewer.first('wall-changes');
      const exports = await Promise.all(
        ['state', 'history', 'history.csv', 'results', 'results.csv'].map((path) =>
          room.get(path, room.keys[role]),
        ),
      );
      const seen = JSON.stringify([viewer.events, exports.map(({ text }) => text)]);
      for (const secret of secrets) expect(seen).not.toContain(secret);
      expect(seen.includes(room.code)).toBe(role !== 'watch');
    }
    const told = JSON.stringify([room.server.logged, (await call(room.url, 'metrics')).text]);
    expect(told).toContain('Room made');
    for (const secret of [...secrets, room.code]) expect(told).not.toContain(secret);
  });

  test('a wrong key loads no room, and a client without a right one is soon dropped', async () => {
    const room = await testRoom(undefined, { limits: { handshakeSeconds: 0.3 } });
    expect(await room.get('state', 'wrong')).toMatchObject({ status: 401, code: 'bad-key' });
    expect(await call(room.url, `api/rooms/${room.id}/state`)).toMatchObject({
      status: 401,
      code: 'bad-key',
    });
    expect(await room.socket('wrong').first('connect_error')).toMatchObject([{ code: 'bad-key' }]);
    expect(await metric(room.url, 'rooms')).toBe(0);

    const lurker = io(room.url, { autoConnect: false, reconnection: false, forceNew: true }).io.open();
    later(() => lurker.engine.close());
    await until(() => lurker.engine.readyState === 'closed');
  });

  test('an operator key guards the making of rooms', async () => {
    const { url } = await testServer({ operatorKey: 'open-sesame' });
    const statuses = await Promise.all(
      [undefined, 'no', 'open-sesame'].map(
        async (key) => (await call(url, 'api/rooms', { key, body: { game: 'ocean' } })).status,
      ),
    );
    expect(statuses).toEqual([401, 401, 201]);
  });
});

describe('bad input', () => {
  test('a strange event gets an error, and the room goes on', async () => {
    const room = await testRoom();
    const { socket, first, all } = room.socket('host');
    await first('ready');
    const strange = [
      [null], [], ['step'], [{ command: null }], [{ command: STEP }, 'extra'], [{ command: { type: 'constructor' } }],
      [JSON.parse('{"command":{"__proto__":{"type":"step"}}}')], [{ id: 'a\0b', command: STEP }], [{ id: true, command: STEP }],
      [{ command: place({ row: 1e308, col: 0 }) }], [{ command: { type: 'rewind', to: 2 ** 53 - 1 } }], [Buffer.from('x')],
      [{ command: { type: 'rename', seat: 'a', name: 'a\0' } }], [{ command: { type: 'play', epochsPerSecond: 31 } }],
      [{ command: move('east') }], [{ command: place({ row: 20, col: 0 }) }], [{ board: 'a\0', command: STEP }],
    ]; // prettier-ignore
    for (const args of strange) {
      const { error } = await socket.emitWithAck('command', ...args);
      expect(error.code, JSON.stringify(args)).toMatch(
        /^(bad-command|bad-request|no-such-entry|wrong-game|out-of-bounds)$/,
      );
    }
    socket.emit('command', null).emit('nonsense').emit('seen', {});
    await until(() => all('refused').length === 2);
    expect(await socket.emitWithAck('command', { command: STEP })).toEqual({ seq: 1 });
  });

  test.each([
    ['api/rooms', '{"game":', 400, 'not valid JSON'],
    ['api/rooms', 'null', 400, 'expected object'],
    ['api/rooms', { game: 'chess' }, 400, 'game: must be one of ocean, jewels'],
    ['api/rooms', { game: 'ocean', seed: 1.5 }, 400, 'seed'],
    ['api/rooms', { game: 'ocean', title: 'a\0' }, 400, 'NUL'],
    ['api/rooms', { game: 'jewels', rules: 'fast' }, 400, 'no rules "fast"'],
    ['api/rooms', { game: 'ocean', preset: 'tiny', scenario: '[]' }, 400, 'not both'],
    ['api/rooms', { game: 'ocean', scenario: [{ riga: 20, colonna: 0 }] }, 400, 'record 1: riga 20'],
    ['api/rooms', { game: 'ocean', scenario: 'x'.repeat(5 * 2 ** 20) }, 413, '4 MB'],
    ['api/rooms', { game: 'ocean', scenario: 'x'.repeat(9 * 2 ** 20) }, 413, '4 MB'],
    ['api/rooms/%00/commands', {}, 404, 'no such room'],
    ['api/rooms/%zz/commands', {}, 400, 'not well-formed'],
    ['api/nothing', {}, 404, 'no route'],
  ])('request %# to %s is refused with its cause', async (path, body, status, cause) => {
    const { url } = await testServer();
    expect(await call(url, path, { body, key: 'key' })).toMatchObject({
      status,
      body: { error: { message: expect.stringContaining(cause) } },
    });
  });

  test('an oversized command gets a readable refusal, and its connection stays', async () => {
    const room = await testRoom();
    const command = { type: 'rename', name: 'x'.repeat(20_000) };
    const [host, stock] = [await room.join('host'), room.socket('host')];
    expect((await stock.socket.emitWithAck('command', { command })).error).toEqual({
      code: 'too-large',
      message: expect.stringContaining('16384'),
    });
    expect(await outcome(host.send({ ...command, name: 'x'.repeat(2e6) }))).toBe('too-large');
    expect((await room.post('commands', { command })).status).toBe(413);
    expect([stock.socket.connected, await outcome(host.send(STEP))]).toEqual([true, 'accepted']);
  });

  test('a command past its deadline is not applied', async () => {
    const room = await testRoom();
    expect((await room.post('commands', { command: STEP, deadline: Date.now() - 1 })).code).toBe('expired');
  });
});

describe('limits', () => {
  test('wrong codes are limited by address, which only a trusted proxy can name, and links are unaffected', async () => {
    const guesses = async (trustProxy) => {
      const room = await testRoom(undefined, { trustProxy, limits: { wrongCodesPerMinute: 2 } });
      const guess = async (from, code) =>
        (await call(room.url, 'api/join', { body: { code }, headers: { 'x-forwarded-for': from } })).status;
      const statuses = [];
      for (const code of [room.code, room.code, room.code, 'A', 'A', room.code])
        statuses.push(await guess('203.0.113.1', code));
      return [...statuses, await guess('203.0.113.2', room.code), await outcome(room.join('play'))];
    };
    expect(await guesses('loopback')).toEqual([200, 200, 200, 404, 404, 429, 200, 'accepted']);
    expect((await guesses(undefined)).at(-2)).toBe(429);
  });

  test.each([
    [{ roomsPerMinute: 1 }, 'rate-limited', '1 new rooms a minute'],
    [{ roomBytesPerHour: 5000 }, 'rate-limited', '5000 bytes'],
  ])('with %j a fork is refused', async (limits, code, cause) => {
    const room = await testRoom(undefined, { limits });
    expect((await room.post('forks')).body.error).toEqual({ code, message: expect.stringContaining(cause) });
  });

  test('right codes count for nothing, however many come at once', async () => {
    const room = await testRoom(undefined, { limits: { wrongCodesPerMinute: 2 } });
    const answers = await Promise.all(
      times(50, () => call(room.url, 'api/join', { body: { code: room.code } })),
    );
    expect(answers.map(({ status }) => status)).toEqual(times(50, () => 200));
  });

  test('a compressed scenario is measured as it is read', async () => {
    const { url } = await testServer({ limits: { scenarioBytes: 20_000 } });
    const scenario = { game: 'ocean', animals: [], note: 'x'.repeat(30_000) };
    const body = gzipSync(JSON.stringify({ game: 'ocean', scenario }));
    const answer = await fetch(`${url}api/rooms`, {
      method: 'POST',
      headers: { 'content-encoding': 'gzip' },
      body,
    });
    expect(answer.status).toBe(413);
  });

  test('no room is made on a disk that is nearly full, or larger than the server allows', async () => {
    expect(
      (
        await call((await testServer({ limits: { freeDiskBytes: 2 ** 53 } })).url, 'api/rooms', {
          body: { game: 'ocean' },
        })
      ).code,
    ).toBe('storage-full');
    const body = { game: 'ocean', scenario: { game: 'ocean', rows: 31, animals: [] } };
    expect(
      (await call((await testServer({ limits: { oceanSide: 30 } })).url, 'api/rooms', { body })).text,
    ).toContain('from 1 to 30');
  });

  test('a full room turns newcomers away, but not a second tab or the host', async () => {
    const room = await testRoom(undefined, { limits: { players: 1, spectators: 1 } });
    const { token } = await room.join('play');
    await room.join('watch');
    const joins = [room.join('play'), room.join('watch'), room.join('play', { token }), room.join('host')];
    expect(await Promise.all(joins.map(outcome))).toEqual(['room-full', 'room-full', 'accepted', 'accepted']);
  });

  test('at the limit of entries the board stops, and the room can still be governed and forked', async () => {
    const room = await testRoom(undefined, { limits: { entries: 5 } });
    const host = await room.join('host');
    await host.send({ type: 'play', epochsPerSecond: 30 });
    await until(() => !host.room.settings.playing);
    const codes = await Promise.all(
      [STEP, { type: 'reset' }, { type: 'freeze', frozen: true }].map((command) =>
        outcome(host.send(command)),
      ),
    );
    expect([host.state.epoch, ...codes, (await room.post('forks')).status]).toEqual([
      4,
      'log-full',
      'log-full',
      'accepted',
      201,
    ]);
  });
});
