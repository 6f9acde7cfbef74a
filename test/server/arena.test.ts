import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { robotOf } from '../../shared/games/arena/state.ts';
import { beside } from '../../shared/games/jewels/state.ts';
import { unpackReplay } from '../../shared/protocol/replay.ts';
import { activityOf, begin, FINISH, STEP } from '../support/api.ts';
import { collect, freeMove, toAndFro } from '../support/arena.ts';
import { HOUR_MS, ownClock } from '../support/clock.ts';
import { outcome, times, until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

const USE = { type: 'use' } as const;

async function playing(count: number, body: object = { game: 'jewels', mode: 'class' }) {
  const room = await testRoom(body);
  const players = [];
  while (players.length < count) players.push(await room.join('play'));
  const host = await room.join('host');
  await until(() => host.presence.players === count);
  const home = host.state;
  await room.send(begin('arena', { seed: 1 }));
  await until(() => [host, ...players].every(({ state }) => state.game === 'arena'));
  return { room, host, players, home };
}

test('it starts in any room, lasts three minutes, and gives the room its board back', async () => {
  const { room, host, players, home } = await playing(1, { game: 'ocean', preset: 'tiny' });
  const { beganAt, endsAt } = activityOf(host);
  expect(endsAt - beganAt).toBe(180_000);
  expect((await room.state()).state).toMatchObject({
    game: 'arena',
    size: 12,
    robots: [players[0].seat, null, null, null].map((seat) => ({
      seat,
      energy: 20,
      bag: { count: 0, value: 0 },
    })),
  });
  for (const command of [
    STEP,
    { type: 'retry' },
    { type: 'undo' },
    { type: 'reset' },
    { type: 'rewind', to: 0 },
  ])
    expect(await outcome(room.send(command))).not.toBe('accepted');
  expect(await outcome(players[0].send({ type: 'retry' }))).not.toBe('accepted');
  await until(() => host.state.robots.every(({ seat, commands }) => (seat === null) === commands > 0));
  await room.send(FINISH);
  await until(() => activityOf(host).results);
  expect(host.state).toEqual(home);
});

test('a move is one small delta, and a robot takes a burst of two commands and then four a second', async () => {
  const { room, players } = await playing(4);
  const [ana, bob] = players;
  const watcher = room.socket('watch');
  await watcher.first('ready');
  const [robot, command] = [robotOf(ana.state, ana.seat), freeMove(ana.state, ana.seat)];
  await ana.send(command);
  expect(robotOf(ana.state, ana.seat)).toMatchObject({ ...beside(robot, command.direction), energy: 19 });
  const told = () =>
    watcher
      .all('delta')
      .flatMap(([, deltas]) => deltas)
      .filter((delta) => delta[0] !== '#');
  expect(await until(() => told()[0])).toMatch(/^0[wasd]19$/);

  const began = performance.now();
  const shuttle = toAndFro(bob.state, bob.seat);
  const outcomes = await Promise.all(times(12, (nth) => outcome(bob.send(shuttle[nth % 2]))));
  const allowed = 2 + Math.floor((performance.now() - began) / 250);
  expect(outcomes.slice(0, 2)).toEqual(['accepted', 'accepted']);
  expect(outcomes.filter((each) => each === 'accepted').length).toBeLessThanOrEqual(allowed);
  expect(outcomes).toContain('rate-limited');
  await sleep(260);
  expect(await outcome(bob.send(freeMove(bob.state, bob.seat)))).toBe('accepted');
});

test('a latecomer gets a robot, the computer makes way, and who leaves and comes back has their bag', async () => {
  const { room, host, players } = await playing(1);
  const [ana] = players;
  await collect(ana);
  const late = await room.join('play');
  await until(() => robotOf(host.state, late.seat));
  expect(host.state.robots.filter(({ seat }) => seat === null)).toHaveLength(2);
  ana.close();
  const { bag, energy } = await until(() => host.state.away.find(({ seat }) => seat === ana.seat));
  await room.join('play', { token: ana.token });
  expect(await until(() => robotOf(host.state, ana.seat))).toMatchObject({ bag, energy });
});

test('a freeze stops the robots and the time, and a restart loses nothing', async () => {
  const { room, host, players } = await playing(1);
  const [ana] = players;
  await collect(ana);
  await room.send({ type: 'freeze', frozen: true });
  const { state } = await room.state();
  expect(await outcome(ana.send(USE))).toBe('frozen');
  await sleep(1100);
  await room.server.close();
  await testServer({ data: room.server.data, port: room.server.port });
  expect((await room.state()).state).toEqual(state);
  await until(() => ana.status === 'live' && host.status === 'live' && host.presence.players === 1);
  await room.send({ type: 'freeze', frozen: false });
  expect((await until(() => ana.state.beat > state.beat && ana.state)).beat).toBeLessThanOrEqual(
    state.beat + 2,
  );
  expect(robotOf(ana.state, ana.seat)).toEqual(robotOf(state, ana.seat));
});

test('the score is the bag, the idle and the absent have no mark, the removed no rank, and the finale replays the round', async () => {
  const { room, host, players } = await playing(5);
  const [ana, bob, removed, unlucky, idle] = players;
  const absent = (await room.post('seats')).body;
  await Promise.all([ana, bob, removed].map(collect));
  await unlucky.send(freeMove(unlucky.state, unlucky.seat));
  await room.send({ type: 'remove', seat: removed.seat });
  await until(() => !robotOf(host.state, removed.seat));
  bob.close();
  await room.send(FINISH);
  const { closing } = await until(() => activityOf(host).results && activityOf(host));

  const { results } = (await room.get('results')).body;
  const resultOf = ({ seat }) => results.find((result) => result.seat === seat);
  for (const player of [ana, bob]) {
    const { value } = [...closing.robots, ...closing.away].find(({ seat }) => seat === player.seat).bag;
    expect(resultOf(player)).toMatchObject({
      score: value,

      tookPart: true,
    });
  }
  expect(resultOf(unlucky)).toMatchObject({ score: 0, mark: 0, rank: 3 });
  expect([idle, absent].map(resultOf)).toMatchObject(
    times(2, () => ({ score: null, mark: null, tookPart: false })),
  );
  expect(resultOf(removed).rank).toBeNull();
  expect((await room.get('activities')).body.activities).toMatchObject([{ counts: false }]);

  const { replay, seats } = (await room.get('finale', room.keys.watch)).body;
  expect(unpackReplay(replay, seats).end).toEqual(closing);
});

test('a round ends by itself, also when nobody has come, and cannot be forked meanwhile', async () => {
  const room = await testRoom({ game: 'jewels' });
  await room.send(begin('arena', { seconds: 5 }));
  expect((await room.post('forks', {})).body.error.message).toMatch(/arena/i);
  await until(async () => (await room.get('results')).body.finished);
  expect((await room.post('forks', {})).status).toBe(201);
});

test('a round without a timer ends when its room is full, and when it has been forgotten', async () => {
  const clock = ownClock();
  for (const limits of [{ entries: 10 }, {}]) {
    const room = await testRoom({ game: 'jewels' }, { limits });
    const screen = await room.join('screen');
    await room.send(begin('arena', { seconds: null }));
    await until(() => screen.state.beat > 0);
    if (!limits.entries) clock.shift(3 * HOUR_MS);
    await until(() => activityOf(screen).results);
  }
});

test('meanwhile, the runs that are downloaded are those of the room’s own board', async () => {
  const room = await testRoom({ game: 'ocean', preset: 'tiny' });
  await room.send(STEP);
  const { text } = await room.get('runs.csv');
  await room.send(begin('arena'));
  expect((await room.get('runs.csv')).text).toBe(text);
});
