import { expect, test } from 'vitest';
import { call, freeCells, place } from '../support/api.ts';
import { outcome, times, until } from '../support/scope.ts';
import { testRoom } from '../support/server.ts';

const redeem = (room, code) => call(room.url, 'api/join', { body: { code } });

async function withClass(names = ['Ana', 'Bruno'], options = {}) {
  const room = await testRoom(undefined, options);
  return { room, cards: (await room.post('roster', { names })).body.seats };
}

test('a card gives the same seat on any device, also in a locked room, and earlier tokens stay good', async () => {
  const {
    room,
    cards: [ana],
  } = await withClass();
  const first = (await redeem(room, ana.code)).body;
  const second = (await redeem(room, ana.code.toLowerCase().replace(/.{4}/g, '$& '))).body;
  for (const { token } of [first, second]) {
    const { seat, access } = await room.join('play', { token });
    expect(seat).toBe(ana.seat);
    expect(access.names[seat]).toBe('Ana');
  }
  expect(await outcome(room.join('play'))).toBe('locked');
});

test('a walk-in gets a card, and a replaced card stops working', async () => {
  const room = await testRoom();
  const player = await room.join('play');
  const give = async (body = {}) => (await room.post(`seats/${player.seat}/code`, body)).body.code;
  const [lost, present] = [await give(), await give()];
  expect((await redeem(room, lost)).code).toBe('wrong-code');
  expect((await redeem(room, present)).body.seat).toBe(player.seat);
  expect(await outcome(player.send(place(freeCells(player.state)[0])))).toBe('accepted');

  await give({ signOut: true });
  await until(() => player.error?.code === 'bad-key');
});

test('a removed student’s card opens nothing until they are let back in', async () => {
  const {
    room,
    cards: [ana],
  } = await withClass();
  await room.send({ type: 'remove', seat: ana.seat });
  expect((await redeem(room, ana.code)).code).toBe('removed');
  await room.send({ type: 'readmit', seat: ana.seat });
  await room.send({ type: 'remove-many', which: 'offline' });
  expect((await redeem(room, ana.code)).body.seat).toBe(ana.seat);
});

test('codes reach nobody but the host, and are in no entry', async () => {
  const room = await testRoom();
  const viewers = ['play', 'screen', 'watch'].map((role) => room.socket(role));
  await Promise.all(viewers.map(({ first }) => first('ready')));
  const [{ code, seat }] = (await room.post('roster', { names: ['Ana Secret'] })).body.seats;
  await room.send({ type: 'configure', locked: false });
  await Promise.all(viewers.map(({ first }) => first('delta')));
  const entries = JSON.stringify(await room.server.store.db.selectFrom('entries').selectAll().execute());
  expect(entries + JSON.stringify(viewers.map(({ events }) => events))).not.toContain(code);
  expect(entries + JSON.stringify(viewers[2].events)).not.toContain('Ana Secret');
  expect((await room.get('roster', room.keys.screen)).code).toBe('forbidden');
  expect((await room.post(`seats/${seat}/code`, {}, room.keys.play)).code).toBe('forbidden');
});

test('wrong personal codes count against the limit, past which a right one is refused too', async () => {
  const {
    room,
    cards: [ana],
  } = await withClass(['Ana'], { limits: { wrongCodesPerMinute: 2 } });
  for (const _ of times(2, Number)) expect((await redeem(room, 'A'.repeat(12))).code).toBe('wrong-code');
  expect((await redeem(room, ana.code)).code).toBe('rate-limited');
});

test.each([
  [['Carla', 'Dino', ' carla '], 'Line 3: "carla" is also on line 1'],
  [['Carla', ''], 'Line 2 has no name'],
  [['x'.repeat(81)], 'longer than 80'],
  [['Car\0la'], 'cannot be read'],
  [times(501, (index) => `Student ${index}`), '500 names at most'],
  [[], 'no names'],
  [[`a${'\u0301\u0316'.repeat(59_000)}`], 'longer than 80'],
  [times(110_000, () => 1), '500 names at most, and this has 110000.'],
])('wrong list %# is refused whole', async (names, cause) => {
  const { room } = await withClass();
  expect((await room.post('roster', { names })).body.error).toEqual({
    code: 'bad-roster',
    message: expect.stringContaining(cause),
  });
  expect((await room.get('roster')).body.seats).toHaveLength(2);
});

test('500 names of 80 letters are taken also when every accent is spelled apart, as Python may send them', async () => {
  const room = await testRoom();
  const names = times(500, (index) => `${index} `.padEnd(80, 'é'));
  const escaped = JSON.stringify({ names }, null, 4).replaceAll('é', '\\u0065\\u0301');
  expect((await room.post('roster', escaped)).body.seats.map(({ name }) => name)).toEqual(names);
});
