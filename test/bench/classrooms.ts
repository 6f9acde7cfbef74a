// How many classrooms a server carries on one core before they feel it.
import { execFileSync } from 'node:child_process';
import { cleanUp, times } from '../support/scope.ts';
import { launch, WORKLOADS } from './fan-out.ts';
import { median, table } from './figures.ts';

const PROMPT_MS = 100;
const [FIRST, GROWTH] = [40, 1.2];
const JOINING_ROOMS_A_SECOND = 12;

const pin = ({ child }, core: number) => execFileSync('taskset', ['-acp', `${core}`, `${child.pid}`]);

/** Adds rooms until two sizes in a row are too slow, and gives the largest that was not. */
async function mostRooms(contender: string, seconds: number) {
  const work = { ...WORKLOADS.C, rooms: 0 };
  const { server, load, url } = await launch(contender, work, ['--no-memory-reducer']);
  pin(server, 0);
  pin(load, 1);
  let best = { rooms: 0, p99: NaN, share: NaN };
  for (let size = FIRST, misses = 0; misses < 2; size = Math.round(size * GROWTH)) {
    while (work.rooms < size) {
      work.rooms = Math.min(size, work.rooms + JOINING_ROOMS_A_SECOND);
      await load.ask({ request: 'open', contender: contender.split('@')[0], url, ...work });
      await load.ask({ request: 'fill', share: 1 });
      await load.ask({ request: 'run', seconds: 0.5 });
    }
    const [before, began] = [await server.ask({}), performance.now()];
    await load.ask({ request: 'run', seconds });
    const share = ((await server.ask({})).cpuMicros - before.cpuMicros) / 1000 / (performance.now() - began);
    const { p99 } = await load.ask({ request: 'report' });
    console.error(
      `${contender}, ${size} rooms: p99 ${Math.round(p99)} ms, ${Math.round(share * 100)}% of the core`,
    );
    misses = p99 < PROMPT_MS ? 0 : misses + 1;
    if (misses === 0) best = { rooms: size, p99, share };
  }
  await cleanUp();
  return best;
}

export async function classrooms({ only = ['gridroom-seated', 'colyseus'], rounds, seconds }) {
  const entrants = only.map((name) => ({ name, results: [] }));
  for (const _ of times(rounds, Number))
    for (const { name, results } of entrants) results.push(await mostRooms(name, seconds));
  const last = entrants.at(-1).results;
  const rows = entrants.map(({ name, results }) => [
    name,
    ...['rooms', 'p99', 'share'].map((figure) => median(results.map((each) => each[figure]))),
    median(results.map(({ rooms }, round) => rooms / last[round].rooms)),
  ]);
  table('Classrooms on one core', ['Server', 'Rooms', 'p99 ms', 'Share of the core', 'To the last'], rows);
}
