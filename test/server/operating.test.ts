// The promises of docs/server.md that no test of a feature holds.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { serveCommand } from '../../server/cli/serve.ts';
import { Metrics } from '../../server/services/metrics.ts';
import { backUp } from '../../server/store/backup.ts';
import { CODE_ALPHABET, CODE_LENGTH } from '../../shared/protocol/links.ts';
import { call, freeCells, place, roomAt, STEP } from '../support/api.ts';
import { filesHolding } from '../support/disk.ts';
import { later, ROOT, tempFolder, times, until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

const FORWARDED = {
  'x-forwarded-for': '203.0.113.9',
  'x-forwarded-host': 'school.example',
  'x-forwarded-proto': 'https',
};
const playLink = async (options) =>
  (await call((await testServer(options)).url, 'api/rooms', { body: { game: 'ocean' }, headers: FORWARDED }))
    .body.links.play;

describe('settings', () => {
  test('each flag is also a variable', () => {
    const { options } = serveCommand();
    expect(options.map(({ envVar }) => envVar)).toEqual(
      options.map(({ long }) => `GRIDROOM_${long.slice(2).toUpperCase().replaceAll('-', '_')}`),
    );
  });

  test('the table has every flag, and the defaults are as it says', () => {
    const options = serveCommand().options.filter(({ long }) => !long.startsWith('--limit'));
    const listed = readFileSync(join(ROOT, 'docs/server.md'), 'utf8').match(/(?<=^\| `)--(?!limit)[a-z-]+/gm);
    expect(listed).toEqual(options.map(({ long }) => long));
    const defaults = Object.fromEntries(options.map(({ long, defaultValue }) => [long, defaultValue]));
    expect(defaults).toMatchObject({
      '--host': '0.0.0.0',
      '--log-level': 'info',
      '--retention-days': undefined,
    });
  });

  test('links carry the public address', async () => {
    expect(await playLink({ publicUrl: 'https://grid.example/sim/' })).toMatch(
      /^https:\/\/grid.example\/sim\/play\?/,
    );
  });

  test.each([
    ['loopback', true],
    ['10.0.0.0/8, 127.0.0.0/8', true],
    ['1', true],
    ['10.0.0.0/8', false],
    [undefined, false],
  ])('with the trusted proxies %j, forwarded headers are believed: %s', async (trustProxy, isBelieved) => {
    expect((await playLink({ trustProxy })).startsWith('https://school.example/')).toBe(isBelieved);
  });

  test('a host may fork their room without the operator key', async () => {
    const { url } = await testServer({ operatorKey: 'sesame' });
    const made = await call(url, 'api/rooms', { key: 'sesame', body: { game: 'ocean' } });
    expect((await roomAt(url, made.body).post('forks')).status).toBe(201);
  });

  test("the host and the projector follow a change of the machine's address", async () => {
    let lan = ['http://wifi.test/'];
    const room = await testRoom(undefined, { lan: () => lan });
    const viewers = [await room.join('host'), await room.join('screen')];
    lan = ['http://hotspot.test/'];
    await until(() => viewers.every(({ access }) => access.addresses.lan[0] === lan[0]), 5000);
  });
});

describe('limits', () => {
  test("the host's commands are limited, and a refused scenario counts against its address", async () => {
    const room = await testRoom(undefined, {
      limits: { hostCommandsPerSecond: 1, roomBytesPerHour: 10_000 },
    });
    const answers = await Promise.all(times(9, () => room.post('commands', { command: STEP })));
    expect(answers.find(({ code }) => code).body.error.message).toContain('1 commands a second for the host');
    const bad = async () =>
      (await call(room.url, 'api/rooms', { body: { game: 'ocean', scenario: 'x'.repeat(4000) } })).code;
    expect(await bad()).toBe('bad-scenario');
    expect(await bad()).toBe('rate-limited');
  });

  test('a socket message of over eight times the limit ends its connection', async () => {
    const { socket, first } = (await testRoom()).socket('host');
    await first('ready');
    socket.emit('command', 'x'.repeat(8 * 16_384 + 1));
    expect((await once(socket, 'disconnect'))[0]).toMatch(/transport/);
  });
});

describe('watching it', () => {
  test('the metrics are those of the table, and are served under one spelling only', async () => {
    const { url } = await testServer();
    const served = (await call(url, 'metrics')).text.match(/(?<=^# TYPE gridroom_)\w+/gm);
    const table = /\| `gridroom_…`[^]*?\n\n/.exec(readFileSync(join(ROOT, 'docs/server.md'), 'utf8'))[0];
    const listed = table
      .split('\n')
      .slice(2)
      .flatMap((row) => row.split('|')[1]?.match(/(?<=`)\w+/g) ?? []);
    expect(new Set(listed)).toEqual(new Set(served));
    expect((await call(url, 'Metrics')).status).toBe(404);
  });

  test('a stall that begins just after a scrape is reported, once', async () => {
    const metrics = new Metrics();
    later(() => metrics.close());
    const lag = async () =>
      (await metrics.registry.getSingleMetric('gridroom_event_loop_lag_seconds').get()).values[0].value;
    await lag();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 700);
    const reported = await lag();
    expect(reported).toBeGreaterThanOrEqual(0.59);
    expect(await lag()).toBeLessThan(reported);
  });
});

