import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cleanUp } from '../support/scope.ts';
import { median, table } from './figures.ts';
import { child, probedServer } from './processes.ts';

/**
 * socket.io pings a viewer at this interval, counted from when it joined. Viewers who join evenly over one interval
 * give a round its true share of pings, where those who join together give it none or all. It also lets the
 * compiler do most of its work.
 */
export const WARM_UP_SECONDS = 25;
const MAIN = ['gridroom', 'colyseus'];

export const WORKLOADS = {
  A: {
    title: 'One room, 10 epochs/s, 1,000 spectators',
    rooms: 1,
    players: 0,
    viewers: 1000,
    rate: 10,
    contenders: [...MAIN, 'colyseus-at-once', 'socket.io', 'floor'],
  },
  B: {
    title: '30 players making 150 edits/s, 1,000 spectators',
    rooms: 1,
    players: 30,
    viewers: 1000,
    rate: 150,
    contenders: [...MAIN, 'colyseus-at-once'],
  },
  C: {
    title: '100 rooms of 30, 2 epochs/s each',
    rooms: 100,
    players: 0,
    viewers: 30,
    rate: 2,
    contenders: [...MAIN, 'gridroom-seated', 'socket.io', 'floor'],
  },
  D: {
    title: 'One room, 2 epochs/s, 10,000 spectators',
    rooms: 1,
    players: 0,
    viewers: 10_000,
    rate: 2,
    contenders: [...MAIN, 'socket.io', 'floor'],
  },
};

/** A server that uses less CPU than this in a fifth of a second is at rest. */
const RESTING_MICROS = 5000;

const brief = (_key, value) => (typeof value === 'number' ? Number(value.toPrecision(3)) : value);

/** Waits until a server has stopped working. One that listens may still be loading its worker threads. */
async function atRest(server) {
  for (let used = Infinity; used > RESTING_MICROS;) {
    const before = await server.ask({});
    await sleep(200);
    used = (await server.ask({})).cpuMicros - before.cpuMicros;
  }
}

/** Starts a server and its load, with rooms that have yet to get their spectators. */
export async function launch(contender: string, work, nodeFlags: string[] = []) {
  const { server, url } = await probedServer(contender, { nodeFlags });
  const load = child([join(import.meta.dirname, 'load.js')]);
  await atRest(server);
  const idle = await server.ask({ collect: true });
  await load.ask({ request: 'open', contender: contender.split('@')[0], url, ...work });
  return { server, load, idle, url };
}

/** What a connection adds to a fresh server's resident set. */
async function memory(contender: string, work) {
  const { server, load, idle } = await launch(contender, work);
  await load.ask({ request: 'fill', share: 1 });
  await load.ask({ request: 'run', seconds: 1 });
  const { resident } = await server.ask({ collect: true });
  return { kilobytes: (resident - idle.resident) / 1024 / (work.rooms * (work.viewers + work.players)) };
}

/** Warms a fresh server up while its rooms fill, and then times it. */
async function time(contender: string, work, { seconds, warmUp }) {
  // V8 compacts a new process's heap once, when it first falls quiet. That is no cost of running.
  const { server, load } = await launch(contender, work, ['--no-memory-reducer']);
  // In short runs, so that a server that cannot keep up does not fall ever further behind.
  for (let share = 0, began = performance.now(); share < 1;) {
    share = Math.min(1, (performance.now() - began) / 1000 / warmUp);
    await load.ask({ request: 'fill', share });
    await load.ask({ request: 'run', seconds: 1 });
  }
  const before = await server.ask({});
  const { updates, bytes } = await load.ask({ request: 'run', seconds });
  const cpu = ((await server.ask({})).cpuMicros - before.cpuMicros) / updates;
  return { cpu, bytes, ...(await load.ask({ request: 'report' })) };
}

/** Runs one workload on each contender in turn, round after round. A ratio is the median of each round's ratio. */
export async function fanOut(name: string, { only, skip, rounds: count, measures, ...lengths }) {
  const work = WORKLOADS[name];
  const entrants = (only ?? work.contenders.filter((each) => !skip.includes(each))).map((contender) => ({
    contender,
    rounds: Array.from({ length: count }, () => ({})),
  }));
  for (const [kind, measure] of Object.entries({ time, memory })) {
    if (!measures.includes(kind)) continue;
    for (let round = 0; round < count; round++) {
      for (const { contender, rounds } of entrants) {
        Object.assign(rounds[round], await measure(contender, work, lengths));
        await cleanUp();
        console.error(`${name}, round ${round + 1}, ${contender}:`, JSON.stringify(rounds[round], brief));
      }
    }
  }

  const figures = ['cpu', 'bytes', 'p50', 'p99', ...(work.players > 0 ? ['playersP99'] : []), 'kilobytes'];
  const rows = entrants.map(({ contender, rounds }) => [
    contender,
    ...figures.map((figure) => median(rounds.map((each) => each[figure]))),
  ]);
  for (const ours of entrants.filter(({ contender }) => contender.startsWith('gridroom'))) {
    const isYardstick = ({ contender }) =>
      ['colyseus', ours.contender.includes('@') ? 'gridroom' : 'floor'].includes(contender);
    for (const { contender, rounds } of entrants.filter(isYardstick)) {
      rows.push([
        `**${ours.contender} ÷ ${contender}**`,
        ...figures.map((figure) =>
          median(rounds.map((each, round) => ours.rounds[round][figure] / each[figure])),
        ),
      ]);
    }
  }
  const headings = {
    cpu: 'CPU µs',
    bytes: 'Bytes',
    p50: 'p50 ms',
    p99: 'p99 ms',
    playersP99: "Players' p99 ms",
    kilobytes: 'KB a connection',
  };
  table(`${name}. ${work.title}`, ['Server', ...figures.map((figure) => headings[figure])], rows);
}
