import { once } from 'node:events';
import { join } from 'node:path';
import { CLI, freePort, start } from '../support/processes.ts';
import { cleanUp, tempFolder } from '../support/scope.ts';
import { median, table } from './figures.ts';

/** Long enough for the compiler to have finished with what runs only once a command. */
const WARM_UP_SECONDS = 20;
/** A ping that is under way when a server is suspended would otherwise time out, and its viewer be dropped. */
const PATIENT = ['--limit-ping-seconds', '3600'];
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

/** Starts a server and its load, and connects them. */
async function launch(contender: string, work) {
  const port = await freePort();
  const program = contender.startsWith('gridroom')
    ? [CLI, 'serve', '--host', '127.0.0.1', '--port', `${port}`, '--data', tempFolder(), ...PATIENT]
    : ['peers.js', contender, `${port}`];
  const server = child(['--expose-gc', '--import', './probe.js', ...program]);
  await server.printed(/running|listening/);
  const load = child([join(import.meta.dirname, 'load.js')]);
  const idle = await server.ask({ collect: true });
  await load.ask({ request: 'connect', contender, url: `http://127.0.0.1:${port}/`, ...work });
  return { server, load, idle };
}

/** What a connection adds to a fresh server's resident set. */
async function kilobytesOf(contender: string, work) {
  const { server, load, idle } = await launch(contender, work);
  await load.ask({ request: 'run', seconds: 1 });
  const { resident } = await server.ask({ collect: true });
  await cleanUp();
  return (resident - idle.resident) / 1024 / (work.rooms * (work.viewers + work.players));
}

/** Warms a server up, and gives the way to time a round. Between rounds, it and its load are suspended. */
async function prepare(contender: string, work, seconds: number) {
  const { server, load } = await launch(contender, work);
  const signal = (name: NodeJS.Signals) => [server, load].forEach((run) => run.child.kill(name));
  // In short runs, so that a server that cannot keep up does not fall ever further behind.
  for (let second = 0; second < WARM_UP_SECONDS; second++) await load.ask({ request: 'run', seconds: 1 });
  signal('SIGSTOP');

  return async () => {
    signal('SIGCONT');
    await load.ask({ request: 'run', seconds: 1 });
    const before = await server.ask({});
    const { updates, bytes } = await load.ask({ request: 'run', seconds });
    const cpu = ((await server.ask({})).cpuMicros - before.cpuMicros) / updates;
    const result = { cpu, bytes, ...(await load.ask({ request: 'report' })) };
    signal('SIGSTOP');
    return result;
  };
}

/** Runs one workload on each contender in turn, round after round. A ratio is the median of each round's ratio. */
export async function fanOut(name: string, { only, rounds: count, seconds, measures }) {
  const work = WORKLOADS[name];
  const entrants = (only ?? work.contenders).map((contender) => ({
    contender,
    rounds: Array.from({ length: count }, () => ({})),
  }));
  async function takeTurns(measure) {
    for (let round = 0; round < count; round++)
      for (const entrant of entrants) Object.assign(entrant.rounds[round], await measure(entrant));
    await cleanUp();
  }
  if (measures.includes('time')) {
    for (const entrant of entrants) entrant.time = await prepare(entrant.contender, work, seconds);
    await takeTurns((entrant) => entrant.time());
  }
  if (measures.includes('memory'))
    await takeTurns(async ({ contender }) => ({ kilobytes: await kilobytesOf(contender, work) }));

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
