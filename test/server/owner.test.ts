import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ownerKeyIn } from '../../server/services/owner-key.ts';
import { SqliteFile } from '../../server/store/sqlite-file.ts';
import firstRooms from '../fixtures/release-1/rooms.json' with { type: 'json' };
import secondRooms from '../fixtures/release-2/rooms.json' with { type: 'json' };
import { begin, call, FINISH, roomAt, STEP } from '../support/api.ts';
import { filesHolding } from '../support/disk.ts';
import { releasedData } from '../support/releases.ts';
import { tempFolder, until } from '../support/scope.ts';
import { testServer } from '../support/server.ts';

async function ownedServer(options = {}) {
  const data = tempFolder();
  const keyFile = join(data, 'owner-key');
  const ownerKey = ownerKeyIn(keyFile);
  const server = await testServer({ data, ownerKey, ...options });
  const key = ownerKey();
  const headers = { authorization: `Bearer ${key}` };
  return {
    ...server,
    key,
    keyFile,
    list: async () => (await call(server.url, 'api/rooms', { key })).body.rooms,
    backUp: async () =>
      Buffer.from(await (await fetch(`${server.url}api/backup`, { headers })).arrayBuffer()),
    restore: async (body) =>
      (await fetch(`${server.url}api/backup`, { method: 'PUT', headers, body })).json(),
  };
}

async function changed(backup: Buffer, statement: string) {
  const path = join(tempFolder(), 'changed.db');
  writeFileSync(path, backup);
  const file = new SqliteFile(path);
  file.exec(statement);
  await file.db.destroy();
  return readFileSync(path);
}

describe('the owner key', () => {
  test('lists every room, the latest used first, and opens each as its host', async () => {
    const server = await ownedServer();
    const [older, newer, gone] = [
      await server.room({ game: 'ocean', title: '8A' }),
      await server.room({ game: 'jewels' }),
      await server.room(),
    ];
    await gone.delete(server.key);
    await older.post('roster', { names: ['Ana', 'Bruno'] }, server.key);
    expect(await server.list()).toEqual([
      { id: older.id, title: '8A', game: 'ocean', players: 2, usedAt: expect.any(Number) },
      { id: newer.id, title: '', game: 'jewels', players: 0, usedAt: expect.any(Number) },
    ]);
    expect((await older.join('host', { token: server.key })).access.keys.play).toBe(older.keys.play);
    expect((await older.get('state')).status).toBe(200);
  });

  test('is the only key of its routes, and also makes a room where that takes the operator key', async () => {
    const { url, key } = await ownedServer({ operatorKey: 'sesame' });
    const { keys } = (await call(url, 'api/rooms', { key, body: { game: 'ocean' } })).body;
    for (const other of [undefined, 'sesame', keys.host, key.slice(0, -1)])
      for (const [method, path] of [
        ['GET', 'rooms'],
        ['GET', 'backup'],
        ['PUT', 'backup'],
      ])
        expect((await call(url, `api/${path}`, { method, key: other })).code).toBe('bad-key');
  });

  test('stays the same from start to start, and ends as soon as its file is deleted', async () => {
    const server = await ownedServer();
    const room = await server.room();
    const [owner, host] = [await room.join('host', { token: server.key }), await room.join('host')];
    expect(ownerKeyIn(server.keyFile)()).toBe(server.key);
    rmSync(server.keyFile);
    expect((await room.get('state', server.key)).code).toBe('bad-key');
    await until(() => owner.error?.code === 'bad-key');
    expect(host.status).toBe('live');
    expect(ownerKeyIn(server.keyFile)()).not.toBe(server.key);
  });

  test.skipIf(process.platform === 'win32')('can be read only by the user who runs the server', async () => {
    expect(statSync((await ownedServer()).keyFile).mode & 0o777).toBe(0o600);
  });
});

