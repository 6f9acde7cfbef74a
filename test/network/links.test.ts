import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Server } from 'socket.io';
import { expect, test } from 'vitest';
import { enter } from '../../client/sdk/enter.ts';
import { randomOcean } from '../../shared/games/ocean/presets.ts';
import { startGame } from '../../shared/games/registry.ts';
import { seededRandom } from '../../shared/random.ts';
import { newRoom } from '../../shared/room/state.ts';
import { metric, move, place, STEP } from '../support/api.ts';
import { freePort, start } from '../support/processes.ts';
import { faultyProxy } from '../support/proxy.ts';
import { later, outcome, ROOT, times, until } from '../support/scope.ts';
import { testRoom } from '../support/server.ts';

/** For the tests that need a silent link to be noticed, but promise nothing about how soon. */
const QUICK_BEAT = { limits: { heartbeatSeconds: 1 } };

async function behindProxy(role: string, body?: object, options?: object) {
  const room = await testRoom(body, options);
  const proxy = await faultyProxy(room.url);
  return { room, proxy, client: await room.via(proxy.url).join(role) };
}

test('a link that goes silent is stale within 5 seconds, and current within 3 of its return', async () => {
  const { room, proxy, client } = await behindProxy('watch');
  proxy.set('lose');
  await until(() => client.status === 'stale', 5000);
  const seq = await room.send(STEP);
  await until(() => proxy.happened.opened >= 4);
  proxy.set('none');
  await until(() => client.status === 'live' && client.seq === seq, 3000);
});

test('a quiet room is not mistaken for a silent link, and a busy one gets no heartbeat', async () => {
  const { room, proxy, client } = await behindProxy('watch');
  const listener = room.socket('watch');
  await until(() => listener.all('beat').length >= 3);
  expect([client.status, proxy.happened.opened]).toEqual(['live', 1]);

  await room.send({ type: 'play', epochsPerSecond: 5 });
  await listener.first('delta');
  const beats = listener.all('beat').length;
  await until(() => client.state.epoch > 15);
  expect(listener.all('beat')).toHaveLength(beats);
});

test('a client bears silence for as long as its own server says', async () => {
  const patient = await behindProxy('watch', undefined, { limits: { heartbeatSeconds: 60 } });
  const hasty = await behindProxy('watch', undefined, { limits: { heartbeatSeconds: 0.25 } });
  patient.proxy.set('lose');
  hasty.proxy.set('lose');
  await until(() => hasty.client.status === 'stale');
  expect(patient.client.status).toBe('live');
});

test('a device that slept is current within 2 seconds of waking, in one jump', async () => {
  const { room, proxy } = await behindProxy('host', undefined, QUICK_BEAT);
  const script = `const room = await (await import('gridroom/client')).connect(process.argv[1]);
    room.subscribe(() => console.log('epoch', room.state.epoch)); console.log('ready')`;
  const phone = start(
    process.execPath,
    ['--input-type=module', '-e', script, room.via(proxy.url).link('watch')],
    { cwd: ROOT },
  );
  await phone.printed(/ready/);
  phone.child.kill('SIGSTOP');
  proxy.set('lose');
  for (const _ of times(40, Number)) await room.send(STEP);
  // Any sleep longer than two heartbeats is the same to the client.
  await sleep(2500);
  proxy.set('none');
  phone.child.kill('SIGCONT');
  await until(() => phone.stdout.includes('epoch 40'), 2000);
  expect(phone.stdout).toBe('ready\nepoch 40\n');
});

test('20 keys pressed while offline are refused at once, and none arrives later', async () => {
  const { room, proxy, client } = await behindProxy('play', { game: 'jewels', rules: 'classic' }, QUICK_BEAT);
  proxy.set('lose');
  await until(() => client.status === 'stale');
  expect(await Promise.all(times(20, () => outcome(client.send(move('east')))))).toEqual(
    times(20, () => 'offline'),
  );
  proxy.set('none');
  await until(() => client.status === 'live');
  await client.send(move('south'));
  expect((await room.state()).state).toMatchObject({ turn: 1, robot: { row: 1, col: 0 } });
});

