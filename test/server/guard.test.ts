import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { population } from '../../shared/games/ocean/state.ts';
import { activityOf, begin, FINISH, freeCells, move, place, STEP } from '../support/api.ts';
import { outcome, times, until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

const SLOW = begin('guard', { seed: 1, epochsPerSecond: 0.1 });

async function withPlayers(count: number) {
  const room = await testRoom({ game: 'ocean', preset: 'tiny' });
  return { room, players: await Promise.all(times(count, () => room.join('play'))) };
}

test("a round runs by itself on an ocean of its own, marks nobody who only watches, and gives the room's board back", async () => {
  const { room, players } = await withPlayers(10);
  const absent = (await room.post('seats', {}, room.keys.play)).body;
  await room.send(STEP);
  const home = (await room.state()).state;
  await room.send(begin('guard', { seed: 1, epochs: 8, epochsPerSecond: 30 }));
  const [ana] = players;
  const { closing, keepers, opening } = await until(() => activityOf(ana)?.results && activityOf(ana));
  expect([population(opening, 'sea-lion'), population(opening, 'orca'), closing.epoch]).toEqual([30, 8, 8]);
  expect(new Set(Object.values<any>(keepers).flatMap(({ herd }) => herd)).size).toBe(30);
  expect(ana.state).toEqual(home);

  const { goal, results } = (await room.get('results')).body;
  const alive = population(closing, 'sea-lion');
  expect(goal).toEqual({ start: 30, target: activityOf(ana).target, alive, met: alive >= goal.target });
  expect(results).toMatchObject(times(11, () => ({ score: null, mark: null, tookPart: false })));
  expect(results.at(-1).seat).toBe(absent.seat);
  expect((await room.get('results.csv')).text).toMatch(
    /^seat,name,rank,score,saves,took_part,attempts,mark,late\n/,
  );
  await room.send({ type: 'reset' });
  expect((await room.state()).state).toMatchObject({ rows: 6, epoch: 0 });
});

test('a player has one iceberg, which only they can take back, and nobody steps', async () => {
  const {
    room,
    players: [ana, bob],
  } = await withPlayers(2);
  await ana.send({ type: 'obstacle', row: 0, col: 0, present: true });
  await room.send(SLOW);
  const [first, second] = freeCells((await room.state()).state);
  const outcomes = [];
  for (const [player, command] of [
    [ana, place(first)],
    [ana, place(second)],
    [bob, place(first)],
    [bob, place(first, false)],
    [ana, place(first, false)],
    [ana, place(second)],
    [bob, place(first)],
  ])
    outcomes.push(await outcome(player.send(command)));
  expect(outcomes).toEqual([
    'accepted',
    'no-obstacles-left',
    'accepted',
    'occupied',
    'accepted',
    'accepted',
    'accepted',
  ]);
  expect(await outcome(room.send(STEP))).toBe('activity-running');
  await room.send({ type: 'cancel-activity' });
  expect((await room.state()).state).toMatchObject({
    rows: 6,
    obstacles: [{ row: 0, col: 0, by: ana.seat }],
  });
});

test('an iceberg lasts two epochs, and the next is ready after four', async () => {
  const {
    room,
    players: [ana],
  } = await withPlayers(1);
  const standing = new Set();
  ana.replica.applied.listen(() => ana.state.obstacles.length > 0 && standing.add(ana.state.epoch));
  await room.send(begin('guard', { seed: 1, epochs: 200, epochsPerSecond: 5 }));
  await until(async () => (await outcome(ana.send(place(freeCells(ana.state).at(-1))))) === 'accepted');
  const { readyAt } = activityOf(ana).keepers[ana.seat];
  await until(() => ana.state.epoch >= readyAt);
  expect([...standing]).toEqual([readyAt - 4, readyAt - 3]);
});

test('it stops while frozen, and gives a latecomer three sea lions', async () => {
  const {
    room,
    players: [ana],
  } = await withPlayers(1);
  await room.send(begin('guard', { seed: 1, epochs: 200, epochsPerSecond: 10 }));
  await until(() => ana.state.epoch > 0 && activityOf(ana));
  await room.send({ type: 'freeze', frozen: true });
  const frozen = (await room.state()).state;
  const late = await room.join('play');
  await sleep(500);
  expect((await room.state()).state).toEqual(frozen);
  expect(await outcome(ana.send(place(freeCells(frozen)[0])))).toBe('frozen');
  await room.send({ type: 'freeze', frozen: false });
  const { herd } = await until(() => activityOf(late).keepers[late.seat]);
  expect(new Set([...herd, ...activityOf(late).keepers[ana.seat].herd]).size).toBe(6);
});

test('it goes on after a restart, and the board still comes back', async () => {
  const {
    room,
    players: [ana],
  } = await withPlayers(1);
  await room.send(SLOW);
  await room.server.close();
  await testServer({ data: room.server.data, port: room.server.port });
  expect((await room.get('results')).body).toMatchObject({ finished: false, goal: { start: 24, alive: 24 } });
  await room.send(FINISH);
  await until(() => ana.state.rows === 6);
});

test("a finished Race gives everyone's best route, and a running one nobody's", async () => {
  const room = await testRoom({ game: 'jewels', rules: 'classic', scenario: 'Size 4\nRed (0, 3)' });
  const [ana] = [await room.join('play'), await room.join('play')];
  await room.send(begin('race', { from: 'present' }));
  const own = await until(() => ana.ownBoard);
  for (const command of [
    move('east'),
    move('south'),
    { type: 'undo' },
    move('east'),
    { type: 'use' },
    { type: 'reset' },
    move('south'),
  ])
    await own.send(command);
  expect((await room.get('attempts')).code).toBe('no-activity');
  await room.send(FINISH);
  expect((await room.get('attempts', room.keys.watch)).body.attempts).toMatchObject([
    { seat: ana.seat, route: 'ddg' },
  ]);
});

test("a tap that arrives after the end is refused, and does not land on the room's own board", async () => {
  const { room, players } = await withPlayers(1);
  const [ana] = players;
  const home = ana.state;
  await room.send(SLOW);
  const { id } = await until(() => activityOf(ana));
  const onGuard = freeCells(ana.state);
  const spot = freeCells(home).find((cell) =>
    onGuard.some(({ row, col }) => row === cell.row && col === cell.col),
  );
  const early = { id: 'early', board: id, command: place(onGuard.at(-1)) };
  const { seq } = (await room.post('commands', early, ana.token)).body;

  // Her page has not yet heard of the end.
  const running = ana.room;
  await room.send(FINISH);
  ana.replica.replace(ana.seq, running);
  expect(await outcome(ana.send(place(spot)))).toBe('no-activity');
  expect((await room.state()).state).toEqual(home);

  await room.send(SLOW);
  expect((await room.post('commands', { board: id, command: place(spot) }, ana.token)).code).toBe(
    'no-activity',
  );
  expect((await room.post('commands', early, ana.token)).body).toEqual({ seq });
});
