// What something costs when it is small, and when it is ten or a hundred times as large.
import { setTimeout as sleep } from 'node:timers/promises';
import { begin, FINISH, metric, STEP } from '../../support/api.ts';
import { launch } from '../../support/browser.ts';
import { serverProcess } from '../../support/processes.ts';
import { cleanUp, times, until } from '../../support/scope.ts';
import { framesASecond, timed } from '../figures.ts';
import { movingOcean } from '../ocean.js';
import { bystanderOf, compare, SLOWEST, UNLIMITED_HOST } from './compare.ts';

export async function animals() {
  const { ocean } = await import('../../../dist/shared/games/ocean/game.js');
  const boards = [500, 5000].map((count) => movingOcean(count, 100));
  const epochs = (side) =>
    times(200, () => (boards[side] = ocean.apply(boards[side], ocean.decide(boards[side], STEP, {}))));
  return compare(
    'An epoch, ms: 500 and 5,000 animals',
    9,
    async (side) => (await timed(() => epochs(side))) / 200,
  );
}

export async function livingAnimals() {
  const { ocean } = await import('../../../dist/shared/games/ocean/game.js');
  const { startGame } = await import('../../../dist/shared/games/registry.js');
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

export async function entries() {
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

export async function pastActivities() {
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

export async function frames() {
  const server = await serverProcess();
  const page = await (await launch()).visit('about:blank');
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
      return framesASecond(page);
    };
    rows.push(await compare(`Frames a second: an empty page, and ${name} at 10 epochs/s`, 5, rate));
  }
  await cleanUp();
  return rows;
}
