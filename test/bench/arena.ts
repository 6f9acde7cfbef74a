// What an Arena at full pace costs its spectators, how soon players see each other, and the projector's frame rate.
import { setTimeout as sleep } from 'node:timers/promises';
import { computerMove } from '../../shared/activities/arena/computer.ts';
import { robotOf, STRIDE_MS } from '../../shared/games/arena/state.ts';
import { begin, makeRoom } from '../support/api.ts';
import { autopilot } from '../support/arena.ts';
import { LAPTOP, launch } from '../support/browser.ts';
import { cleanUp, cleanUpAll, later, outcome, times, until } from '../support/scope.ts';
import { framesASecond, median, percentile, table } from './figures.ts';
import { child, probedServer } from './processes.ts';

const [ROBOTS, SPECTATORS] = [30, 1000];

async function started(count: number) {
  const { server, url } = await probedServer('gridroom', { nodeFlags: ['--no-memory-reducer'] });
  const room = await makeRoom(url, { game: 'jewels' });
  const players = await Promise.all(times(count, () => room.join('play')));
  await until(() => players[0].presence.players === count);
  await room.send(begin('arena', { seed: 1, seconds: 600 }));
  await until(() => players.every(({ state }) => state.game === 'arena'));
  return { server, room, players };
}

/** Each player goes for jewels at full pace, and notes how long the others' commands take to reach it. */
function playAndTime(players) {
  const [sentAt, latencies] = [new Map<number, number>(), []];
  for (const [nth, player] of players.entries()) {
    const { id } = robotOf(player.state, player.seat);
    player.replica.applied.listen((delta) => {
      if (delta.type === 'arena-robot' && delta.robot !== id)
        latencies.push(performance.now() - sentAt.get(delta.robot));
    });
    let isPlaying = true;
    later(() => (isPlaying = false));
    void sleep((nth * STRIDE_MS) / players.length).then(async () => {
      while (isPlaying) {
        const robot = robotOf(player.state, player.seat);
        const command = computerMove(player.state, robot) ?? { type: 'use' };
        sentAt.set(id, performance.now());
        await Promise.all([outcome(player.send(command)), sleep(STRIDE_MS)]);
      }
    });
  }
  return latencies;
}

async function underLoad(seconds: number) {
  const { server, room, players } = await started(ROBOTS);
  const latencies = playAndTime(players);
  const spectators = child(['spectators.js']);
  await spectators.ask({ join: { url: room.url, room: room.id, key: room.keys.watch, count: SPECTATORS } });
  await sleep(3000);
  const figures = async () => [
    players[0].state.turn,
    (await spectators.ask({})).bytes,
    (await server.ask({})).cpuMicros,
  ];
  const before = await figures();
  latencies.length = 0;
  await sleep(seconds * 1000);
  const [commands, bytes, cpu] = (await figures()).map((figure, nth) => figure - before[nth]);
  const [p50, p99] = [0.5, 0.99].map((share) => percentile(latencies, share));
  await cleanUp();
  return [commands / seconds, bytes / commands / SPECTATORS, p50, p99, cpu / seconds / 1e4];
}

async function frames(rounds: number) {
  const { room, players } = await started(100);
  for (const player of players) later(autopilot(player));
  const page = await (await launch()).visit('about:blank', LAPTOP);
  const pairs = [];
  for (const _ of times(rounds, Number)) {
    await page.goto('about:blank');
    const empty = await framesASecond(page);
    await page.goto(room.links.screen);
    await page.locator('.top-five li').first().waitFor();
    await sleep(1000);
    const playing = await framesASecond(page);
    pairs.push([empty, playing, playing / empty]);
  }
  return pairs;
}

const medians = (rounds: number[][]) =>
  rounds[0].map((_, figure) => median(rounds.map((each) => each[figure])));

export async function arena({ rounds, seconds }) {
  const loads = [];
  for (const _ of times(rounds, Number)) loads.push(await underLoad(seconds));
  const headings = [
    'Commands a second',
    'Bytes a spectator and command',
    'p50 ms',
    'p99 ms',
    'Share of a core, %',
  ];
  table(`An Arena of ${ROBOTS} robots, with ${SPECTATORS} spectators`, headings, [medians(loads)]);
  table(
    'Frames a second',
    ['An empty page', 'The projector with 100 robots', 'Ratio'],
    [medians(await frames(rounds))],
  );
  await cleanUpAll();
}
