import { readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SqliteFile } from '../../server/store/sqlite-file.ts';
import { SqliteStore } from '../../server/store/sqlite.ts';
import { seededRandom } from '../../shared/random.ts';
import released from '../fixtures/release-1/rooms.json' with { type: 'json' };
import { call, roomAt, STEP } from '../support/api.ts';
import { filesHolding, padLog, smallDisk, storeBytes } from '../support/disk.ts';
import { releasedData } from '../support/releases.ts';
import { later, outcome, ROOT, tempFolder, times, until } from '../support/scope.ts';
import { SILENT, testServer } from '../support/server.ts';

async function namedRoom(server, word: string) {
  const room = await server.room({ game: 'ocean', title: `Title-${word}` });
  const { seat } = (await room.post('seats')).body;
  for (const name of [`First-${word}`, `Name-${word}`]) await room.send({ type: 'rename', seat, name });
  return room;
}

test("a deleted room's names and title are at once in no file, and another room's stay", async () => {
  const server = await testServer();
  const [gone, kept] = [await namedRoom(server, 'João'), await namedRoom(server, 'Maria')];
  expect(filesHolding(server.data, 'João')).not.toEqual([]);
  expect((await gone.delete()).status).toBe(204);
  expect(filesHolding(server.data, 'João')).toEqual([]);
  expect((await kept.join('host')).access).toMatchObject({ title: 'Title-Maria' });
});

test('no copy stays behind of a name that SQLite has moved between pages', async () => {
  const data = tempFolder();
  const store = await SqliteStore.open(data, SILENT);
  later(() => store.close());
  // With this seed, `secure_delete` alone leaves a name behind.
  const random = seededRandom(1);
  const rooms = times(60, (index) => `room${index}`);
  const add = (log, more) => store.append({ log, entries: [], secrets: {}, ...more });
  await Promise.all(rooms.map((log) => add(log, { creates: { parent: null } })));
  const rename = (log) =>
    add(log, { secrets: { [`name:${random(0, 40)}`]: `<${log}>${'x'.repeat(random(0, 30))}` } });
  await Promise.all(times(5000, () => rename(rooms[random(0, rooms.length - 1)])));
  for (const room of rooms) {
    await store.delete(room);
    await store.eraseDeleted();
    expect(readFileSync(join(data, 'gridroom.db')).includes(`<${room}>`), room).toBe(false);
  }
});

test('a store from the first release is cleared of what it had deleted, and can shrink from then on', async () => {
  const data = releasedData(1);
  const file = new SqliteFile(join(data, 'gridroom.db'));
  file.exec(
    `insert into logs values ('old', null, 'Class of 2025'); delete from logs where id = 'old'; pragma wal_checkpoint(truncate)`,
  );
  await file.db.destroy();
  expect(filesHolding(data, 'Class of 2025')).not.toEqual([]);

  const { url } = await testServer({ data });
  expect(filesHolding(data, 'Class of 2025')).toEqual([]);
  const before = storeBytes(data);
  for (const { made } of released) await roomAt(url, made).delete();
  expect(storeBytes(data)).toBeLessThan(before / 2);
});

test('a long room is erased in steps, between the commands of others, also across a restart, and its space comes back', async () => {
  const first = await testServer();
  const [long, other] = [await first.room(), await first.room()];
  await first.close();
  await padLog(first.data, long.id, 40_000);
  const before = storeBytes(first.data);
  const left = async ({ store }) => (await store.heads([long.id])).get(long.id)?.seq;

  const second = await testServer({ data: first.data });
  const host = await other.via(second.url).join('host');
  await second.store.delete(long.id);
  void second.store.eraseDeleted();
  await until(async () => (await left(second)) < 40_000);
  await host.send(STEP);
  expect(await left(second)).toBeGreaterThan(0);
  await second.store.eraser.stop();
  await second.close();

  const third = await testServer({ data: first.data });
  expect((await long.via(third.url).get('state')).code).toBe('room-not-found');
  await until(async () => (await left(third)) === undefined && storeBytes(first.data) < before / 20);
  expect((await other.via(third.url).state()).state.epoch).toBe(1);
});

