// A newcomer is sent everything whole, and so shows what the changes that others are sent have to add up to.
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { begin, FINISH, freeCells, move, place, STEP } from '../support/api.ts';
import { outcome, times, until } from '../support/scope.ts';
import { testRoom } from '../support/server.ts';

const last = (client, event) => client.all(event).at(-1)?.at(-1);
const bytesOf = (events) => JSON.stringify(events).length;

async function greeted(room, key) {
  const client = room.socket(key);
  await client.first('ready');
  return client;
}

test('an edit is a few bytes', async () => {
  const room = await testRoom({ game: 'ocean', preset: 'tiny' });
  const ana = await room.join('play');
  const spectator = await greeted(room, 'watch');
  await ana.send(place({ row: 2, col: 1 }));
  await room.send(place({ row: 2, col: 1 }, false));
  const entries = () => spectator.all('delta').flatMap(([, deltas]) => deltas);
  await until(() => entries().length === 2);
  expect(entries()).toEqual(['+13:0', '!13']);
});

test('a rename sends only the names that change with it, and a guess sends no other player their access again', async () => {
  const room = await testRoom({ game: 'ocean', mode: 'friends' });
  await room.post('roster', { names: times(100, (index) => `Student ${index}`) });
  await room.send({ type: 'configure', locked: false });
  const [ana, bob] = [await room.join('play'), await room.join('play')];
  const [current, spectator] = [await greeted(room, bob.token), await greeted(room, 'watch')];
  const rename = async (player, name, shown) => {
    await player.send({ type: 'rename', name });
    await until(() => shown.test(bob.access.names[ana.seat] ?? ''));
    expect(bob.access.names).toEqual(last(await greeted(room, bob.token), 'access').names);
  };
  await rename(ana, 'Ana', /^Ana$/);
  await rename(bob, 'Ana', /^Ana \(/);
  await rename(bob, 'Bob', /^Ana$/);
  await rename(ana, '', /^$/);
  await until(() => current.all('names').length === 4);
  for (const patch of current.all('names')) expect(bytesOf(patch)).toBeLessThan(100);

  await room.send({ type: 'renew', link: 'play' });
  await until(() => current.all('access').length === 2 && bob.access.code !== room.code);
  expect(last(current, 'access')).not.toHaveProperty('names');
  expect(bob.access.names).toEqual({ [bob.seat]: 'Bob' });
  await room.send(begin('predict'));
  await ana.send({ type: 'guess', guess: 'eaten' });
  await until(() => JSON.stringify(current.all('wall-changes')).includes('"tookPart":1'));
  expect([current.all('access').length, spectator.all('names')]).toEqual([2, []]);
});

test.each([
  [
    'ocean',
    begin('rescue', { seed: 1 }),
    (board) => [place(freeCells(board)[0]), STEP, STEP, STEP, { type: 'undo' }, STEP],
  ],
  [
    'jewels',
    begin('race', { seed: 1 }),
    () => ['east', 'south', 'south', 'west'].map(move).concat({ type: 'undo' }),
  ],
])(
  'in %s, the changes to walls and own boards add up to the whole ones',
  async (game, start, commandsFor) => {
    const room = await testRoom({ game });
    const players = [await room.join('play'), await room.join('play'), await room.join('play')];
    const [ana, bob, cy] = players;
    const anasSocket = await greeted(room, ana.token);
    const [hosts, screens] = [[await room.join('host')], [await room.join('screen')]];
    async function agree(shows) {
      await until(() => hosts[0].wall && shows(hosts[0].wall.tiles));
      hosts.push(await room.join('host'));
      screens.push(await room.join('watch'));
      const newAna = await room.join('play', { token: ana.token });
      const isSame = (a, b) => isDeepStrictEqual([a.wall, a.ownBoard?.own], [b.wall, b.ownBoard?.own]);
      await until(() =>
        [hosts, screens, [ana, newAna]].every((all) => all.every((each) => isSame(each, all[0]))),
      );
    }
    await room.send(start);
    await agree((tiles) => tiles.length === 3);
    for (const player of [ana, bob])
      for (const command of commandsFor(player.ownBoard.state)) await outcome(player.ownBoard.send(command));
    await agree((tiles) => tiles.filter(({ turn }) => turn > 0).length === 2);
    await ana.ownBoard.send({ type: 'reset' });
    await agree((tiles) => tiles.filter(({ turn }) => turn > 0).length === 1);
    expect(ana.ownBoard.own.attempts).toBeGreaterThan(0);
    expect([anasSocket.all('own').length, anasSocket.all('own-delta').length > 2]).toEqual([1, true]);
    expect(JSON.stringify(anasSocket.all('wall-changes'))).not.toMatch(/picture|motions/);

    await room.send(FINISH);
    await room.send({ type: 'remove', seat: bob.seat });
    await agree((tiles) => tiles.length === 2 && tiles.some(({ seat }) => seat === cy.seat));
    const finished = ana.wall.activityId;
    await room.send(start);
    await agree(() => hosts[0].wall.activityId !== finished);
    await room.send({ type: 'cancel-activity' });
    await room.send({ type: 'show-activity', activityId: finished });
    await agree(() => hosts[0].wall.activityId === finished);
  },
);

test('a resync brings the own board and the wall whole again', async () => {
  const room = await testRoom();
  const client = await greeted(room, (await room.post('seats')).body.token);
  await room.send(begin('rescue', { from: 'present' }));
  const [own, wall] = [await client.first('own'), await client.first('wall-changes')];
  client.socket.emit('resync');
  await until(() => client.all('wall-changes').length === 2);
  expect([client.all('own'), client.all('wall-changes')]).toEqual([
    [own, own],
    [wall, wall],
  ]);
});
