import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SqliteFile } from '../../server/store/sqlite-file.ts';
import { begin, call, FINISH, metric, seatsOf, STEP } from '../support/api.ts';
import { launch } from '../support/browser.ts';
import { repeat, SOLUTIONS, submit, USE } from '../support/code.ts';
import { padLog } from '../support/disk.ts';
import { HEAVY_SCENARIOS, HOPELESS_MAP, largeOcean, LARGEST_RESCUE } from '../support/heavy.ts';
import { serverProcess, start } from '../support/processes.ts';
import { cleanUp, times, until } from '../support/scope.ts';
import { apiRoutes, OWNER_KEY, PACE_LIMITS, walkCommands, walkRoutes } from '../support/walk.ts';
import { median, table, timed } from './figures.ts';
import { movingOcean } from './ocean.js';

/** The bystander sends as fast as it is answered. */
const UNLIMITED_HOST = [
  '--limit-host-commands-per-second',
  '1000000',
  '--limit-stored-bytes-per-day',
  `${2 ** 40}`,
];
const SLOWEST = "Another room's slowest command, ms: at rest, and during";

/** The medians of two measurements that take turns, and of their ratio. */
async function compare(
  label: string,
  rounds: number,
  measure: (side: 0 | 1, round: number) => Promise<number>,
) {
  const pairs = [];
  for (let round = 0; round < rounds; round++) pairs.push([await measure(0, round), await measure(1, round)]);
  return [
    label,
    median(pairs.map(([small]) => small)),
    median(pairs.map(([, large]) => large)),
    median(pairs.map(([small, large]) => large / small)),
  ];
}

/** A host in a room of its own, and a process of its own, who sends one command after another during some work. */
async function bystanderOf(server) {
  const { links } = await server.room();
  const { child, printed } = start(
    process.execPath,
    [join(import.meta.dirname, 'bystander.js'), links.host],
    {
      stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
    },
  );
  await printed(/ready/);
  return async (work: () => Promise<unknown>) => {
    child.send('start');
    await work();
    child.send('stop');
    return (await once(child, 'message'))[0];
  };
}

async function animals() {
  const { ocean } = await import('../../dist/shared/games/ocean/game.js');
  const boards = [500, 5000].map((count) => movingOcean(count, 100));
  const epochs = (side) =>
    times(200, () => (boards[side] = ocean.apply(boards[side], ocean.decide(boards[side], STEP, {}))));
  return compare(
    'An epoch, ms: 500 and 5,000 animals',
    9,
    async (side) => (await timed(() => epochs(side))) / 200,
  );
}

async function livingAnimals() {
  const { ocean } = await import('../../dist/shared/games/ocean/game.js');
  const { startGame } = await import('../../dist/shared/games/registry.js');
  // The numbers rise and fall, so every epoch is taken from the first board. Both are equally crowded.
  const boards = [
    [32, 1],
    [100, 10],
  ].map(([size, factor]) =>
    startGame('ocean', { seed: 1, parameters: { size, orcas: 80 * factor, seaLions: 400 * factor } }, 0),
  );
  const epochs = (side) =>
    times(200, () => ocean.apply(boards[side], ocean.decide(boards[side], STEP, {})).epoch);
  return compare(
    'A living epoch, ms: 480 and 4,800 animals',
    9,
    async (side) => (await timed(() => epochs(side))) / 200,
  );
}

async function entries() {
  const server = await serverProcess([...UNLIMITED_HOST, '--limit-idle-seconds', '1']);
  const rooms = [];
  // Both end equally far past a snapshot, which is all that either has to replay.
  for (const count of [39 * 256 + 100, 390 * 256 + 100]) {
    const room = await server.room({ game: 'ocean', scenario: movingOcean() });
    const host = await room.join('host');
    while (host.seq < count) await Promise.all(times(Math.min(256, count - host.seq), () => host.send(STEP)));
    host.close();
    rooms.push({ ...room, count });
  }
  const label = (what: string) => `${what}, ms: 10,000 and 100,000 entries`;
  const rows = [
    await compare(label('Opening a room'), 5, async (side) => {
      await until(async () => (await metric(server.url, 'rooms')) === 0);
      return timed(() => rooms[side].state());
    }),
    await compare(label('Joining it'), 21, (side) =>
      timed(async () => (await rooms[side].join('watch')).close()),
    ),
    await compare(label('Seeking in it'), 41, (side, round) =>
      timed(() => rooms[side].state(`?turn=${Math.floor((rooms[side].count * (round + 0.5)) / 41)}`)),
    ),
  ];
  const bystander = await bystanderOf(server);
  for (const path of ['history', 'history.csv']) {
    const slowest = (side) => bystander(() => (side ? rooms[1].get(path) : sleep(200)));
    rows.push(await compare(`${SLOWEST} \`${path}\` of 100,000`, 5, slowest));
  }
  await cleanUp();
  return rows;
}