test('a command that was stuck in the network until after its timeout is not applied', async () => {
  const room = await testRoom();
  const proxy = await faultyProxy(room.url);
  // No answer can come while the link is held, so the time can be short on any machine.
  const client = await room.via(proxy.url).join('host', { resendForMs: 500 });
  proxy.set('hold');
  expect(await outcome(client.send(STEP))).toBe('timeout');
  // The client's idea of the server's time is a moment behind, so its deadline has passed there too.
  await sleep(5);
  proxy.set('none');
  await until(() => metric(room.url, 'commands_total{outcome="expired"}'));
  expect((await room.state()).seq).toBe(0);
});

test('a command whose answer is lost applies once', async () => {
  const { room, proxy, client } = await behindProxy('host');
  proxy.links.forEach((link) => link.set('lose-answers'));
  const answer = client.send(STEP);
  await until(() => proxy.happened.answersLost === 1);
  proxy.dropAll();
  expect(await answer).toEqual({ seq: 1 });
  expect([client.state.epoch, (await room.state()).state.epoch]).toEqual([1, 1]);
});

test('after ten reconnects one step is one epoch, on one connection', async () => {
  const { room, proxy, client } = await behindProxy('host');
  const statuses = [];
  client.onStatus(() => statuses.push(client.status));
  for (const drops of times(10, (index) => index + 1)) {
    proxy.dropAll();
    // A link that closes is noticed at once, not by its missing heartbeat.
    await until(() => statuses.length === drops * 2, 3000);
  }
  const epochs = [];
  client.subscribe(() => epochs.push(client.state.epoch));
  await client.send(STEP);
  await client.send(STEP);
  expect(epochs).toEqual([1, 2]);
  await until(async () => (await metric(room.url, 'connections{role="host"}')) === 1);
});

test.each(['refuse', 'swallow'] as const)(
  'long-polling takes over within 5 seconds from a proxy that will %s WebSockets',
  async (way) => {
    const room = await testRoom();
    const proxy = await faultyProxy(room.url);
    proxy.webSockets = way;
    const client = await Promise.race([room.via(proxy.url).join('host'), sleep(5000)]);
    expect(await client.send(STEP)).toEqual({ seq: 1 });
    expect(client.state).toEqual((await room.state()).state);
  },
);

test('a stock client that begins by polling gets every entry once and in order, through its upgrade', async () => {
  const room = await testRoom(undefined, { limits: { hostCommandsPerSecond: 100_000 } });
  const host = await room.join('host');
  const viewers = [['polling', 'websocket'], ['polling'], ['websocket']].map((transports) =>
    room.socket('host', { seq: 0 }, { transports }),
  );
  // Their own commands put answers in socket.io's queue, among the frames that are written past it.
  const chatter = viewers.map(async ({ socket, all }) => {
    for (const _ of times(100, Number)) {
      const { seq } = await socket.emitWithAck('command', { command: STEP });
      const [first, deltas] = all('delta').at(-1);
      expect(first + deltas.length - 1).toBeGreaterThanOrEqual(seq);
    }
  });
  for (const _ of times(100, Number)) await host.send(STEP);
  await Promise.all(chatter);
  for (const { all } of viewers) {
    const seqs = () => all('delta').flatMap(([first, deltas]) => deltas.map((_, index) => first + index));
    await until(() => seqs().includes(400));
    expect(seqs()).toEqual(times(400, (index) => index + 1));
  }
  expect(viewers.map(({ socket }) => socket.io.engine.transport.name)).toEqual([
    'websocket',
    'polling',
    'websocket',
  ]);
});

