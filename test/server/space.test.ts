import { describe, expect, test } from 'vitest';
import { begin, call, FINISH, freeCells, lessonOf, place, roomAt, seatsOf, STEP } from '../support/api.ts';
import { SOLUTIONS, submit } from '../support/code.ts';
import { largeOcean } from '../support/heavy.ts';
import { outcome, until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

const UNHURRIED = { playerBurst: 10_000 };

/** Sends commands until one is refused, and gives the number that were accepted and the refusal. */
async function untilRefused(send: (index: number) => Promise<unknown>) {
  for (let accepted = 0; accepted < 1000; accepted++) {
    const code = await outcome(send(accepted));
    if (code !== 'accepted') return { accepted, code };
  }
  throw new Error('Nothing was refused.');
}

const toggling = (room, key) => (index) => room.send(place({ row: 0, col: 0 }, index % 2 === 0), key);

describe('a command that changes nothing', () => {
  test.each([
    ['host', 'ocean', null, { type: 'pause' }],
    ['host', 'ocean', null, { type: 'freeze', frozen: true }],
    ['host', 'ocean', null, { type: 'configure', melt: 3 }],
    ['host', 'ocean', null, { type: 'clear' }],
    ['host', 'ocean', null, { type: 'reset' }],
    ['host', 'jewels', null, { type: 'hint' }],
    ['play', 'ocean', null, place({ row: 0, col: 0 })],
    ['play', 'ocean', null, { type: 'rename', name: 'Ana' }],
    ['play', 'ocean', 'predict', { type: 'guess', guess: { row: 0, col: 0 } }],
    ['play', 'jewels', 'code', { type: 'open-challenge', challenge: 'maze' }],
    ['play', 'jewels', 'code', submit('maze', SOLUTIONS.maze, { draft: true })],
  ])('writes nothing: the %s in %s, during %s, repeats %j', async (role, game, activity, command) => {
    const room = await testRoom({ game, mode: 'friends', ...(game === 'ocean' && { preset: 'tiny' }) });
    const sender = await room.join(role);
    if (activity) await room.send(begin(activity));
    const { seq } = await sender.send(command);
    expect(await sender.send(command)).toEqual({ seq, unchanged: true });
    expect((await room.state()).seq).toBe(seq);
  });
});

describe("a room's entries", () => {
  test('one student can use a tenth of them, and the others play on', async () => {
    const room = await testRoom(
      { game: 'ocean', preset: 'tiny' },
      { limits: { entries: 200, ...UNHURRIED } },
    );
    const [greedy, other] = await seatsOf(room, 2);
    const [cell] = freeCells((await room.state()).state);
    const toggle = (index) => place(cell, index % 2 === 0);
    expect(await untilRefused((index) => room.send(toggle(index), greedy.token))).toEqual({
      accepted: 20,
      code: 'log-full',
    });
    expect(await outcome(room.send(toggle(0), other.token))).toBe('accepted');

    // The count is in the log, so it outlasts the server.
    await room.server.close();
    const again = room.via((await testServer({ data: room.server.data, limits: { entries: 200 } })).url);
    expect(await outcome(again.send(toggle(1), greedy.token))).toBe('log-full');
    const host = await again.join('host');
    expect(host.access.needsSpace).toBe(true);
    await host.send({ type: 'remove', seat: greedy.seat });
    await until(() => !host.access.needsSpace);
  });

  test('a full room is extended, and keeps its links, class, cards, marks and lesson', async () => {
    const room = await testRoom({ game: 'ocean', preset: 'tiny' }, { limits: { entries: 40 } });
    const [card] = (await room.post('roster', { names: ['Ana', 'Bruno'] })).body.seats;
    const { token } = (await call(room.url, 'api/join', { body: { code: card.code } })).body;
    await room.put('lesson', lessonOf({ prompt: 'Look' }));
    await room.send(begin('predict'));
    await room.send({ type: 'guess', guess: { row: 0, col: 0 } }, token);
    await room.send(FINISH);
    const kept = () =>
      Promise.all(
        ['roster', 'gradebook.csv', 'lesson', 'history.csv'].map(async (path) => (await room.get(path)).text),
      );

    const host = await room.join('host');
    expect(host.access.needsSpace).toBeUndefined();
    expect((await untilRefused(() => room.send(STEP))).code).toBe('log-full');
    const edit = place(freeCells((await room.state()).state)[0]);
    expect((await room.post('commands', { command: edit }, token)).body.error.message).toContain(
      'host can extend it',
    );
    expect(await outcome(room.send({ type: 'extend' }, token))).toBe('forbidden');
    await until(() => host.access.needsSpace);

    const before = await kept();
    await host.send({ type: 'extend' });
    expect(host.access.needsSpace).toBeUndefined();
    expect(await kept()).toEqual(before);
    expect(await outcome(room.send(edit, token))).toBe('accepted');
    expect(await untilRefused(() => room.send(STEP))).toEqual({ accepted: 39, code: 'log-full' });
  });
});

describe('the disk', () => {
  async function roomFrom({ url }, address, key?) {
    const headers = { 'x-forwarded-for': address };
    const { body } = await call(url, 'api/rooms', {
      key,
      body: { game: 'ocean', scenario: largeOcean(500) },
      headers,
    });
    const post = (path, sent) =>
      call(url, `api/rooms/${body.id}/${path}`, { key: body.keys.host, body: sent, headers });
    const send = async (command) => {
      const { code } = await post('commands', { command });
      if (code) throw Object.assign(new Error(code), { code });
    };
    const room = roomAt(url, body);
    const overSocket = () => room.socket('host', {}, { extraHeaders: headers });
    return {
      post,
      send,
      overSocket,
      flood: () => untilRefused((index) => send(index % 2 ? { type: 'reset' } : STEP)),
    };
  }
  const OPTIONS = { trustProxy: 'loopback', limits: { storedBytesPerDay: 200_000 } };

  test('all the rooms that one address hosts share its allowance, by any way in, and other addresses go on', async () => {
    const server = await testServer(OPTIONS);
    const [first, second] = [await roomFrom(server, '203.0.113.1'), await roomFrom(server, '203.0.113.1')];
    expect((await first.flood()).code).toBe('rate-limited');
    expect(await second.flood()).toEqual({ accepted: 0, code: 'rate-limited' });
    expect((await second.post('roster', { names: ['Ana'] })).body.error.message).toContain(
      '200000 stored bytes a day',
    );
    const { socket, first: firstEvent } = second.overSocket();
    await firstEvent('ready');
    expect((await socket.emitWithAck('command', { command: STEP })).error.code).toBe('rate-limited');
    expect(await outcome((await roomFrom(server, '203.0.113.2')).send(STEP))).toBe('accepted');
  });

  test("where rooms take the operator's key, each has its own allowance, since a school shares an address", async () => {
    const server = await testServer({ ...OPTIONS, operatorKey: 'sesame' });
    await (await roomFrom(server, '203.0.113.1', 'sesame')).flood();
    expect(await outcome((await roomFrom(server, '203.0.113.1', 'sesame')).send(STEP))).toBe('accepted');
  });

  test('auto-play comes to rest when the allowance is spent', async () => {
    const room = await testRoom(undefined, { limits: { storedBytesPerDay: 2000 } });
    const host = await room.join('host');
    await host.send({ type: 'play', epochsPerSecond: 30 });
    await until(() => !host.room.settings.playing);
    expect(host.state.epoch).toBeLessThan(20);
  });

  test('many seats together cannot store more than their allowance, or stop their host', async () => {
    const room = await testRoom(
      { game: 'ocean', preset: 'tiny' },
      { limits: { storedBytesPerDay: 20_000, ...UNHURRIED } },
    );
    const [first, second] = await seatsOf(room, 2);
    expect((await untilRefused(toggling(room, first.token))).code).toBe('rate-limited');
    expect((await untilRefused(toggling(room, second.token))).accepted).toBeLessThan(2);
    expect(await outcome(room.send(STEP))).toBe('accepted');
  });

  test('a host whose allowance is spent can still govern the room, but not without end', async () => {
    const room = await roomFrom(await testServer(OPTIONS), '203.0.113.1');
    await room.flood();
    expect(await outcome(room.send({ type: 'configure', locked: true }))).toBe('accepted');
    const { accepted, code } = await untilRefused((index) =>
      room.send({ type: 'freeze', frozen: index % 2 === 0 }),
    );
    expect(code).toBe('rate-limited');
    expect(accepted).toBeGreaterThan(100);
  });

  test("the players of one room leave most of their teacher's allowance to the other classes", async () => {
    const server = await testServer({ limits: { storedBytesPerDay: 40_000, ...UNHURRIED } });
    const [first, second] = [
      await server.room({ game: 'ocean', preset: 'tiny' }),
      await server.room({ game: 'ocean', preset: 'tiny' }),
    ];
    const [[flooder], [student]] = [await seatsOf(first, 1), await seatsOf(second, 1)];
    expect((await untilRefused(toggling(first, flooder.token))).code).toBe('rate-limited');
    expect((await untilRefused(toggling(second, student.token))).accepted).toBeGreaterThan(20);
  });

  test('when it is nearly full a flood stops a hundred times sooner, and a lesson goes on', async () => {
    const { server, ...made } = await testRoom({ game: 'ocean', preset: 'tiny' });
    await server.close();
    const limits = { freeDiskBytes: 2 ** 60, playerBytesPerHour: 2 ** 20, ...UNHURRIED };
    const room = roomAt((await testServer({ data: server.data, limits })).url, made);
    const [greedy, ...others] = await seatsOf(room, 5);
    const { accepted, code } = await untilRefused(toggling(room, greedy.token));
    expect(code).toBe('storage-full');
    expect(accepted).toBeLessThan(100);
    await room.send(begin('predict'));
    for (const { token } of others) await room.send({ type: 'guess', guess: { row: 0, col: 0 } }, token);
    expect(await outcome(room.send(FINISH))).toBe('accepted');
  });
});