async function pastActivities() {
  const server = await serverProcess([...UNLIMITED_HOST, '--limit-idle-seconds', '1']);
  const rooms = [];
  for (const count of [2, 200]) {
    const room = await server.room();
    await room.post('roster', { names: times(30, (index) => `Student ${index}`) });
    for (const _ of times(count, Number))
      for (const command of [begin('rescue', { from: 'present', obstacles: 1, epochs: 1 }), FINISH])
        await room.send(command);
    rooms.push(room);
  }
  const label = (what: string) => `${what}: 2 and 200 past activities of 30 students`;
  const rows = [
    await compare(label('Opening a room, ms'), 7, async (side) => {
      await until(async () => (await metric(server.url, 'rooms')) === 0);
      return timed(() => rooms[side].state());
    }),
    await compare(
      label('Its snapshot, bytes'),
      1,
      async (side) => JSON.stringify((await rooms[side].join('watch')).room).length,
    ),
  ];
  await cleanUp();
  return rows;
}

/** How long another room's commands wait, at worst, while one room asks for as much work as it may. */
async function heavyRequests() {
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
    const slowest = async (side) => bystander(side ? await prepare() : () => sleep(200));
    rows.push(await compare(`${SLOWEST} ${name}`, 3, slowest));
  }
  await cleanUp();
  return rows;
}

/** The worst of the walk over every route and command, in rooms with as many seats as there may be. */
async function walk() {
  const flags = PACE_LIMITS.flatMap((name) => [
    `--limit-${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`,
    `${2 ** 40}`,
  ]);
  const server = await serverProcess([...flags, '--owner-key', OWNER_KEY, '--log-level', 'error']);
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
async function manyRuns() {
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

async function deleting() {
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

async function frames() {
  const server = await serverProcess();
  const page = await (await launch()).visit('about:blank');
  const count = `new Promise((resolve) => {
    const began = performance.now();
    let frames = 0;
    const tick = () => (performance.now() - began < 1500 ? (frames++, requestAnimationFrame(tick)) : resolve(frames / 1.5));
    requestAnimationFrame(tick);
  })`;
  const rows = [];
  for (const [name, body] of [
    ['the default ocean', {}],
    ['3,000 animals on 100×100', { scenario: movingOcean(3000, 100) }],
  ] as const) {
    const room = await server.room({ game: 'ocean', ...body });
    await room.send({ type: 'play', epochsPerSecond: 10 });
    const rate = async (side) => {
      await page.goto(side ? room.links.watch : 'about:blank');
      if (side) await page.locator('gr-board.live').waitFor();
      await sleep(300);
      return page.evaluate<number>(count);
    };
    rows.push(await compare(`Frames a second: an empty page, and ${name} at 10 epochs/s`, 5, rate));
  }
  await cleanUp();
  return rows;
}

const PARTS = {
  animals,
  livingAnimals,
  entries,
  pastActivities,
  heavyRequests,
  walk,
  manyRuns,
  deleting,
  frames,
};

/** How costs grow with the size of an ocean and the length of a log. `GROWTH=entries,frames` measures only those parts. */
export async function growth() {
  const rows = [];
  for (const name of process.env.GROWTH?.split(',') ?? Object.keys(PARTS)) {
    const measured = await PARTS[name]();
    rows.push(...(Array.isArray(measured[0]) ? measured : [measured]));
  }
  table('Growth', ['What', 'First', 'Second', 'Ratio'], rows);
}