test('a viewer that stops reading is dropped, harms nobody, and comes back', async () => {
  const scenario = randomOcean(seededRandom(1), 100, 2900, { rows: 100, cols: 100 });
  const { room, proxy, client } = await behindProxy(
    'watch',
    { game: 'ocean', scenario },
    { limits: { backlogBytes: 500_000 } },
  );
  const host = await room.join('host');
  proxy.links.forEach((link) => link.set('unread'));
  const slow = room.via(proxy.url).socket('watch');
  await slow.first('ready');
  proxy.links.forEach((link) => link.set('unread'));
  // Each reset after a step carries the whole board, and the system's own buffers have to fill first.
  await until(async () => {
    for (const command of [STEP, { type: 'reset' }]) await host.send(command);
    return (await metric(room.url, 'slow_viewers_total')) > 0;
  }, 60_000);
  const { seq } = await host.send(STEP);
  proxy.set('none');
  await until(() => !slow.socket.connected && client.seq === seq);
  expect(client.state).toEqual(host.state);
});

test('a build of the library that is too old is told so, and protocol 1 is refused', async () => {
  const room = await testRoom();
  for (const [auth, message] of [
    [{ revision: 0 }, 'too old'],
    [{ protocol: 1 }, 'speaks protocol 2'],
  ] as const)
    expect(await room.socket('watch', auth).first('connect_error')).toEqual([
      { code: 'unsupported-protocol', message: expect.stringContaining(message) },
    ]);
});

test('an unknown protocol is named as such', async () => {
  const room = await testRoom();
  expect(await room.socket('watch', { protocol: 99 }).first('connect_error')).toMatchObject([
    { code: 'unsupported-protocol' },
  ]);
});

/** A server of a later version, as far as these tests need one. */
async function laterServer(setUp: (io: Server) => unknown) {
  const port = await freePort();
  const io = new Server(createServer().listen(port, '127.0.0.1'));
  later(() => io.close());
  setUp(io);
  return `http://127.0.0.1:${port}/watch?room=a#key`;
}

test('a client whose protocol is refused does not try again', async () => {
  let tries = 0;
  const data = { code: 'unsupported-protocol', message: 'Update.' };
  const link = await laterServer((io) =>
    io.use((_socket, next) => next(Object.assign(new Error(), { data }, ++tries))),
  );
  expect(await outcome(enter(link))).toBe('unsupported-protocol');
  // Longer than the longest pause between two tries.
  await sleep(2000);
  expect(tries).toBe(1);
});

test.each([
  ['a gap', [3, ['A']]],
  ['an unknown kind of entry', [2, [{ type: 'weather' }]]],
])(
  'a client ignores old entries and unknown fields, and asks for a snapshot after %s',
  async (_what, strange) => {
    const room = newRoom(startGame('ocean', { preset: 'tiny' }, 0));
    let socket;
    const link = await laterServer((io) =>
      io.on('connection', (connected) => {
        socket = connected;
        socket.emit('snapshot', 0, { ...room, weather: 'fine' });
        socket.emit('ready', { time: Date.now(), run: 'a', messageBytes: 100, beatMs: 2000 });
      }),
    );
    const client = await enter(link);
    later(() => client.close());
    const asked = new Promise((resolve) => socket.on('resync', resolve));
    for (const delta of [[1, [{ type: 'epoch', jumped: 'A', wind: 3 }]], [1, ['A']], strange])
      socket.emit('delta', ...delta);
    await asked;
    expect([client.seq, client.state.epoch, client.status]).toEqual([1, 1, 'stale']);
    socket.emit('snapshot', 7, room);
    await until(() => client.seq === 7 && client.status === 'live');
  },
);

test('a spectator whose link dies in silence, again and again, counts once', async () => {
  const { room, proxy, client } = await behindProxy('watch', undefined, QUICK_BEAT);
  for (const _ of times(2, Number)) {
    proxy.links.forEach((link) => link.set('lose'));
    const { opened } = proxy.happened;
    await until(() => proxy.happened.opened > opened && client.status === 'live');
  }
  expect(await metric(room.url, 'connections{role="watch"}')).toBe(1);
});

test('a command is not called refused while an earlier sending of it may still arrive', async () => {
  const { room, proxy, client } = await behindProxy('play', undefined, QUICK_BEAT);
  proxy.links.forEach((link) => link.set('hold'));
  const answer = outcome(client.send(place({ row: 19, col: 0 })));
  await room.send({ type: 'freeze', frozen: true });
  expect(await answer).toBe('timeout');
});
