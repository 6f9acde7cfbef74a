import { once } from 'node:events';
import { join } from 'node:path';
import { CLI, freePort, start } from '../support/processes.ts';
import { cleanUp, tempFolder } from '../support/scope.ts';
import { median, table } from './figures.ts';

/**
 * socket.io pings a viewer at this interval, counted from when it joined. Viewers who join evenly over one interval
 * give a round its true share of pings, where those who join together give it none or all. It also lets the
 * compiler do most of its work.
 */
const WARM_UP_MS = 25_000;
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

const brief = (_key, value) => (typeof value === 'number' ? Number(value.toPrecision(3)) : value);

function child(args: string[]) {
  const run = start(process.execPath, args, {
    stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
    cwd: import.meta.dirname,
  });
  const died = run.ended.then(({ stderr }) => new Error(`${args.join(' ')} ended:\n${stderr}`));
  async function ask(message: object) {
    run.child.send(message);
    const answer = await Promise.race([once(run.child, 'message'), died]);
    if (answer instanceof Error) throw answer;
    return answer[0];
  }
  return Object.assign(run, { ask });
}

/** Starts a server and its load, with rooms that have yet to get their spectators. */
async function launch(contender: string, work, nodeFlags: string[] = []) {
  const port = await freePort();
  const program = contender.startsWith('gridroom')
    ? [CLI, 'serve', '--host', '127.0.0.1', '--port', `${port}`, '--data', tempFolder()]
    : ['peers.js', contender, `${port}`];
  const server = child([...nodeFlags, '--expose-gc', '--import', './probe.js', ...program]);
  await server.printed(/running|listening/);
  const load = child([join(import.meta.dirname, 'load.js')]);
  const idle = await server.ask({ collect: true });
  await load.ask({ request: 'open', contender, url: `http://127.0.0.1:${port}/`, ...work });
  return { server, load, idle };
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
async function time(contender: string, work, seconds: number) {
  // V8 compacts a new process's heap once, when it first falls quiet. That is no cost of running.
  const { server, load } = await launch(contender, work, ['--no-memory-reducer']);
  // In short runs, so that a server that cannot keep up does not fall ever further behind.
  for (let share = 0, began = performance.now(); share < 1;) {
    share = Math.min(1, (performance.now() - began) / WARM_UP_MS);
    await load.ask({ request: 'fill', share });
    await load.ask({ request: 'run', seconds: 1 });
  }
  const before = await server.ask({});
  const { updates, bytes } = await load.ask({ request: 'run', seconds });
  const cpu = ((await server.ask({})).cpuMicros - before.cpuMicros) / updates;
  return { cpu, bytes, ...(await load.ask({ request: 'report' })) };
}

/** Runs one workload on each contender in turn, round after round. A ratio is the median of each round's ratio. */
export async function fanOut(name: string, { only, rounds: count, seconds, measures }) {
  const work = WORKLOADS[name];
  const entrants = (only ?? work.contenders).map((contender) => ({
    contender,
    rounds: Array.from({ length: count }, () => ({})),
  }));
  for (const [kind, measure] of Object.entries({ time, memory })) {
    if (!measures.includes(kind)) continue;
    for (let round = 0; round < count; round++) {
      for (const { contender, rounds } of entrants) {
        Object.assign(rounds[round], await measure(contender, work, seconds));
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
  for (const { contender, rounds } of entrants.slice(1)) {
    if (!['colyseus', 'floor'].includes(contender)) continue;
    rows.push([
      `**${entrants[0].contender} ÷ ${contender}**`,
      ...figures.map((figure) =>
        median(rounds.map((each, round) => entrants[0].rounds[round][figure] / each[figure])),
      ),
    ]);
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
