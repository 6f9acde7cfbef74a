import { setTimeout as sleep } from 'node:timers/promises';
import { begin, freeCells, makeRoom, place, seatsOf } from '../support/api.ts';
import { cleanUp, times, until } from '../support/scope.ts';
import { median, table } from './figures.ts';
import { probedServer } from './processes.ts';

const RUNNING = 30;
const CHANGES = 20;
const ROUNDS = 3;

/** A stock client that has been greeted, and the bytes that it has read, with the WebSocket's own. */
async function viewer(room, key: string) {
  const client = room.socket(key);
  await client.first('ready');
  return { ...client, bytes: () => client.socket.io.engine.transport.ws._socket.bytesRead };
}

/** Bytes a second to a spectator and to a player, from the start of the runs to the last score. */
async function running(url: string, count: number, seed: number) {
  const room = await makeRoom(url);
  const seats = (await seatsOf(room, count)).slice(0, RUNNING);
  const players = await Promise.all(seats.map(({ token }) => room.join('play', { token })));
  const screen = await room.join('screen');
  await room.send(begin('rescue', { seed }));
  await until(() => screen.wall?.tiles.length === count && players.every(({ ownBoard }) => ownBoard));
  for (const [index, { ownBoard }] of players.entries())
    for (const cell of freeCells(ownBoard.state).splice(index * 11, 3)) await ownBoard.send(place(cell));
  const viewers = await Promise.all(['watch', seats[0].token].map((key) => viewer(room, key)));
  await sleep(2500);

  const [began, before] = [performance.now(), viewers.map(({ bytes }) => bytes())];
  await Promise.all(players.map(({ ownBoard }) => ownBoard.send({ type: 'play' })));
  await until(() => screen.wall.tiles.filter(({ score }) => score !== null).length === RUNNING);
  const seconds = (performance.now() - began) / 1000;
  await sleep(100);
  return viewers.map(({ bytes }, index) => (bytes() - before[index]) / seconds);
}

/** The bytes for each viewer and the server's CPU, for one rename and for one guess, among players who all have names. */
async function changing(count: number) {
  const { server, url } = await probedServer('gridroom');
  const room = await makeRoom(url, { game: 'ocean', mode: 'friends' });
  const seats = await seatsOf(room, count);
  for (const [index, { token }] of seats.entries())
    await room.send({ type: 'rename', name: `Student ${index}` }, token);
  await room.send(begin('predict', { seconds: null }));
  const viewers = await Promise.all(seats.map(({ token }) => viewer(room, token)));
  const bytesRead = () => viewers.reduce((sum, { bytes }) => sum + bytes(), 0);
  await sleep(1000);

  async function cost(command: (index: number) => object) {
    const [before, { cpuMicros }] = [bytesRead(), await server.ask({})];
    for (const [index, { socket }] of viewers.slice(0, CHANGES).entries()) {
      for (const { events } of viewers) events.length = 0;
      const { error } = await socket.emitWithAck('command', { command: command(index) });
      if (error) throw new Error(error.message);
      await until(() => viewers.every(({ all }) => all('delta').length + all('wall-changes').length > 0));
    }
    const cpu = ((await server.ask({})).cpuMicros - cpuMicros) / 1000;
    return [(bytesRead() - before) / count / CHANGES, cpu / CHANGES];
  }
  const figures = [
    ...(await cost((index) => ({ type: 'rename', name: `Renamed ${index}` }))),
    ...(await cost(() => ({ type: 'guess', guess: 'eaten' }))),
  ];
  await cleanUp();
  return figures;
}

async function medians(measure: (round: number) => Promise<number[]>) {
  const rounds = [];
  for (const round of times(ROUNDS, Number)) rounds.push(await measure(round));
  return rounds[0].map((_, figure) => median(rounds.map((each) => each[figure])));
}

/** What the doings of a class cost its viewers. */
export async function crowd() {
  const walls = [];
  for (const count of [30, 500]) {
    const { url } = await probedServer('gridroom');
    walls.push([count, ...(await medians((round) => running(url, count, round + 1)))]);
    await cleanUp();
  }
  table(`Bytes a second, while ${RUNNING} boards run`, ['Seats', 'Spectator', 'Player'], walls);
  const changes = [];
  for (const count of [50, 500]) changes.push([count, ...(await changing(count))]);
  table(
    'One rename, and one guess',
    ['Players', 'Rename, bytes a viewer', 'CPU ms', 'Guess, bytes a viewer', 'CPU ms'],
    changes,
  );
}
