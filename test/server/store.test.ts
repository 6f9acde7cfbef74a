import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FORMAT } from '../../server/store/schema.ts';
import { SqliteFile } from '../../server/store/sqlite-file.ts';
import { SqliteStore } from '../../server/store/sqlite.ts';
import { call, metric, STEP } from '../support/api.ts';
import { outcome, tempFolder, times, until } from '../support/scope.ts';
import { SILENT, testServer } from '../support/server.ts';
import { storeContract } from '../support/store-contract.ts';

describe('SQLite', () =>
  storeContract(async () => {
    const folder = tempFolder();
    return () => SqliteStore.open(folder, SILENT);
  }));

test('a SQLite store from a newer version is left byte for byte as it was', async () => {
  const folder = tempFolder();
  const path = join(folder, 'gridroom.db');
  new SqliteFile(path).exec(
    `create table meta (name, value); insert into meta values ('format', ${FORMAT + 1})`,
  );
  const before = readFileSync(path);
  await expect(SqliteStore.open(folder, SILENT)).rejects.toThrow('Nothing was changed');
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('a damaged room says so and can be deleted, a damaged snapshot is passed over, and other rooms go on', async () => {
  const first = await testServer();
  const [garbled, gapped, cached] = [await first.room(), await first.room(), await first.room()];
  for (const room of [garbled, gapped, garbled, gapped]) await room.send(STEP);
  const host = await cached.join('host');
  await Promise.all(times(300, () => host.send(STEP)));
  await until(() => first.store.snapshot(cached.id, 300));
  const { db } = first.store;
  await db
    .updateTable('entries')
    .set({ delta: '{"type":' })
    .where('log', '=', garbled.id)
    .where('seq', '=', 1)
    .execute();
  await db.deleteFrom('entries').where('log', '=', gapped.id).where('seq', '=', 1).execute();
  expect((await db.updateTable('snapshots').set({ state: '{"seq' }).executeTakeFirst()).numUpdatedRows).toBe(
    1n,
  );
  await first.close();

  const { url } = await testServer({ data: first.data });
  for (const room of [garbled.via(url), gapped.via(url)]) {
    expect((await room.get('state')).body.error).toEqual({
      code: 'room-damaged',
      message: expect.stringContaining('entry 1'),
    });
    expect([await outcome(room.join('watch')), (await room.delete()).status]).toEqual(['room-damaged', 204]);
  }
  expect((await cached.via(url).state()).state).toEqual(host.state);
});

test('an old room is deleted only if a retention time is set', async () => {
  const first = await testServer();
  const [old, recent] = [await first.room(), await first.room()];
  await first.store.db
    .updateTable('entries')
    .set({ time: Date.now() - 40 * 86_400_000 })
    .where('log', '=', old.id)
    .execute();
  await first.close();
  for (const [retentionDays, status] of [
    [undefined, 200],
    [30, 404],
  ]) {
    const server = await testServer({ data: first.data, retentionDays });
    expect([
      (await old.via(server.url).get('state')).status,
      (await recent.via(server.url).get('state')).status,
    ]).toEqual([status, 200]);
    await server.close();
  }
});

test('metrics count rooms, connections and commands, and time commits and broadcasts', async () => {
  const server = await testServer();
  const room = await server.room();
  const spectator = await room.join('watch');
  await room.send(STEP);
  await outcome(spectator.send(STEP));
  const names = [
    'rooms',
    'connections{role="watch"}',
    'commands_total{outcome="accepted"}',
    'commands_total{outcome="forbidden"}',
    'commit_seconds_count',
    'broadcast_seconds_count',
  ];
  expect(await Promise.all(names.map((name) => metric(server.url, name)))).toEqual(names.map(() => 1));
  expect((await call(server.url, 'metrics')).text).toMatch(/^gridroom_event_loop_lag_seconds [\d.]+$/m);
});
