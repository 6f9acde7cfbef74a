import { describe, expect, test } from 'vitest';
import releasedRooms from '../fixtures/release-1/rooms.json' with { type: 'json' };
import { activityOf, begin, call, FINISH, place, roomAt, STEP } from '../support/api.ts';
import { releasedData } from '../support/releases.ts';
import { outcome, times, until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

const RESCUE = begin('rescue', { from: 'present', obstacles: 1, epochs: 1 });

async function withClass() {
  const room = await testRoom({ game: 'ocean', preset: 'tiny' });
  const { seats } = (await room.post('roster', { names: ['Ana', '=Bruno', 'Carla'] })).body;
  const enterBy = async ({ code }) =>
    room.join('play', (await call(room.url, 'api/join', { body: { code } })).body);
  return { room, players: await Promise.all(seats.map(enterBy)) };
}

test('earlier activities keep their results and replays, and one table has them all', async () => {
  const {
    room,
    players: [ana, bruno],
  } = await withClass();
  await room.send(RESCUE);
  await (await until(() => bruno.ownBoard)).send(place({ row: 0, col: 0 }));
  await room.send(FINISH);
  await room.send(begin('predict', { animal: 2, epochs: 1 }));
  await ana.send({ type: 'guess', guess: 'eaten' });
  await bruno.send({ type: 'guess', guess: { row: 0, col: 0 } });
  await room.send({ type: 'remove', seat: bruno.seat });
  await room.send(FINISH);
  await room.put('board', { game: 'jewels' });

  const { activities } = (await room.get('activities', room.keys.watch)).body;
  expect(activities).toMatchObject([
    { activity: 'rescue', finished: true },
    { activity: 'predict', finished: true },
  ]);
  const first = `?activity=${activities[0].activityId}`;
  expect((await room.get(`results${first}`)).body.results).toMatchObject([
    { name: 'Ana', score: null, tookPart: false, attempts: 0 },
    { name: 'Carla', score: null },
    { name: '=Bruno', score: 2, tookPart: true, attempts: 1, rank: null },
  ]);
  expect((await room.get(`boards/${bruno.seat}${first}`)).body.deltas).toHaveLength(2);
  expect((await room.get('gradebook.csv')).text.split('\n').slice(1)).toEqual([
    'Ana,,100,100,',
    `"'=Bruno",100,0,50,`,
    'Carla,,,,',
    '',
  ]);
  expect((await room.get('gradebook.csv', room.keys.screen)).code).toBe('forbidden');
  expect((await room.get('results?activity=none')).code).toBe('no-activity');
});

test('an earlier activity goes back on the projector, with its wall, and stays out of the way of the latest', async () => {
  const {
    room,
    players: [ana],
  } = await withClass();
  await room.send(RESCUE);
  await (await until(() => ana.ownBoard)).send(STEP);
  const { id } = activityOf(ana);
  for (const command of [FINISH, begin('predict'), FINISH, { type: 'show-activity', activityId: id }])
    await room.send(command);
  const [host, screen] = [await room.join('host'), await room.join('screen')];
  await until(() => screen.wall?.activityId === id && host.wall?.tiles[0].thumbnail);
  expect((await room.get('results')).body.activity).toBe('predict');
  expect((await room.get('activities')).body.activities).toHaveLength(2);
});

test('the activities of the first release are in the record and the grade book', async () => {
  const { url } = await testServer({ data: releasedData(1) });
  const kinds = new Set();
  for (const { made } of releasedRooms) {
    const room = roomAt(url, made);
    const book = (await room.get('gradebook')).body;
    for (const [column, { activityId, activity }] of book.activities.entries()) {
      kinds.add(activity);
      for (const { seat, mark, tookPart } of (await room.get(`results?activity=${activityId}`)).body
        .results) {
        expect(book.rows.find((row) => row.seat === seat).marks[column] ?? null).toBe(mark);
        if (!tookPart) expect(mark).toBeNull();
      }
    }
  }
  expect(kinds.size).toBeGreaterThan(1);
});

test('a snapshot is no larger for the activities that have gone before', async () => {
  const room = await testRoom({ game: 'ocean', preset: 'tiny' });
  const sizes = [];
  for (const count of [2, 20]) {
    for (const _ of times(count, Number)) for (const command of [RESCUE, FINISH]) await room.send(command);
    sizes.push(JSON.stringify((await room.join('watch')).room).length);
  }
  expect(sizes[1]).toBe(sizes[0]);
});

describe('time', () => {
  test('is added, and taken away so that the activity outlasts a restart', async () => {
    const room = await testRoom();
    const host = await room.join('host');
    await host.send(begin('predict'));
    const { endsAt } = activityOf(host);
    await host.send({ type: 'add-time', seconds: 60 });
    expect(activityOf(host).endsAt).toBe(endsAt + 60_000);
    await host.send({ type: 'add-time', seconds: null });
    expect(await outcome(host.send({ type: 'add-time', seconds: 60 }))).toBe('bad-command');

    await room.server.close();
    await testServer({ data: room.server.data, port: room.server.port });
    const late = await room.join('play');
    expect(activityOf(late)).toMatchObject({ endsAt: null, results: null });
    expect(await outcome(late.send({ type: 'guess', guess: 'eaten' }))).toBe('accepted');
  });

  test('a cancelled activity leaves no results, and reveals nothing', async () => {
    const {
      room,
      players: [ana],
    } = await withClass();
    await room.send(begin('predict', { seconds: null }));
    await ana.send({ type: 'guess', guess: 'eaten' });
    await room.send({ type: 'cancel-activity' });
    expect((await room.get('activities')).body.activities).toEqual([]);
    expect((await room.get('results')).code).toBe('no-activity');
    expect((await room.state()).state.epoch).toBe(0);
    expect(await outcome(room.send({ type: 'cancel-activity' }))).toBe('no-activity');
  });
});
