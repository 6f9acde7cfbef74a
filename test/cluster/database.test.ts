import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { PostgresStore, withPostgres } from '../../server/store/postgres.ts';
import { migrate } from '../../server/store/schema.ts';
import { SqliteFile } from '../../server/store/sqlite-file.ts';
import released from '../fixtures/release-1/rooms.json' with { type: 'json' };
import { call, move, place, roomAt, STEP } from '../support/api.ts';
import { selfSigned } from '../support/certificate.ts';
import { hasItalian, hasPgBouncer, hasPostgres, pgBouncer, postgres } from '../support/postgres.ts';
import { gridroom, serverProcess } from '../support/processes.ts';
import { onPath } from '../support/programs.ts';
import { faultyProxy } from '../support/proxy.ts';
import { releasedData, asViewersHaveIt } from '../support/releases.ts';
import { later, outcome, times, until } from '../support/scope.ts';
import { SILENT, testServer } from '../support/server.ts';

const serverOn = (url: string, flags: string[] = []) => serverProcess(['--database-url', url, ...flags]);
const accepted = (send: () => Promise<unknown>) => until(async () => (await outcome(send())) === 'accepted');
const seqsOf = async (database, { id }) =>
  (await database.query('select seq from entries where log = $1 order by seq', [id])).map(({ seq }) => seq);

/** Waits until each viewer holds exactly what a newcomer is told by a server that knows only the store. */
async function expectEqualToStore(url: string, pairs) {
  const fresh = await serverOn(url);
  for (const [room, viewer] of pairs) {
    const told = await room.via(fresh.url).join(viewer.role, { token: viewer.token });
    const view = ({ seq, room: state, ownBoard, access }) => [seq, state, ownBoard?.own, access.names];
    await until(() => viewer.status === 'live' && isDeepStrictEqual(view(viewer), view(told))).catch(() =>
      expect(view(viewer)).toEqual(view(told)),
    );
  }
}

describe.skipIf(!hasPostgres)('when a standby that is behind takes over', () => {
  test('only the lost commits are lost, and every viewer ends equal to the store', async () => {
    const database = await postgres();
    const server = await serverOn(database.url);
    const [busy, quiet, racing] = [
      await server.room(),
      await server.room(),
      await server.room({ game: 'jewels' }),
    ];
    const [host, watcher, racer] = [
      await busy.join('host'),
      await quiet.join('screen'),
      await racing.join('play'),
    ];
    const { seat } = (await quiet.post('seats')).body;
    for (const _ of times(3, Number)) await host.send(STEP);
    await racing.send({ type: 'start-activity', activity: 'race', from: 'present' });
    await (await until(() => racer.ownBoard)).send(move('east'));
    const standby = await database.standby();
    await standby.fallBehind();

    for (const _ of times(2, Number)) await host.send(STEP);
    await quiet.send({ type: 'rename', seat, name: 'Lost' });
    await racer.ownBoard.send(move('east'));
    const lostPlayer = await quiet.join('play');
    const lostViewer = await (await server.room()).join('watch');
    const promoted = await standby.takeOver();

    await accepted(() => busy.send(STEP));
    expect(await seqsOf(promoted, busy)).toEqual([0, 1, 2, 3, 4]);
    await until(() => lostPlayer.error?.code === 'bad-key' && lostViewer.error?.code === 'room-not-found');
    await expectEqualToStore(promoted.url, [
      [busy, host],
      [quiet, watcher],
      [racing, racer],
    ]);
    expect(host.state.epoch).toBe(4);
    expect(watcher.access.names).toEqual({});
    expect(racer.ownBoard.state.robot).toEqual({ row: 0, col: 1 });
    expect(server.run.stderr).toContain('The database has lost entries');
  });

  test('a server and a viewer that slept through it do not build on entries that were replaced', async () => {
    const database = await postgres();
    const [awake, asleep] = [await serverOn(database.url), await serverOn(database.url)];
    const room = await awake.room({ game: 'jewels', rules: 'classic' });
    const proxy = await faultyProxy(awake.url);
    const [away, there] = [await room.via(proxy.url).join('watch'), await room.via(asleep.url).join('watch')];
    const standby = await database.standby();
    await standby.fallBehind();
    await room.send(move('east'));
    await until(() => away.seq === 1 && there.seq === 1);
    proxy.set('lose');
    asleep.run.child.kill('SIGSTOP');
    const promoted = await standby.takeOver();

    await accepted(() => room.send(move('south')));
    asleep.run.child.kill('SIGCONT');
    await accepted(() => room.via(asleep.url).send(move('south')));
    proxy.set('none');
    await expectEqualToStore(promoted.url, [
      [room, away],
      [room, there],
    ]);
    expect(away.state.robot).toEqual({ row: 2, col: 0 });
  });
});

