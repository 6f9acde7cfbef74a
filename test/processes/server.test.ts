import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, freeCells, makeRoom, metric, move, place, STEP } from '../support/api.ts';
import { extent } from '../support/extent.ts';
import { HEAVY_SCENARIOS } from '../support/heavy.ts';
import { hasNginx, nginxFrom } from '../support/nginx.ts';
import { CLI, freePort, gridroom, serverProcess, start } from '../support/processes.ts';
import { onPath } from '../support/programs.ts';
import { outcome, tempFolder, times, until } from '../support/scope.ts';

test('after kill -9 every link and seat works, nothing acknowledged is lost, and clients return by themselves', async () => {
  const server = await serverProcess();
  const [ocean, jewels] = [await server.room(), await server.room({ game: 'jewels' })];
  const players = await Promise.all(times(20, () => ocean.join('play')));
  const [driver, outcast] = [await jewels.join('play'), await jewels.join('play')];
  const cells = freeCells(players[0].state);
  await Promise.all(players.map((player, index) => player.send(place(cells[index]))));
  await driver.send(move('east'));
  const before = await Promise.all([ocean.state(), jewels.state()]);
  await jewels.send({ type: 'remove', seat: outcast.seat });
  await server.kill();

  await until(() => players.every(({ status }) => status === 'stale'));
  const returnedAt = [];
  players.forEach((player) => player.onStatus(() => returnedAt.push(Date.now())));
  await server.start();
  await until(() => [...players, driver].every(({ status }) => status === 'live'));
  expect(Math.max(...returnedAt) - Math.min(...returnedAt)).toBeGreaterThan(200);
  expect([await ocean.state(), (await jewels.state()).state]).toEqual([before[0], before[1].state]);
  expect(players[0].room.seats).toHaveLength(20);
  for (const role of ['host', 'play', 'screen', 'watch'])
    expect((await ocean.join(role)).state).toEqual(before[0].state);
  expect([
    await outcome(driver.send(move('east'))),
    await outcome(jewels.join('play', { token: outcast.token })),
  ]).toEqual(['accepted', 'removed']);
});

test('SIGTERM answers every command that was taken, and exits cleanly with JSON logs', async () => {
  const server = await serverProcess();
  const room = await server.room();
  const { socket, first } = room.socket('host');
  await first('ready');
  const seqs = [];
  for (const _ of times(300, Number))
    socket.emit('command', { command: STEP }, ({ seq }) => seq && seqs.push(seq));
  await until(() => seqs.length > 0);
  const { status, stderr } = await server.run.stop('SIGTERM');
  await until(() => !socket.connected);
  expect([
    status,
    stderr
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).msg),
  ]).toEqual([0, ['Room made', 'Shutting down']]);
  await server.start();
  expect(seqs).toEqual(times((await room.state()).seq, (index) => index + 1));
});

test('a backup of a live store restores, and replaces no file', async () => {
  const server = await serverProcess();
  const room = await server.room();
  const player = await room.join('play');
  await room.send({ type: 'play', epochsPerSecond: 30 });
  await until(() => player.state.epoch > 3);
  const { seq, state } = player;
  const backup = join(tempFolder(), "it's a backup.db");
  expect(await gridroom(['backup', backup, '--data', server.data])).toMatchObject({ status: 0 });
  expect(await gridroom(['backup', backup, '--data', server.data])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('exists already'),
  });
  expect((await gridroom(['backup', `${backup}2`, '--data', tempFolder()])).stderr).toContain(
    'There is no store',
  );

  const data = tempFolder();
  copyFileSync(backup, join(data, 'gridroom.db'));
  const restored = room.via((await serverProcess([], { data })).url);
  expect((await restored.state(`?at=${seq}`)).state).toEqual(state);
  expect((await restored.join('play', { token: player.token })).seat).toBe(player.seat);
});

test.skipIf(!onPath(['prlimit']))(
  'on a full disk commands are unavailable, viewers keep their picture, and it recovers by itself',
  async () => {
    const server = await serverProcess();
    const room = await server.room();
    const host = await room.join('host');
    await host.send({ type: 'play', epochsPerSecond: 5 });
    // No file of the server's may grow, which is what a full disk means to it.
    const limitFiles = (bytes) =>
      execFileSync('prlimit', [`--pid=${server.run.child.pid}`, `--fsize=${bytes}:`]);
    limitFiles(statSync(join(server.data, 'gridroom.db-wal')).size);
    await until(async () => (await outcome(host.send(STEP))) === 'unavailable');
    const { seq, state } = await room.state();
    expect([(await call(server.url, 'healthz')).status, await outcome(room.send(STEP))]).toEqual([
      503,
      'unavailable',
    ]);
    await until(() => host.seq === seq);
    expect([host.status, host.state]).toEqual(['live', state]);

    limitFiles('unlimited');
    await until(() => host.seq > seq);
    expect([(await call(server.url, 'healthz')).status, await outcome(host.send(STEP))]).toEqual([
      200,
      'accepted',
    ]);
    expect(server.run.stderr).toContain('The store is failing');
  },
);

