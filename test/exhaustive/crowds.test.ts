import { once } from 'node:events';
import { expect, test } from 'vitest';
import { call, freeCells, place } from '../support/api.ts';
import { IS_LONG } from '../support/extent.ts';
import { times } from '../support/scope.ts';
import { testRoom } from '../support/server.ts';

test.runIf(IS_LONG)('500 honest joins from one address get in at once', async () => {
  const room = await testRoom();
  const joins = times(500, async () => {
    const { key } = (await call(room.url, 'api/join', { body: { code: room.code } })).body;
    const { socket } = room.socket((await room.post('seats', {}, key)).body.token);
    return once(socket, 'ready');
  });
  expect(await Promise.all(joins)).toHaveLength(500);
});

test('300 joins from one address, some mistyped, all get in; one flooding player is slowed alone', async () => {
  const room = await testRoom();
  const joins = times(300, async (index) => {
    if (index % 5 === 0)
      expect((await call(room.url, 'api/join', { body: { code: 'WR0NG1' } })).code).toBe('wrong-code');
    const { key } = (await call(room.url, 'api/join', { body: { code: room.code } })).body;
    const viewer = room.socket((await room.post('seats', {}, key)).body.token);
    await viewer.first('ready');
    return viewer.socket;
  });
  const [flooder, neighbour] = await Promise.all(joins);
  const command = place(freeCells((await room.state()).state)[0]);
  const flood = await Promise.all(times(200, () => flooder.emitWithAck('command', { command })));
  expect(flood.slice(0, 60).every(({ seq }) => seq > 0)).toBe(true);
  expect(flood.find(({ error }) => error).error).toEqual({
    code: 'rate-limited',
    message: expect.stringContaining('30 commands a second'),
  });
  expect(await neighbour.emitWithAck('command', { command })).toHaveProperty('seq');
});
