import { setTimeout as sleep } from 'node:timers/promises';
import { metric, STEP } from '../support/api.ts';
import { launch } from '../support/browser.ts';
import { serverProcess } from '../support/processes.ts';
import { cleanUp, times, until } from '../support/scope.ts';
import { median, table, timed } from './figures.ts';
import { movingOcean } from './ocean.js';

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

async function entries() {
  const server = await serverProcess([
    '--limit-host-commands-per-second',
    '1000000',
    '--limit-idle-seconds',
    '1',
  ]);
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
  const other = await (await server.room()).join('host');
  for (const path of ['history', 'history.csv']) {
    const slowest = async (side) => {
      let isBusy = true;
      const waits = [];
      void (side ? rooms[1].get(path) : sleep(200)).then(() => (isBusy = false));
      while (isBusy) waits.push(await timed(() => other.send(STEP)));
      return Math.max(...waits);
    };
    rows.push(
      await compare(
        `Another room's slowest command, ms: at rest, and during \`${path}\` of 100,000`,
        5,
        slowest,
      ),
    );
  }
  await cleanUp();
  return rows;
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

/** How costs grow with the size of an ocean and the length of a log. */
export async function growth() {
  table(
    'Growth',
    ['What', 'First', 'Second', 'Ratio'],
    [await animals(), ...(await entries()), ...(await frames())],
  );
}