describe.skipIf(!hasPostgres)('PostgreSQL', () => {
  test('takes no append that was decided on another entry than the one that it has', async () => {
    const store = await PostgresStore.open((await postgres()).url, SILENT);
    later(() => store.close());
    const entry = (seq) => ({
      log: 'r',
      seq,
      time: 10 + seq,
      author: 'host',
      command_id: null,
      command: null,
      delta: '{}',
      turn: 0,
      rewind_to: null,
      measures: null,
    });
    await store.append({ log: 'r', creates: { parent: null }, entries: [entry(0)], secrets: {} });
    expect(await store.append({ log: 'r', after: 9, entries: [entry(1)], secrets: { name: 'x' } })).toBe(
      false,
    );
    expect((await store.secrets('r')).size).toBe(0);
    expect(await store.append({ log: 'r', after: 10, entries: [entry(1)], secrets: {} })).toBe(true);
  });

  test.each([
    ['an ERROR', "raise 'no'", 'unavailable'],
    ['a FATAL', 'perform pg_terminate_backend(pg_backend_pid()), pg_sleep(1)', 'timeout'],
  ])('after %s in a commit, the answer is honest', async (_severity, statement, code) => {
    const database = await postgres();
    const room = await (await serverOn(database.url)).room();
    await database.query(`create function fail() returns trigger language plpgsql as $$ begin ${statement}; return new; end $$;
      create constraint trigger fail after insert on entries deferrable initially deferred for each row execute function fail()`);
    expect(await outcome(room.send(STEP))).toBe(code);
  });

  test('the owner and a request to come in reach a room through any server, and a backup is left to pg_dump', async () => {
    const database = await postgres();
    const key = 'key-of-the-owner';
    const [one, other] = [
      await serverOn(database.url, ['--owner-key', key]),
      await serverOn(database.url, ['--owner-key', key]),
    ];
    const room = await one.room({ game: 'ocean', title: '8A' });
    const [card] = (await room.post('roster', { names: ['Ana'] })).body.seats;
    expect((await call(other.url, 'api/rooms', { key })).body.rooms).toMatchObject([
      { id: room.id, title: '8A', players: 1 },
    ]);

    const owner = await room.via(other.url).join('host', { token: key });
    const request = (await room.post('join-requests', { name: 'Ana' }, room.keys.play)).body;
    await until(() => owner.access.joinRequests);
    await room.via(other.url).post(`join-requests/${request.id}`, { seat: card.seat }, key);
    const { token } = (await room.get('join-status', request.key)).body;
    expect((await room.join('play', { token })).seat).toBe(card.seat);

    for (const method of ['GET', 'PUT'])
      expect((await call(one.url, 'api/backup', { key, method })).code).toBe('sqlite-only');
    expect((await room.delete(key)).status).toBe(204);
    expect((await call(other.url, 'api/rooms', { key })).body.rooms).toEqual([]);
  });

  test.skipIf(!hasItalian)(
    "in a database that speaks Italian, one room's failure fails no other",
    async () => {
      const database = await postgres({ language: 'it_IT' });
      const server = await serverOn(database.url);
      const rooms = await Promise.all(times(6, () => server.room()));
      const hosts = await Promise.all(rooms.map((room) => room.socket('host')));
      await Promise.all(hosts.map(({ first }) => first('ready')));
      await database.query(`alter table entries add check (log <> '${rooms[3].id}' or seq = 0)`);
      const answers = await Promise.all(
        hosts.map(({ socket }) => socket.emitWithAck('command', { command: STEP })),
      );
      expect(database.log()).toContain('ERRORE');
      expect(answers.map(({ seq, error }) => seq ?? error.code)).toEqual([1, 1, 1, 'unavailable', 1, 1]);
    },
  );

  test.skipIf(!onPath(['prlimit']))('after a PANIC in a commit, the outcome is called unknown', async () => {
    const database = await postgres({ settings: ['wal_writer_delay=10s'] });
    const store = await PostgresStore.open(database.url, SILENT);
    const server = await testServer({ store });
    const room = await server.room();
    await room.send(STEP);
    // A process that cannot write the write-ahead log panics.
    const backends = await database.query(
      "select pid from pg_stat_activity where application_name = 'gridroom'",
    );
    const asOwner = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
    for (const { pid } of backends) execFileSync('prlimit', [`--pid=${pid}`, '--fsize=1:'], asOwner);
    const answer = await room.post('commands', { command: STEP });
    expect(answer.body.error).toEqual({
      code: 'timeout',
      message: expect.stringContaining('may or may not'),
    });
    expect(database.log()).toContain('PANIC');
  });

  test.skipIf(!hasPgBouncer)(
    'behind PgBouncer in session mode, a room is played, notified and deleted',
    async () => {
      const database = await postgres();
      const url = await pgBouncer(database);
      const [first, second] = await Promise.all([serverOn(url), serverOn(url)]);
      const room = await first.room();
      const player = await room.via(second.url).join('play');
      await player.send(place({ row: 19, col: 0 }));
      const seq = await room.send(STEP);
      await until(() => player.seq === seq);
      const listening = await database.query("select from pg_stat_activity where query = 'listen gridroom'");
      expect(listening).toHaveLength(2);
      expect((await room.delete()).status).toBe(204);
      await until(() => player.error?.code === 'room-not-found');
    },
  );

  test('a statement that hangs is cancelled, and a server keeps to 11 connections', async () => {
    const database = await postgres();
    const server = await serverOn(database.url);
    const rooms = await Promise.all(times(20, () => server.room()));
    await database.query(`create function hang() returns trigger language plpgsql as $$ begin perform pg_sleep(60); return new; end $$;
      create trigger hang before insert on entries for each row execute function hang()`);
    const answers = Promise.all(rooms.map((room) => outcome(room.send(STEP))));
    const count = async (where) =>
      (await database.query(`select from pg_stat_activity where ${where}`)).length;
    await until(async () => (await count("wait_event = 'PgSleep'")) >= 10);
    expect(await count("application_name = 'gridroom'")).toBe(11);
    expect(await answers).toEqual(times(20, () => 'unavailable'));
  });

  test.skipIf(!onPath(['openssl']))(
    'a self-signed certificate is refused with two ways forward, and both work',
    async () => {
      const { key, cert, file: certificate } = selfSigned();
      const files = { 'server.key': key, 'server.crt': cert };
      const url = `${(await postgres({ settings: ['ssl=on'], files })).url}?sslmode=require`;
      const { stderr } = await gridroom([
        'serve',
        '--host',
        '127.0.0.1',
        '--port',
        '0',
        '--database-url',
        url,
      ]);
      expect(stderr).toMatch(/certificate is not trusted.*sslrootcert=FILE.*uselibpqcompat=true/);
      for (const way of [`sslrootcert=${certificate}`, 'uselibpqcompat=true'])
        expect((await call((await serverOn(`${url}&${way}`)).url, 'healthz')).status).toBe(200);
    },
  );

  test('a database in another encoding than UTF-8 is refused by name', async () => {
    const database = await postgres();
    await database.query("create database latin encoding 'LATIN1' template template0");
    await expect(PostgresStore.open(database.url.replace(/postgres$/, 'latin'), SILENT)).rejects.toThrow(
      'encoding is LATIN1',
    );
  });

  test("the first release's rooms move up with their titles, and so does a damaged one", async () => {
    const [database, data] = [await postgres(), releasedData(1)];
    const [damaged, ...whole] = released;
    const file = new SqliteFile(join(data, 'gridroom.db'));
    const titles = new Map(file.rows('select id, title from logs'));
    file.run('delete from entries where log = ? and seq = 1', [damaged.made.id]);
    await file.db.destroy();
    expect(
      (await gridroom(['move-to-postgres', '--data', data, '--database-url', database.url])).status,
    ).toBe(0);

    const { url } = await serverOn(database.url);
    for (const { made, whole: state } of whole) {
      const host = await roomAt(url, made).join('host');
      expect(host.room).toMatchObject(asViewersHaveIt(state));
      expect(host.access.title).toBe(titles.get(made.id));
    }
    expect(await seqsOf(database, damaged.made)).not.toContain(1);
    // The SQLite file is kept.
    expect((await roomAt((await testServer({ data })).url, whole[0].made).get('state')).status).toBe(200);
  });

  test('a database of the first format is migrated, and keeps its titles', async () => {
    const database = await postgres();
    await withPostgres({ connectionString: database.url }, (db) => migrate(db, 'postgres', 0, { to: 1 }));
    const file = new SqliteFile(releasedCopy());
    for (const table of ['logs', 'entries', 'snapshots', 'secrets']) {
      const rows = JSON.stringify(await file.db.selectFrom(table).selectAll().execute());
      await database.query(`insert into ${table} select * from json_populate_recordset(null::${table}, $1)`, [
        rows,
      ]);
    }
    const titles = new Map(file.rows('select id, title from logs'));
    await file.db.destroy();

    const { url } = await serverOn(database.url);
    for (const { made, whole } of released) {
      const host = await roomAt(url, made).join('host');
      expect(host.room).toMatchObject(asViewersHaveIt(whole));
      expect(host.access.title).toBe(titles.get(made.id));
    }
    expect([...titles.values()].filter(Boolean)).not.toEqual([]);
  });
});

function releasedCopy() {
  return join(releasedData(1), 'gridroom.db');
}
