import { expect, test } from 'vitest';
import { enter } from '../../client/sdk/enter.ts';
import { lanAddresses } from '../../server/http/addresses.ts';
import { call, freeCells, move, place, STEP } from '../support/api.ts';
import { later, outcome, until } from '../support/scope.ts';
import { testRoom } from '../support/server.ts';

const CELL = { row: 0, col: 1 };

test('a code is accepted in any case and with spaces, and a wrong one is named as such', async () => {
  const room = await testRoom();
  const join = (code) => call(room.url, 'api/join', { body: { code } });
  expect((await join(` ${room.code.slice(0, 3)} ${room.code.slice(3).toLowerCase()}`)).body.link).toBe(
    room.links.play,
  );
  for (const code of ['000000', '', 'a\0b'])
    expect(await join(code)).toMatchObject({ status: 404, code: 'wrong-code' });

  const player = await enter(`${room.url}join#${room.code}`);
  later(() => player.close());
  expect(player.room.seats).toMatchObject([{ id: player.seat, alias: 'Koala' }]);
});

test('a token brings back its seat, even in a locked room, where newcomers and the bare key are refused', async () => {
  const room = await testRoom();
  const first = await room.join('play');
  await room.send({ type: 'configure', locked: true });
  const again = await room.join('play', { token: first.token });
  expect([again.seat, again.room.seats.length, await outcome(again.send(place(CELL)))]).toEqual([
    first.seat,
    1,
    'accepted',
  ]);
  expect(await outcome(room.join('play'))).toBe('locked');
  expect(await outcome(room.send(place(CELL), room.keys.play))).toBe('locked');
  expect((await room.get('state', room.keys.play)).code).toBe('locked');
});

test('two tabs are one seat, online until the last closes; spectators are told only counts', async () => {
  const room = await testRoom();
  const host = await room.join('host');
  const old = await room.join('play');
  const fresh = await room.join('play', { token: old.token });
  old.close();
  const spectator = await room.join('watch');
  await until(() => host.presence.spectators === 1);
  expect(host.presence).toMatchObject({ players: 1, online: [old.seat] });
  expect(spectator.presence).toEqual({ players: 1, spectators: 1 });
  fresh.close();
  await until(() => host.presence.players === 0);
});

test('a code gives a seat in the same request if it is asked to, unless the room is locked or the code is a card’s', async () => {
  const room = await testRoom();
  const join = async (code, takeSeat) =>
    (await call(room.url, 'api/join', { body: { code, takeSeat } })).body;
  const invitation = { id: room.id, key: room.keys.play, link: room.links.play };
  expect(await join(room.code, false)).toEqual(invitation);
  const { seat, token, game } = await join(room.code, true);
  expect([(await room.join('play', { token })).seat, game]).toEqual([seat, 'ocean']);

  const [card] = (await room.post('roster', { names: ['Ana'] })).body.seats;
  expect(await join(room.code, true)).toEqual(invitation);
  expect(await join(card.code, true)).toMatchObject({ seat: card.seat });
  expect((await room.join('host')).room.seats.map(({ id }) => id)).toEqual([seat, card.seat]);
});

test('a host who calls the roll sees how many players are current, and only then are they asked', async () => {
  const room = await testRoom();
  const [host, player] = [await room.join('host'), await room.join('play')];
  const silent = room.socket((await room.post('seats')).body.token);
  await silent.first('ready');
  await silent.socket.emit('roll-call').emitWithAck('command', { command: STEP });
  const spectator = await room.join('watch');
  await until(() => player.presence.spectators === 1);
  expect([player.presence.rollCall, host.presence.current]).toEqual([undefined, undefined]);
  spectator.close();

  const counts = new Set();
  const counted = (current) =>
    until(() => {
      host.callRoll();
      counts.add(host.presence.current);
      return host.presence.current === current;
    });
  const seq = await room.send(STEP);
  await counted(1);
  silent.socket.emit('seen', seq);
  await counted(2);
  // There is no count before the players have had time to answer.
  expect([...counts]).toEqual([undefined, 1, 2]);
  await until(() => !player.presence.rollCall && host.presence.current === undefined);
});

test('players may do what the host allows, and nothing while frozen', async () => {
  const room = await testRoom();
  const player = await room.join('play');
  const tries = () =>
    Promise.all(
      [place(freeCells(player.state)[0]), STEP, { type: 'pause' }, { type: 'rewind', to: 0 }].map((command) =>
        outcome(player.send(command)),
      ),
    );
  expect(await tries()).toEqual(['accepted', 'forbidden', 'forbidden', 'forbidden']);
  await room.send({ type: 'configure', playersStep: true, playersRun: true });
  expect(await tries()).toEqual(['accepted', 'accepted', 'accepted', 'forbidden']);
  await room.send({ type: 'freeze', frozen: true });
  expect(await tries()).toEqual(['frozen', 'frozen', 'frozen', 'forbidden']);
  expect(await outcome(room.send(STEP))).toBe('accepted');
});

