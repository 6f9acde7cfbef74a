// How long one room has to wait for another's heavy work.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SqliteFile } from '../../../server/store/sqlite-file.ts';
import { begin, call, FINISH, seatsOf, STEP } from '../../support/api.ts';
import { repeat, SOLUTIONS, submit, USE } from '../../support/code.ts';
import { padLog } from '../../support/disk.ts';
import { HEAVY_SCENARIOS, HOPELESS_MAP, largeOcean, LARGEST_RESCUE } from '../../support/heavy.ts';
import { serverProcess } from '../../support/processes.ts';
import { cleanUp, times, until } from '../../support/scope.ts';
import { apiRoutes, OWNER_KEY, walkCommands, walkRoutes } from '../../support/walk.ts';
import { median } from '../figures.ts';
import { bystanderOf, compare, SLOWEST, UNLIMITED_HOST, UNPACED } from './compare.ts';

/** How long another room's commands wait, at worst, while one room asks for as much work as it may. `MATCH=Code` picks rows. */
export async function heavyRequests() {
  const server = await serverProcess(['--limit-room-bytes-per-hour', `${2 ** 32}`, ...UNLIMITED_HOST], {
    nodeFlags: ['--max-old-space-size=256'],
  });
  const ocean = (animals) => server.room({ game: 'ocean', scenario: largeOcean(animals) });
  const rescue = (epochs) => ({ type: 'start-activity', activity: 'rescue', from: 'present', epochs });

  const create = (body) => {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    return async () => () => call(server.url, 'api/rooms', { body: text });
  };
  const commands =
    (makeRoom, ...list) =>
    async () => {
      const room = await makeRoom();
      return async () => {
        for (const command of list) await room.send(command);
      };
    };
  const atOnce = (makeRoom, count, command) => async () => {
    const room = await makeRoom();
    return () => Promise.all(times(count, (index) => room.post('commands', { command: command(index) })));
  };
  // Each makes what it needs, and gives the work to be timed.
  const requests = {
    ...Object.fromEntries(
      Object.entries(HEAVY_SCENARIOS).map(([name, [scenario]]) => [
        `4 MB: ${name}`,
        create({ game: 'ocean', scenario }),
      ]),
    ),
    'a class list of 500 names of 80 letters, beside 1,500': async () => {
      const room = await server.room();
      const list = (from) => ({
        names: times(500, (index) => `${from + index} ${room.id} `.padEnd(80, 'é ù')),
      });
      for (const from of [0, 500, 1000]) await room.post('roster', list(from));
      await room.join('host');
      return () => room.post('roster', list(1500));
    },
    'a scenario of 10,000 animals': create({ game: 'ocean', scenario: largeOcean(10_000) }),
    '20 × `play` on a hopeless map': atOnce(
      () => server.room({ game: 'jewels', scenario: HOPELESS_MAP }),
      20,
      () => ({ type: 'play' }),
    ),
    'the search for the largest Rescue': commands(() => server.room(), LARGEST_RESCUE),
    'Rescue: 500 players run 500 animals at once, are scored and leave': async () => {
      const room = await ocean(500);
      const players = [];
      for (const _ of times(10, Number))
        players.push(...(await Promise.all(times(50, () => room.join('play')))));
      return async () => {
        await room.send(rescue(10));
        await until(() => players.every(({ ownBoard }) => ownBoard));
        await Promise.all(
          players.map(({ ownBoard }) => ownBoard.send({ type: 'play', epochsPerSecond: 30 })),
        );
        await room.send(FINISH);
        for (const player of players) player.close();
        await sleep(1000);
      };
    },
    'Code: 500 programs at once, of over 2,000 steps on each map': async () => {
      const room = await server.room({ game: 'jewels' });
      // Bare sockets, since one process cannot keep the state of 500 clients through 500 changes in time.
      const players = (await seatsOf(room, 500)).map(({ token }) => room.socket(token));
      for (const player of players) await player.first('ready');
      await room.send(begin('code'));
      const command = submit('maze', [repeat(1000, USE), ...SOLUTIONS.maze]);
      return async () => {
        const answers = await Promise.all(
          players.map(({ socket }) => socket.emitWithAck('command', { command })),
        );
        for (const { error } of answers) if (error) throw new Error(error.message);
        for (const { socket } of players) socket.close();
      };
    },
    'Predict: 10,000 animals, 20 epochs': commands(
      () => ocean(10_000),
      { type: 'start-activity', activity: 'predict', epochs: 20 },
      FINISH,
    ),
    ...Object.fromEntries(
      [
        [20, 1000],
        [100, 100],
      ].map(([size, epochs]) => [
        `${epochs} epochs ahead in a living ocean of ${size}×${size}`,
        async () => {
          const room = await server.room({
            game: 'ocean',
            seed: 1,
            parameters: { size, orcas: size ** 2 / 25, seaLions: size ** 2 / 5 },
          });
          const host = await room.join('host');
          return async () => {
            await host.send({ type: 'run-ahead', epochs });
            await until(() => !host.room.ahead, 60_000);
          };
        },
      ]),
    ),
    '100 steps at once, of 10,000 animals': atOnce(
      () => ocean(10_000),
      100,
      () => STEP,
    ),
    '50 resets at once, of 10,000 animals': atOnce(
      () => ocean(10_000),
      50,
      () => ({ type: 'reset' }),
    ),
  };
  const bystander = await bystanderOf(server);
  const rows = [];
  for (const [name, prepare] of Object.entries(requests)) {
    if (!name.includes(process.env.MATCH ?? '')) continue;
    const slowest = async (side) => bystander(side ? await prepare() : () => sleep(200));
    rows.push(await compare(`${SLOWEST} ${name}`, 3, slowest));
  }
  await cleanUp();
  return rows;
}

