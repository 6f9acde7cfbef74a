import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PostgresStore } from '../../server/store/postgres.ts';
import { FORMAT } from '../../server/store/schema.ts';
import { SqliteFile } from '../../server/store/sqlite-file.ts';
import { SqliteStore } from '../../server/store/sqlite.ts';
import { call, metric, STEP } from '../support/api.ts';
import { hasPostgres, postgres } from '../support/postgres.ts';
import { later, outcome, tempFolder, times } from '../support/scope.ts';
import { SILENT, testServer } from '../support/server.ts';

const ALL = { from: 0, to: 1000 };
const entry = (log, seq, more = {}) => ({
  log,
  seq,
  time: 1_800_000_000_000 + seq,
  author: 'host',
  command_id: null,
  command: null,
  delta: `{"n":${seq}}`,
  turn: seq,
  rewind_to: null,
  measures: null,
  ...more,
});
const creation = (log, secrets = {}, parent = null) => ({
  log,
  creates: { parent, title: 'Attività 🐋' },
  entries: [entry(log, 0)],
  secrets,
});
const append = (store, log, entries, secrets = {}) => store.append({ log, entries, secrets });

/** Each gives the way to open one store, again and again. */
const STORES = {
  SQLite: async () => {
    const folder = tempFolder();
    return () => SqliteStore.open(folder, SILENT);
  },
  PostgreSQL: async () => {
    const { url } = await postgres();
    return () => PostgresStore.open(url, SILENT);
  },
};

describe.for(Object.keys(STORES))('%s', (kind) => {
  const contract = test.skipIf(kind === 'PostgreSQL' && !hasPostgres);
  async function withRoom() {
    const store = await (await STORES[kind]())();
    later(() => store.close());
    await store.append(creation('r', { code: 'AAA', 'name:a': 'Ann' }));
    return store;
  }

  contract('of appends at one seq exactly one wins, and a loser writes nothing', async () => {
    const store = await withRoom();
    const racing = times(8, (index) =>
      append(store, 'r', [entry('r', 1, { author: `${index}` }), entry('r', 2)], { [`by:${index}`]: 'x' }),
    );
    const [other, ...won] = await Promise.all([store.append(creation('other')), ...racing]);
    const winner = won.indexOf(true);
    expect([other, won.filter(Boolean).length]).toEqual([true, 1]);
    expect((await store.entries('r', ALL, 10))[1]).toEqual({
      seq: 1,
      time: 1_800_000_000_001,
      author: `${winner}`,
      delta: '{"n":1}',
    });
    expect(new Set((await store.secrets('r')).keys())).toEqual(new Set([`by:${winner}`, 'code', 'name:a']));
  });

  contract('a command id is taken once by each author, and a join code by one room', async () => {
    const store = await withRoom();
    const sent = (seq, author) =>
      append(store, 'r', [entry('r', seq, { author, command_id: 'id', command: '{}' })]);
    expect([await sent(1, 'ann'), await sent(2, 'ann'), await sent(2, 'bob')]).toEqual([true, false, true]);
    const seqsOf = async (...commands) => (await store.answered('r', commands)).map(({ seq }) => seq);
    expect(await seqsOf({ author: 'bob', id: 'id' }, { author: 'ann', id: 'other' })).toEqual([2]);
    expect(await seqsOf({ author: 'cy', id: 'id' })).toEqual([]);
    expect([await store.append(creation('twin', { code: 'AAA' })), await store.findRoom('twin')]).toEqual([
      false,
      undefined,
    ]);
    await append(store, 'r', [entry('r', 3)], { code: 'BBB' });
    expect([await store.roomOfCode('AAA'), await store.roomOfCode('BBB')]).toEqual([undefined, 'r']);
  });

  contract('history is read by stretch, turn, rewind and snapshot', async () => {
    const store = await withRoom();
    await append(
      store,
      'r',
      times(9, (index) =>
        entry('r', index + 1, { measures: `[${index + 1}]`, rewind_to: index === 6 ? 2 : null }),
      ),
    );
    for (const seq of [4, 8, 8]) await store.saveSnapshot('r', seq, `at ${seq}`);
    expect((await store.entries('r', { from: 3, to: 9 }, 2)).map(({ seq }) => seq)).toEqual([3, 4]);
    expect([await store.rewinds('r'), await store.turnAt('r', 5), await store.measures('r', ALL, 4)]).toEqual(
      [[{ seq: 7, to: 2 }], 5, ['[4]', '[8]']],
    );
    expect([await store.snapshot('r', 7), await store.snapshot('r', 3)]).toEqual([
      { seq: 4, state: 'at 4' },
      undefined,
    ]);
    expect(await store.heads(['r', 'none'])).toEqual(new Map([['r', 9]]));
    expect([
      await store.roomsUnusedSince(1_800_000_000_009),
      await store.roomsUnusedSince(1_800_000_000_010),
    ]).toEqual([[], ['r']]);
  });

  contract('deleting a room takes its own boards with it, and nothing can be appended to it', async () => {
    const store = await withRoom();
    await store.append(creation('r/own', {}, 'r'));
    expect([await store.findRoom('r'), await store.findRoom('r/own')]).toEqual([
      { id: 'r', parent: null, title: 'Attività 🐋' },
      undefined,
    ]);
    await store.delete('r');
    expect([
      await store.entries('r/own', ALL, 1),
      await store.roomOfCode('AAA'),
      await append(store, 'r', [entry('r', 1)]),
    ]).toEqual([[], undefined, false]);
  });

  contract('what a driver would crash on or cut short is stopped before it', async () => {
    const store = await withRoom();
    for (const value of ['a\0b', true, Buffer.from('a')]) {
      await expect(append(store, 'r', [entry('r', 1, { delta: value })])).rejects.toThrow();
      await expect(store.roomOfCode(value)).rejects.toThrow('without NUL');
    }
    await store.check();
    expect(await store.heads(['r'])).toEqual(new Map([['r', 0]]));
  });

  contract('it opens again with what it held, unless a newer version has written it', async () => {
    const open = await STORES[kind]();
    const first = await open();
    await first.append(creation('r'));
    await first.close();
    const second = await open();
    expect(await second.entries('r', ALL, 5)).toHaveLength(1);
    await second.db.updateTable('meta').set({ value: 99 }).where('name', '=', 'format').execute();
    await second.close();
    await expect(open()).rejects.toThrow('format 99, from a newer Gridroom');
  });
});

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

  await testServer({ data: first.data, port: first.port });
  for (const room of [garbled, gapped]) {
    expect((await room.get('state')).body.error).toEqual({
      code: 'room-damaged',
      message: expect.stringContaining('entry 1'),
    });
    expect([await outcome(room.join('watch')), (await room.delete()).status]).toEqual(['room-damaged', 204]);
  }
  expect((await cached.state()).state).toEqual(host.state);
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