test('a backup that is reading the store only delays the erasing', async () => {
  const server = await testServer();
  const room = await namedRoom(server, 'João');
  const reader = new SqliteFile(join(server.data, 'gridroom.db'));
  reader.exec('begin');
  reader.value('select count(*) from secrets');
  expect((await room.delete()).status).toBe(204);
  const writtenAfterRetry = async () => {
    await expect(server.store.finishDeleting()).rejects.toThrow('backup');
    return statSync(join(server.data, 'gridroom.db-wal')).size;
  };
  expect(await writtenAfterRetry(), 'a retry writes nothing twice').toBe(await writtenAfterRetry());
  reader.exec('commit');
  await reader.db.destroy();
  await until(() => filesHolding(server.data, 'João').length === 0);
});

test('on a full disk, rooms can be read and deleted, and then made again', async ({ skip }) => {
  const disk = smallDisk(64);
  if (!disk) return skip('Mounting a small disk takes root on Linux.');
  const first = await testServer({ data: disk.data, limits: { freeDiskBytes: 0 } });
  const made = [await first.room(), await namedRoom(first, 'João'), await first.room({ game: 'jewels' })];
  await first.close();
  await padLog(disk.data, made[0].id, 50_000);
  const server = await testServer({
    data: disk.data,
    limits: { freeDiskBytes: 4 * 2 ** 20 },
  });
  const [long, named, overdue] = made.map((room) => room.via(server.url));
  const { token } = (await overdue.post('seats')).body;
  await overdue.send({ type: 'start-activity', activity: 'race', seconds: 1 });
  const endsAt = Date.now() + 1000;
  disk.fill();
  await until(async () => (await outcome(named.send(STEP))) === 'unavailable' && Date.now() > endsAt);

  expect((await overdue.get('results')).body).toMatchObject({ finished: false, results: [{ score: null }] });
  expect((await overdue.join('play', { token })).ownBoard.seq).toBe(0);
  expect((await call(server.url, 'api/rooms', { body: { game: 'ocean' } })).code).toBe('storage-full');
  for (const room of [named, long]) expect((await room.delete()).status).toBe(204);
  expect(filesHolding(disk.data, 'João')).toEqual([]);
  await until(async () => (await call(server.url, 'api/rooms', { body: { game: 'ocean' } })).status === 201);
  await until(async () => (await overdue.get('results')).body.finished);
});

/** The first release's store, with one of its pages wiped. */
function damagedRelease(page: number) {
  const data = tempFolder();
  const bytes = readFileSync(join(ROOT, 'test/fixtures/release-1/gridroom.db'));
  writeFileSync(join(data, 'gridroom.db'), bytes.fill(0, (page - 1) * 4096, page * 4096));
  return data;
}

test('a room on a damaged page does not keep other rooms from being erased', async () => {
  const { url, store } = await testServer({ data: damagedRelease(30) });
  const rooms = released.map(({ made }) => roomAt(url, made));
  const codes = await Promise.all(rooms.map(async (room) => (await room.get('state?at=1')).code));
  const damaged = rooms[codes.indexOf('room-damaged')];
  const others = rooms.filter((room) => room !== damaged);
  for (const room of [damaged, ...others]) expect((await room.delete()).status).toBe(204);
  expect([...(await store.heads(rooms.map(({ id }) => id))).keys()]).toEqual([damaged.id]);
});

test('a store that is too damaged to be migrated says so, and is left as it is', async () => {
  const path = join(damagedRelease(6), 'gridroom.db');
  const before = readFileSync(path);
  await expect(SqliteStore.open(join(path, '..'), SILENT)).rejects.toThrow('too damaged to be migrated');
  expect(readFileSync(path).subarray(100).equals(before.subarray(100))).toBe(true);
});

test.each([1000, 3000])(
  'a store that is cut short by %i bytes fails the health check, and names its damaged room',
  async (bytes) => {
    const first = await testServer();
    const [early, late] = [await first.room(), await first.room()];
    // Enough that the file's last page holds the last of these entries, and no index.
    for (const _ of times(60, Number)) await late.send(STEP);
    await first.close();
    const path = join(first.data, 'gridroom.db');
    truncateSync(path, statSync(path).size - bytes);

    const { url } = await testServer({ data: first.data });
    expect(await call(url, 'healthz')).toMatchObject({
      status: 503,
      text: expect.stringContaining('damaged'),
    });
    expect((await late.via(url).get('state')).code).toBe('room-damaged');
    expect((await early.via(url).get('state')).status).toBe(200);
  },
);