/** The worst of the walk over every route and command, in rooms with as many seats as there may be. */
export async function walk() {
  const server = await serverProcess([...UNPACED, '--owner-key', OWNER_KEY, '--log-level', 'error']);
  const bystander = await bystanderOf(server);
  const plan = { url: server.url, seed: 1, students: 1990, share: Number(process.env.SHARE ?? 100) };
  const rows = [];
  for (const [kind, steps] of [
    ['route', walkRoutes(await apiRoutes(), plan)],
    ['command', walkCommands(plan)],
  ] as const) {
    const worst = new Map();
    let count = 0;
    for await (const { target, what, send } of steps) {
      const statuses = new Set();
      const measure = () => bystander(async () => statuses.add((await send()).status));
      let ms = await measure();
      // One slow reading may be the machine's. It stands unless the request can be repeated, and is then quicker.
      const readings = ms > 40 && [ms, await measure(), await measure()];
      if (readings && statuses.size === 1) ms = median(readings);
      if (ms > (worst.get(target)?.ms ?? 0)) worst.set(target, { target, what, ms });
      count++;
    }
    const atRest = median([
      await bystander(() => sleep(200)),
      await bystander(() => sleep(200)),
      await bystander(() => sleep(200)),
    ]);
    for (const { target, what, ms } of [...worst.values()]
      .sort((a, b) => b.ms - a.ms)
      .slice(0, Number(process.env.WORST ?? 2)))
      rows.push([
        `${SLOWEST} the worst of ${count} to a ${kind}: \`${target}\`, ${what}`,
        atRest,
        ms,
        ms / atRest,
      ]);
  }
  await cleanUp();
  return rows;
}

/** A room that has had a thousand boards, of which a hundred were played. */
export async function manyRuns() {
  const server = await serverProcess([
    ...UNLIMITED_HOST,
    '--limit-idle-seconds',
    '1',
    '--owner-key',
    OWNER_KEY,
  ]);
  const room = await server.room();
  for (const index of times(1000, Number)) {
    await room.put('board', { game: index % 2 ? 'ocean' : 'jewels' });
    if (index % 10 === 9) await room.send(STEP);
  }
  const bystander = await bystanderOf(server);
  const rows = [];
  for (const [name, work] of [
    ['`runs.csv` of 1,000 boards', () => room.get('runs.csv', room.keys.watch)],
    [
      '100 × `runs.csv` of those at once',
      () => Promise.all(times(100, () => room.get('runs.csv', room.keys.watch))),
    ],
    ['a backup', () => call(server.url, 'api/backup', { key: OWNER_KEY })],
  ] as const)
    rows.push(await compare(`${SLOWEST} ${name}`, 3, (side) => bystander(side ? work : () => sleep(200))));
  await cleanUp();
  return rows;
}

export async function deleting() {
  const server = await serverProcess(UNLIMITED_HOST);
  const rooms = await Promise.all(times(3, () => server.room()));
  await server.run.stop('SIGTERM');
  for (const { id } of rooms) await padLog(server.data, id, 1_000_000);
  await server.start();
  const bystander = await bystanderOf(server);
  const erase = async (room) => {
    const file = new SqliteFile(join(server.data, 'gridroom.db'));
    await room.delete();
    while (file.finds('select 1 from logs where id = ?', [room.id])) await sleep(500);
    await file.db.destroy();
  };
  const row = await compare(`${SLOWEST} the deletion of 1,000,000 entries`, 3, (side, round) =>
    bystander(() => (side ? erase(rooms[round]) : sleep(200))),
  );
  await cleanUp();
  return row;
}
