// A client of protocol 1 is sent everything whole, so it shows what the changes of protocol 2 have to add up to.
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { begin, FINISH, freeCells, move, place, STEP } from '../support/api.ts';
import { outcome, times, until } from '../support/scope.ts';
import { testRoom } from '../support/server.ts';

const last = (client, event) => client.all(event).at(-1)?.at(-1);
const bytesOf = (events) => JSON.stringify(events).length;

async function greeted(room, key, protocol) {
  const client = room.socket(key, { protocol });
  await client.first('ready');
  return client;
}

test('an edit is a few bytes in protocol 2, and as it always was in protocol 1', async () => {
  const room = await testRoom({ game: 'ocean', preset: 'tiny' });
  const ana = await room.join('play');
  const [old, current] = [await greeted(room, 'watch', 1), await greeted(room, 'watch', 2)];
  await ana.send(place({ row: 2, col: 1 }));
  await room.send(place({ row: 2, col: 1 }, false));
  const entries = (client) => client.all('delta').flatMap(([, deltas]) => deltas);
  await until(() => entries(old).length + entries(current).length === 4);
  expect(entries(current)).toEqual(['+13:0', '!13']);
  expect(entries(old)).toEqual([
    { type: 'obstacles', placed: { row: 2, col: 1, by: ana.seat, since: 0 } },
    { type: 'obstacles', lifted: [{ row: 2, col: 1 }] },
  ]);
});

test('a rename sends only the names that change with it, and a guess tells no other player of it', async () => {
  const room = await testRoom({ game: 'ocean', mode: 'friends' });
  await room.post('roster', { names: times(100, (index) => `Student ${index}`) });
  await room.send({ type: 'configure', locked: false });
  const [ana, bob] = [await room.join('play'), await room.join('play')];
  const [old, current, spectator] = [
    await greeted(room, bob.token, 1),
    await greeted(room, bob.token, 2),
    await greeted(room, 'watch', 2),
  ];
  const rename = async (player, name, shown) => {
    await player.send({ type: 'rename', name });
    await until(
      () =>
        shown.test(bob.access.names[ana.seat] ?? '') &&
        isDeepStrictEqual(bob.access.names, last(old, 'access').names),
    );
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
  await until(() =>
    current
      .all('delta')
      .flat(2)
      .some(({ type }) => type === 'guessed'),
  );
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
    const [oldScreen, oldAna, newAna] = [
      await greeted(room, 'screen', 1),
      await greeted(room, ana.token, 1),
      await greeted(room, ana.token, 2),
    ];
    const screens = [await room.join('screen')];
    async function agree(shows) {
      screens.push(await room.join('watch'));
      const isSame = (client, old) => isDeepStrictEqual(client.wall, last(old, 'wall'));
      await until(
        () =>
          screens[0].wall &&
          shows(screens[0].wall.tiles) &&
          screens.every((each) => isSame(each, oldScreen)) &&
          isSame(ana, oldAna),
      );
    }
    await room.send(start);
    await agree((tiles) => tiles.length === 3);
    for (const player of [ana, bob])
      for (const command of commandsFor(player.ownBoard.state)) await outcome(player.ownBoard.send(command));
    await agree((tiles) => tiles.filter(({ turn }) => turn > 0).length === 2);
    await ana.ownBoard.send({ type: 'reset' });
    await agree((tiles) => tiles.filter(({ turn }) => turn > 0).length === 1);
    expect([ana.ownBoard.own, ana.ownBoard.own.attempts > 0]).toEqual([last(oldAna, 'own'), true]);
    expect([newAna.all('own').length, newAna.all('own-delta').length > 2]).toEqual([1, true]);
    expect(JSON.stringify(newAna.all('wall-changes'))).not.toMatch(/picture|motions/);

    await room.send(FINISH);
    await room.send({ type: 'remove', seat: bob.seat });
    await agree((tiles) => tiles.length === 2 && tiles.some(({ seat }) => seat === cy.seat));
    const finished = ana.wall.activityId;
    await room.send(start);
    await agree(() => screens[0].wall.activityId !== finished);
    await room.send({ type: 'cancel-activity' });
    await room.send({ type: 'show-activity', activityId: finished });
    await agree(() => screens[0].wall.activityId === finished);
  },
);

test('a resync brings the own board and the wall whole again', async () => {
  const room = await testRoom();
  const client = await greeted(room, (await room.post('seats')).body.token, 2);
  await room.send(begin('rescue', { from: 'present' }));
  const [own, wall] = [await client.first('own'), await client.first('wall-changes')];
  client.socket.emit('resync');
  await until(() => client.all('wall-changes').length === 2);
  expect([client.all('own'), client.all('wall-changes')]).toEqual([
    [own, own],
    [wall, wall],
  ]);
});