describe('a backup', () => {
  test('brings the rooms to another server, with their links, cards, boards and marks', async () => {
    const [old, fresh] = [await ownedServer(), await ownedServer()];
    const room = await old.room({ game: 'ocean', preset: 'tiny', title: '8A' });
    const [card] = (await room.post('roster', { names: ['Ana Secret'] })).body.seats;
    const { token } = (await call(old.url, 'api/join', { body: { code: card.code } })).body;
    await room.send(begin('rescue', { from: 'present' }));
    await room.post('commands', { board: 'own', command: STEP }, token);
    await room.send(FINISH);

    const backup = await old.backUp();
    expect(backup.includes(old.key)).toBe(false);
    expect(await fresh.restore(backup)).toEqual({ rooms: 1 });
    expect(await fresh.list()).toEqual(await old.list());
    const moved = room.via(fresh.url);
    for (const path of ['gradebook.csv', `boards/${card.seat}`, 'roster'])
      expect((await moved.get(path)).text).toBe((await room.get(path)).text);
    expect((await moved.join('play', { token })).seat).toBe(card.seat);
    await moved.send(STEP);

    // No copy stays behind to outlive a deletion.
    for (const each of [room, moved]) await each.delete();
    for (const { data } of [old, fresh]) expect(filesHolding(data, 'Ana Secret')).toEqual([]);
    expect(await old.restore(backup)).toEqual({ rooms: 1 });
  });

  test.each([
    [1, firstRooms],
    [2, secondRooms],
  ])('of release %i is migrated as it is restored', async (release, rooms) => {
    const server = await ownedServer();
    expect(await server.restore(readFileSync(join(releasedData(release), 'gridroom.db')))).toEqual({
      rooms: 6,
    });
    for (const { made, answers } of rooms)
      expect(await roomAt(server.url, made).state()).toMatchObject(answers.state);
  });

  test('with one damaged room brings back the others, and that one is listed so that it can be deleted', async () => {
    const [old, fresh] = [await ownedServer(), await ownedServer()];
    const [sound, broken] = [await old.room(), await old.room()];
    for (const room of [broken, broken, sound]) await room.send(STEP);
    await fresh.restore(
      await changed(await old.backUp(), `delete from entries where log = '${broken.id}' and seq = 1`),
    );
    expect(await fresh.list()).toMatchObject([
      { id: sound.id, game: 'ocean' },
      { id: broken.id, game: null },
    ]);
    expect((await broken.via(fresh.url).delete(fresh.key)).status).toBe(204);
  });

  test('is refused by a server that has a room', async () => {
    const server = await ownedServer();
    const room = await server.room();
    const backup = await server.backUp();
    await room.send(STEP);
    expect((await server.restore(backup)).error.code).toBe('has-rooms');
    expect((await room.state()).seq).toBe(1);
  });

  test.each([
    ['empty', async () => Buffer.alloc(0), 'not a backup'],
    ['a spreadsheet', async () => Buffer.from('name,mark\n'.repeat(999)), 'not a backup'],
    ['cut short', async (backup) => backup.subarray(0, backup.length / 2), 'damaged'],
    ['short of its last bytes', async (backup) => backup.subarray(0, -100), 'damaged'],
    [
      'from a later version',
      (backup) => changed(backup, "update meta set value = 99 where name = 'format'"),
      'Update Gridroom',
    ],
    ['without its entries', (backup) => changed(backup, 'drop table entries'), 'not a backup'],
    ["another program's database", (backup) => changed(backup, 'drop table meta'), 'not a backup'],
  ])('that is %s is refused, and changes nothing', async (_what, spoil, cause) => {
    const [old, fresh] = [await ownedServer(), await ownedServer()];
    await old.room();
    const backup = await old.backUp();
    const files = readdirSync(fresh.data);
    expect((await fresh.restore(await spoil(backup))).error).toEqual({
      code: 'bad-backup',
      message: expect.stringContaining(cause),
    });
    expect(await fresh.list()).toEqual([]);
    expect(readdirSync(fresh.data)).toEqual(files);
    expect(await fresh.restore(backup)).toEqual({ rooms: 1 });
  });
});