test("the budget binds a seat, and the host clears one player's obstacles or all", async () => {
  const room = await testRoom({ game: 'ocean', preset: 'tiny' });
  const [ann, bob] = [await room.join('play'), await room.join('play')];
  await room.send({ type: 'configure', budget: 1 });
  for (const [player, col] of [
    [ann, 0],
    [bob, 1],
    [ann, 2],
  ])
    await player.send(place({ row: 0, col }));
  expect(ann.state.obstacles).toMatchObject([
    { col: 1, by: bob.seat },
    { col: 2, by: ann.seat },
  ]);
  await room.send({ type: 'clear', seat: ann.seat });
  expect((await room.state()).state.obstacles).toMatchObject([{ by: bob.seat }]);
  await room.send({ type: 'clear' });
  expect((await room.state()).state.obstacles).toEqual([]);
});

test('names are generated unless the host allows typed ones, which the host can change and spectators never see', async () => {
  const room = await testRoom();
  const [player, other, screen] = [
    await room.join('play'),
    await room.join('play'),
    await room.join('screen'),
  ];
  const spectator = room.socket('watch');
  expect(await outcome(player.send({ type: 'rename', name: 'Rude' }))).toBe('forbidden');
  await room.send({ type: 'configure', typedNames: true });
  await player.send({ type: 'rename', name: 'Rude' });
  expect(await outcome(other.send({ type: 'rename', seat: player.seat, name: 'Ruder' }))).toBe('forbidden');
  await until(() => screen.access.names[player.seat] === 'Rude');
  const seq = await room.send({ type: 'rename', seat: player.seat, name: '' });
  await until(() => screen.seq === seq);
  expect(screen.access.names).toEqual({});
  expect(
    JSON.stringify([
      spectator.events,
      await room.server.store.db.selectFrom('entries').selectAll().execute(),
    ]),
  ).not.toContain('Rude');
});

test('a removed player is cut off and told why, a rewind does not readmit them, and the host can', async () => {
  const room = await testRoom();
  const player = await room.join('play');
  await room.send({ type: 'remove', seat: player.seat });
  await until(() => player.status === 'closed');
  await room.send({ type: 'reset' });
  const comeBack = () => room.join('play', { token: player.token });
  expect([
    player.error.code,
    await outcome(comeBack()),
    (await room.get('state', player.token)).code,
  ]).toEqual(['removed', 'removed', 'removed']);
  await room.send({ type: 'readmit', seat: player.seat });
  expect((await comeBack()).seat).toBe(player.seat);
});

test('a renewed link cuts off its holders; the code goes with the play link, and seated players stay', async () => {
  const room = await testRoom();
  const [host, player, spectator, screen] = await Promise.all(
    ['host', 'play', 'watch', 'screen'].map((role) => room.join(role)),
  );
  const unseated = room.socket('play');
  await unseated.first('ready');
  for (const link of ['watch', 'play']) await host.send({ type: 'renew', link });

  await until(() => spectator.error?.code === 'bad-key' && screen.access.code === host.access.code);
  expect(await unseated.first('bye')).toMatchObject([{ code: 'bad-key' }]);
  expect((await call(room.url, 'api/join', { body: { code: room.code } })).code).toBe('wrong-code');
  expect((await room.get('state', host.access.keys.watch)).status).toBe(200);
  expect(await outcome(player.send(place(CELL)))).toBe('accepted');
});

test('a rotating turn goes to whoever is online, a picked driver keeps it, and the host always drives', async () => {
  const room = await testRoom({ game: 'jewels', rules: 'classic', mode: 'class' });
  const [ann, bob] = [await room.join('play'), await room.join('play')];
  await until(() => bob.room.driver?.seat === ann.seat);
  expect([await outcome(bob.send(move('east'))), await outcome(ann.send(move('east')))]).toEqual([
    'not-your-turn',
    'accepted',
  ]);
  ann.close();
  await until(() => bob.room.driver?.seat === bob.seat);
  await room.send({ type: 'pick-driver', seat: ann.seat });
  expect([await outcome(bob.send(move('east'))), await outcome(room.send(move('east')))]).toEqual([
    'not-your-turn',
    'accepted',
  ]);
});

test('a round of voting closes by itself', async () => {
  const room = await testRoom({ game: 'jewels' });
  await room.send({ type: 'configure', driving: 'voting' });
  const players = [await room.join('play'), await room.join('play'), await room.join('play')];
  await Promise.all(['east', 'south', 'south'].map((way, index) => players[index].send(move(way))));
  await until(() => players[0].state.turn === 1);
  expect(players[0].state.robot).toEqual({ row: 1, col: 0 });
});

test('of the interfaces, links prefer one that phones can reach; bound to loopback there is none', () => {
  const v4 = (address, internal = false) => [{ address, family: 'IPv4', internal }];
  const interfaces = {
    lo: v4('127.0.0.1', true),
    docker0: v4('172.17.0.1'),
    eth0: v4('169.254.3.3'),
    wlan0: [{ address: 'fe80::1', family: 'IPv6', internal: false }, ...v4('192.168.1.5')],
  };
  expect(lanAddresses('0.0.0.0', 3000, interfaces)).toEqual([
    'http://192.168.1.5:3000/',
    'http://172.17.0.1:3000/',
  ]);
  expect(lanAddresses('127.0.0.1', 3000, interfaces)).toEqual([]);
  expect(lanAddresses('192.168.1.5', 80, interfaces)).toEqual(['http://192.168.1.5:80/']);
});
