import { setTimeout as sleep } from 'node:timers/promises';
import { STEP } from '../support/api.ts';
import { postgres } from '../support/postgres.ts';
import { serverProcess } from '../support/processes.ts';
import { cleanUp, times } from '../support/scope.ts';
import { median, percentile, table } from './figures.ts';
import { movingOcean } from './ocean.js';

const FLAGS = ['--limit-host-commands-per-second', '100000'];
const BUSY_ROOMS = 30;

/** Rooms that are each hosted through one server and watched through the next. */
async function prepare(name: string, servers) {
  const rooms = [];
  for (const index of times(BUSY_ROOMS, Number)) {
    const room = await servers[index % servers.length].room({ game: 'ocean', scenario: movingOcean() });
    rooms.push({
      host: await room.join('host'),
      viewer: await room.via(servers[(index + 1) % servers.length].url).join('watch'),
    });
  }
  return { name, rooms, acknowledged: [], delivered: [], rates: [] };
}

async function round({ rooms, acknowledged, delivered, rates }) {
  const [{ host, viewer }] = rooms;
  for (const _ of times(30, Number)) {
    await sleep(30);
    const began = performance.now();
    const arrival = new Promise((resolve) => {
      const stop = viewer.subscribe(() => resolve([stop(), delivered.push(performance.now() - began)]));
    });
    await host.send(STEP);
    acknowledged.push(performance.now() - began);
    await arrival;
  }
  let writes = 0;
  const end = performance.now() + 1500;
  await Promise.all(
    rooms.map(async (room) => {
      for (; performance.now() < end; writes++) await room.host.send(STEP);
    }),
  );
  rates.push(writes / 1.5);
  await sleep(200);
}

/** One server on SQLite beside three on PostgreSQL. */
export async function nodes() {
  const { url } = await postgres();
  const entrants = [
    await prepare('One server, SQLite', [await serverProcess(FLAGS)]),
    await prepare(
      'Three servers, PostgreSQL',
      await Promise.all(times(3, () => serverProcess([...FLAGS, '--database-url', url]))),
    ),
  ];
  for (const _ of times(5, Number)) for (const entrant of entrants) await round(entrant);
  await cleanUp();
  table(
    'Several servers',
    ['Setup', 'Acknowledged p50 ms', 'p99', 'Delivered p50 ms', 'p99', 'Writes a second'],
    entrants.map(({ name, acknowledged, delivered, rates }) => [
      name,
      ...[acknowledged, delivered].flatMap((each) => [median(each), percentile(each, 0.99)]),
      median(rates),
    ]),
  );
}
