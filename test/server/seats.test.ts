import { describe, expect, test } from 'vitest';
import { enter } from '../../client/sdk/enter.ts';
import { admittedIds } from '../../shared/room/state.ts';
import { place, STEP } from '../support/api.ts';
import { filesHolding } from '../support/disk.ts';
import { later, outcome, times, until } from '../support/scope.ts';
import { testRoom } from '../support/server.ts';

const REMOVE = (which) => ({ type: 'remove-many', which });

test('after one client has taken every seat, the host makes room again in one step', async () => {
  const room = await testRoom(undefined, { limits: { seats: 40 } });
  const host = await room.join('host');
  const honest = await room.join('play');
  const taken = await Promise.all(times(39, () => room.post('seats', {}, room.keys.play)));
  await expect(room.join('play')).rejects.toMatchObject({
    code: 'room-full',
    message: expect.stringContaining('40 seats'),
  });

  await host.send(REMOVE('unused'));
  expect(admittedIds(host.room)).toEqual([honest.seat]);
  expect((await room.get('state', taken[0].body.token)).code).toBe('removed');
  await Promise.all(times(39, () => room.post('seats')));
  expect(await outcome(host.send({ type: 'readmit', seat: taken[0].body.seat }))).toBe('room-full');
});

test.each([
  ['unused', ['idleOnline', 'onSharedBoard', 'onOwnBoard', 'playedOnline']],
  ['never-played', ['onSharedBoard', 'onOwnBoard', 'playedOnline']],
  ['offline', ['idleOnline', 'playedOnline']],
])('removing the %s seats leaves %j', async (which, left) => {
  const room = await testRoom({ game: 'ocean', preset: 'tiny' });
  const offline = async () => (await room.post('seats')).body;
  const seats = {
    idleOffline: await offline(),
    idleOnline: await room.join('play'),
    onSharedBoard: await offline(),
    onOwnBoard: await offline(),
    playedOnline: await room.join('play'),
  };
  await room.send(place({ row: 0, col: 0 }), seats.onSharedBoard.token);
  await room.send(place({ row: 0, col: 0 }, false), seats.playedOnline.token);
  await room.send({ type: 'start-activity', activity: 'rescue', from: 'present' });
  await room.post('commands', { board: 'own', command: STEP }, seats.onOwnBoard.token);
  await room.send({ type: 'finish-activity' });
  expect(await outcome(seats.playedOnline.send(REMOVE(which)))).toBe('forbidden');

  await room.send(REMOVE(which));
  expect(admittedIds((await room.join('host')).room)).toEqual(left.map((name) => seats[name].seat));
  await until(() => left.includes('idleOnline') || seats.idleOnline.error?.code === 'removed');
});

describe("the host's key", () => {
  test('is renewed: the old one is cut off for good, and the class plays on', async () => {
    const room = await testRoom();
    const [leaked, player] = [await room.join('host'), await room.join('play')];
    const { status, body } = await room.post('host-key');
    expect(status).toBe(201);
    await until(() => leaked.error?.code === 'bad-key');
    expect((await room.delete()).code).toBe('bad-key');
    const host = await enter(body.link);
    later(() => host.close());
    const { seq } = await host.send(STEP);
    await until(() => player.seq === seq);
    expect(filesHolding(room.server.data, body.key)).toEqual([]);
  });

  test('is renewed by only one of two who ask at once, to the key that they brought', async () => {
    const room = await testRoom();
    const keys = ['a'.repeat(24), 'b'.repeat(24)];
    const answers = await Promise.all(keys.map((key) => room.post('host-key', { key })));
    expect(answers.map(({ status }) => status).sort((a, b) => a - b)).toEqual([201, 401]);
    for (const [index, key] of keys.entries())
      expect((await room.get('state', key)).status).toBe(answers[index].status === 201 ? 200 : 401);
  });

  test('is not renewed by a player, nor to a short key or one that the room has', async () => {
    const room = await testRoom();
    expect((await room.post('host-key', {}, room.keys.play)).code).toBe('forbidden');
    for (const key of ['short', room.keys.host, room.keys.watch])
      expect((await room.post('host-key', { key })).code).toBe('bad-request');
  });
});