test.skipIf(!onPath(['script']))(
  "a terminal is shown the owner's link, and closing it leaves every room in gridroom.db itself",
  async () => {
    const [data, port] = [tempFolder(), await freePort()];
    const serve = `exec ${process.execPath} ${CLI} serve --host 127.0.0.1 --port ${port} --data ${data}`;
    const terminal = start('script', ['-qc', serve, '/dev/null']);
    await terminal.printed(/Data: /);
    expect(terminal.stdout).toContain(
      `:${port}/owner#${readFileSync(join(data, 'owner-key'), 'utf8').trim()}`,
    );
    const room = await makeRoom(`http://127.0.0.1:${port}/`);
    await room.send(STEP);
    await terminal.stop('SIGKILL');
    await until(() => !statSync(join(data, 'gridroom.db-wal'), { throwIfNoEntry: false })?.size);

    const copy = tempFolder();
    copyFileSync(join(data, 'gridroom.db'), join(copy, 'gridroom.db'));
    const { url } = await serverProcess([], { data: copy });
    expect((await room.via(url).state()).state.epoch).toBe(1);
  },
);

test("the owner's key is in no output that is not a terminal, and a variable takes the place of its file", async () => {
  const server = await serverProcess();
  const key = readFileSync(join(server.data, 'owner-key'), 'utf8').trim();
  expect((await call(server.url, 'api/rooms', { key })).body).toEqual({ rooms: [] });
  const { stdout, stderr } = await server.run.stop('SIGTERM');
  expect(stdout + stderr).not.toContain(key);
  expect(stdout).toContain(join(server.data, 'owner-key'));

  const env = { GRIDROOM_OWNER_KEY: 'from-the-environment' };
  const [keyed, fresh] = [
    await serverProcess([], { data: server.data, env }),
    await serverProcess([], { env }),
  ];
  expect((await call(keyed.url, 'api/rooms', { key })).code).toBe('bad-key');
  expect((await call(keyed.url, 'api/rooms', { key: env.GRIDROOM_OWNER_KEY })).status).toBe(200);
  expect(existsSync(join(fresh.data, 'owner-key'))).toBe(false);
});

test('abandoned rooms leave timers and heap where they were', async () => {
  const rooms = extent({ usual: 200, long: 1000 });
  const snapshot = join(tempFolder(), 'heap.json');
  const probe = `data:text/javascript,import { writeHeapSnapshot } from 'node:v8';
    process.on('SIGUSR2', () => console.log('timers', process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length));
    process.on('SIGWINCH', () => console.log('wrote', writeHeapSnapshot(${JSON.stringify(snapshot)})));`;
  // Compiled code is on the heap too, and comes and goes by the megabyte.
  const interpreted = ['--no-opt', '--no-maglev', '--no-sparkplug', '--no-flush-bytecode'];
  const server = await serverProcess(['--limit-rooms-per-minute', '5000', '--limit-idle-seconds', '1'], {
    nodeFlags: [...interpreted, '--import', probe],
    // A worker thread that started or stopped between two measurements would count as well.
    isWarm: true,
  });
  async function ask(signal, answer) {
    server.run.stdout = '';
    server.run.child.kill(signal);
    return (await server.run.printed(answer))[1];
  }
  const timers = () => ask('SIGUSR2', /timers (\d+)\n/);
  /**
   * The bytes of the values that can be reached. `heapUsed` also counts pages that wait to be swept, and swings by 250 KB.
   * V8's own bytecode and tables grow with the busiest moment so far, whatever is left of it.
   */
  async function reachableBytes() {
    await ask('SIGWINCH', /wrote/);
    const { snapshot: about, nodes } = JSON.parse(readFileSync(snapshot, 'utf8'));
    const fields = about.meta.node_fields;
    const [size, [types]] = [fields.indexOf('self_size'), about.meta.node_types];
    const isValue = (node) => /^(object|closure|regexp|number|.*string)$/.test(types[nodes[node]]);
    return nodes.reduce(
      (sum, value, index) => (index % fields.length === size && isValue(index - size) ? sum + value : sum),
      0,
    );
  }
  const timersAtStart = await timers();
  async function abandon(count: number) {
    for (let made = 0; made < count; made += 20) {
      const visits = times(20, async () => {
        const host = await (await server.room()).join('host');
        await host.send({ type: 'play' });
        host.close();
      });
      await Promise.all(visits);
    }
    await until(async () => (await metric(server.url, 'rooms')) === 0);
    // A client that was slow to get in has dialled twice, and the spare connection outlasts its room by up to 30 s.
    await until(async () => (await timers()) === timersAtStart, 60_000);
    return reachableBytes();
  }
  // The first few hundred make the process load its code, which stays.
  const before = await abandon(300);
  const after = await abandon(rooms);
  // One room takes over 10 KB, and its id alone 32 bytes.
  expect((after - before) / rooms).toBeLessThan(30);
});

