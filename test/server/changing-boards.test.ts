import { expect, test } from 'vitest';
import { begin, call, FINISH, move, STEP } from '../support/api.ts';
import { outcome, times, until } from '../support/scope.ts';
import { testRoom } from '../support/server.ts';

const JEWELS = { game: 'jewels', preset: 'course', seed: 1 };

test('another game comes into the room, and every link, seat and viewer stays', async () => {
  const room = await testRoom();
  const viewers = await Promise.all(['play', 'screen', 'watch'].map((role) => room.join(role)));
  await room.send(STEP);
  const { body } = await room.put('board', JEWELS);
  expect(body).toEqual({ seq: 3, warnings: [] });
  await until(() => viewers.every(({ state }) => state.game === 'jewels'));

  await viewers[0].send(move('east'));
  expect((await room.get('history.csv')).text.split('\n')).toHaveLength(4);
  expect((await call(room.url, 'api/join', { body: { code: room.code } })).body.id).toBe(room.id);
  await room.send({ type: 'reset' });
  expect((await room.state()).state).toMatchObject({ game: 'jewels', turn: 0 });
});

test('the old board is a run, which a rewind or an undo brings back with its own reset', async () => {
  const room = await testRoom({ game: 'ocean', preset: 'tiny' });
  await room.send(STEP);
  for (const _ of times(2, Number)) await room.put('board', JEWELS);
  expect((await room.get('runs', room.keys.watch)).body.runs.at(-1)).toMatchObject({ seq: 1, turn: 1 });
  await room.send({ type: 'undo' });
  expect((await room.state()).state).toMatchObject({ game: 'ocean', epoch: 1 });
  await room.send({ type: 'reset' });
  expect((await room.state()).state).toMatchObject({ game: 'ocean', epoch: 0, rows: 6 });
});

test('a board is refused from a player, during an activity, and when it is wrong', async () => {
  const room = await testRoom();
  expect((await room.put('board', JEWELS, room.keys.play)).code).toBe('forbidden');
  expect((await room.put('board', { game: 'ocean', scenario: 'nonsense' })).code).toBe('bad-scenario');
  await room.send(begin('predict'));
  expect((await room.put('board', JEWELS)).code).toBe('activity-running');
  expect(await room.state()).toMatchObject({ seq: 1, state: { game: 'ocean' } });
});

test('a new title reaches every viewer, and the summary tells the room apart', async () => {
  const room = await testRoom();
  const viewers = [await room.join('play'), await room.join('watch')];
  const path = `api/rooms/${room.id}`;
  await call(room.url, path, { key: room.keys.host, method: 'PATCH', body: { title: '8A' } });
  await until(() => viewers.every(({ access }) => access.title === '8A'));
  expect((await call(room.url, path, { key: room.keys.host })).body).toMatchObject({
    title: '8A',
    players: 1,
  });
  expect((await call(room.url, path, { key: room.keys.play })).code).toBe('forbidden');
});

test('a host who plays has a seat, an own board and a result', async () => {
  const room = await testRoom({ game: 'jewels', mode: 'friends', hostPlays: true });
  const host = await room.join('host');
  await host.send(begin('race', { from: 'present' }));
  await host.ownBoard.send(move('east'));
  await host.send(FINISH);
  expect((await room.get('results')).body.results).toMatchObject([{ seat: 'host', tookPart: true }]);
  expect(await outcome(host.send({ type: 'remove', seat: 'host' }))).toBe('bad-command');
});