describe('what is stored', () => {
  test('no address, refused command, host key or seat token; no cookie is set; no name is logged', async () => {
    const room = await testRoom(
      { game: 'ocean', mode: 'friends', title: 'Class-3B' },
      { trustProxy: 'loopback' },
    );
    const post = (path, key, body = {}) =>
      call(room.url, `api/rooms/${room.id}/${path}`, { key, body, headers: FORWARDED });
    const seated = await post('seats', room.keys.play);
    const { token } = seated.body;
    await post('commands', token, { id: 'was-accepted', command: { type: 'rename', name: 'João' } });
    await post('commands', token, { id: 'was-refused', command: { type: 'clear' } });
    const digest = createHash('sha256').update(token).digest('base64url');
    for (const text of ['was-accepted', 'João', digest])
      expect(filesHolding(room.server.data, text), text).not.toEqual([]);
    for (const text of ['was-refused', '203.0.113.9', '127.0.0.1', room.keys.host, token])
      expect(filesHolding(room.server.data, text), text).toEqual([]);
    expect(seated.headers.has('set-cookie')).toBe(false);
    expect(JSON.stringify(room.server.logged)).not.toMatch(/João|Class-3B/);
  });

  test('keys are 25 letters and digits, and there are 191 million codes', async () => {
    const { keys } = await testRoom();
    for (const key of Object.values<string>(keys)) expect(key).toMatch(/^[A-Za-z0-9]{25}$/);
    expect(Math.round(CODE_ALPHABET.length ** CODE_LENGTH / 1e6)).toBe(191);
  });

  test('a commit waits for the drive itself', async () => {
    const { file } = (await testServer()).store;
    expect(file.value('pragma synchronous')).toBe(2);
    expect(file.value('pragma fullfsync')).toBe(1);
  });

  test.skipIf(process.platform === 'win32')('a backup can be read only by its owner', async () => {
    const { server } = await testRoom();
    const backup = join(tempFolder(), 'copy.db');
    await backUp(server.data, backup);
    expect(statSync(backup).mode & 0o777).toBe(0o600);
  });
});

test('null stands for a field that is left out, as Python sends it', async () => {
  const { socket, first } = (await testRoom()).socket('host', { seq: null, run: null });
  await first('snapshot');
  const envelope = { id: null, board: null, deadline: null, command: STEP };
  expect(await socket.emitWithAck('command', envelope)).toEqual({ seq: 1 });
});

test('secrets that are written while those of a deleted room are erased are all kept', async () => {
  const server = await testServer();
  const [doomed, second, kept] = [
    await server.room({ game: 'ocean', title: 'Doomed' }),
    await server.room({ game: 'ocean', title: 'Also doomed' }),
    await server.room(),
  ];
  const list = (from, count) => ({ names: times(count, (index) => `Student ${from + index}`) });
  for (const from of [0, 500, 1000]) await kept.post('roster', list(from, 500));
  let isErased = false;
  const deleting = Promise.all([doomed.delete(), second.delete()]).then(() => (isErased = true));
  let added = 0;
  do {
    await kept.post('roster', list(1500 + added++, 1));
    await kept.send({ type: 'renew', link: 'play' });
  } while (!isErased && added < 100);
  await deleting;
  const [roster, { code }] = [(await kept.get('roster')).body, (await kept.join('host')).access];
  expect(roster.seats).toHaveLength(1500 + added);
  expect(filesHolding(server.data, 'oomed')).toEqual([]);

  await server.close();
  const { url, store } = await testServer({ data: server.data });
  expect((await kept.via(url).get('roster')).body).toEqual(roster);
  expect(await store.roomOfCode(code)).toBe(kept.id);
  const sameCode = store.db
    .insertInto('secrets')
    .values({ log: kept.id, name: 'card:twin', value: roster.seats[0].code });
  await expect(sameCode.execute()).rejects.toThrow('UNIQUE');
});

test('the write-ahead log is moved into the store beside the commits, which go on waiting for the drive', async () => {
  const room = await testRoom(undefined, { limits: { hostCommandsPerSecond: 10_000 } });
  const { store, data } = room.server;
  const host = await room.join('host');
  const [cell] = freeCells(host.state);
  for (const edit of times(1200, Number)) await host.send(place(cell, edit % 2 === 0));
  // SQLite itself would let it grow to over 3,600 pages.
  expect(statSync(join(data, 'gridroom.db-wal')).size / 4096).toBeLessThan(2500);
  expect(store.file.value('pragma synchronous')).toBe(2);
  expect((await store.snapshot(room.id, 1200)).seq).toBe(1024);
});