test('a busy port and a data folder in use each get a plain message', async () => {
  const server = await serverProcess();
  const serve = (port, data) =>
    gridroom(['serve', '--host', '127.0.0.1', '--data', data], { env: { PORT: `${port}` } });
  expect(await serve(server.port, tempFolder())).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Port \d+ is already in use.*\n$/),
  });
  expect(await serve(0, server.data)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Another Gridroom is using'),
  });
});

test('limits are flags and variables', async () => {
  const server = await serverProcess(['--limit-entries', '1', '--limit-ping-seconds', '7'], {
    env: { GRIDROOM_LIMIT_EPOCHS_PER_SECOND: '5' },
  });
  const room = await server.room();
  const tries = [];
  for (const command of [{ type: 'play', epochsPerSecond: 6 }, STEP, STEP])
    tries.push(await outcome(room.send(command)));
  expect(tries).toEqual(['bad-command', 'accepted', 'log-full']);
  expect((await call(server.url, 'socket.io/?EIO=4&transport=polling')).text).toContain('"pingTimeout":7000');
});

test.each([
  ['serve', '--host', '127.0.0.1', '--port', '0'],
  ['backup', 'copy.db'],
])('where SQLite has no binary, %s says so plainly, with a way forward', async (...args) => {
  // The binary of another platform is not installed, which is how an unsupported one looks too.
  const other = process.arch === 'x64' ? 'arm64' : 'x64';
  const pretend = `data:text/javascript,Object.defineProperty(process, 'arch', { value: '${other}' })`;
  const { status, stderr } = await start(process.execPath, [
    '--import',
    pretend,
    CLI,
    ...args,
    '--data',
    tempFolder(),
  ]).ended;
  expect(status).toBe(1);
  expect(stderr).toMatch(/^[^\n]*cannot be loaded on this platform.*--database-url\.\n$/);
});

test('a reserved port is not mistaken for a privileged one', async () => {
  const refuse = `data:text/javascript,import { Server } from 'node:net';
    Server.prototype.listen = function () { process.nextTick(() => this.emit('error', Object.assign(new Error(), { code: 'EACCES' }))); return this; }`;
  const args = ['serve', '--host', '127.0.0.1', '--port', '3000', '--data', tempFolder()];
  expect((await start(process.execPath, ['--import', refuse, CLI, ...args]).ended).stderr).toContain(
    'has reserved port 3000',
  );
});

test('the log level is heeded, and Ctrl-C stops the server cleanly', async () => {
  const server = await serverProcess(['--log-level', 'warn']);
  await server.room();
  expect(await server.run.stop('SIGINT')).toMatchObject({ status: 0, stderr: '' });
});

test.skipIf(!hasNginx).each([
  ['server.md', 'school/sim/'],
  ['cluster.md', ''],
])(
  'the nginx of %s hides the metrics in every spelling, and takes the largest scenario',
  async (doc, prefix) => {
    const { port } = await serverProcess(['--trust-proxy', 'loopback']);
    const front = (await nginxFrom(doc, { 3000: port, 3001: port, 3002: port, 3003: port })) + prefix;
    for (const path of ['metrics', 'Metrics', 'METRICS/', '%6detrics', '/metrics', 'metrics?x'])
      expect((await call(front, path)).status, path).toBe(404);
    const [scenario] = HEAVY_SCENARIOS['one animal and blank lines'];
    expect((await call(front, 'api/rooms', { body: { game: 'ocean', scenario } })).status).toBe(201);
  },
);
