import {
  chownSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { freePort, start } from './processes.ts';
import { program } from './programs.ts';
import { later, oncePerFile, tempFolder, until } from './scope.ts';

export const hasPostgres = program('initdb') !== undefined;
export const hasPgBouncer = program('pgbouncer') !== undefined;

const NOBODY = 65534;
const isRoot = process.getuid?.() === 0;

/** A folder, and the options that run a program in it. PostgreSQL refuses to run as root, and then runs as nobody. */
function workplace() {
  const folder = tempFolder();
  if (isRoot) chownSync(folder, NOBODY, NOBODY);
  return { folder, options: { cwd: folder, ...(isRoot && { uid: NOBODY, gid: NOBODY }) } };
}

const tool = (name: string) => join(dirname(realpathSync(program('initdb'))), name);

async function mustRun(command: string, args: string[], options: object) {
  const { status, stderr } = await start(command, args, options).ended;
  if (status !== 0) throw new Error(stderr);
}

async function queryAt(url: string, text: string, values: unknown[] = []) {
  const client = new pg.Client(url).on('error', () => {});
  await client.connect();
  return client
    .query(text, values)
    .then(({ rows }) => rows)
    .finally(() => client.end());
}

async function waitUntilUp(run: ReturnType<typeof start>, url: string) {
  await until(() => {
    if (run.hasEnded) throw new Error(run.stderr);
    return queryAt(url, 'select 1').catch(() => false);
  });
}

const urlOn = (port: number) => `postgres://gridroom@127.0.0.1:${port}/postgres`;

function databaseIn({ folder, options }, port: number, settings: string[] = []) {
  let run: ReturnType<typeof start>;
  const database = {
    url: urlOn(port),
    port,
    folder,
    query: (text: string, values: unknown[] = []) => queryAt(database.url, text, values),
    async start() {
      const flags = [
        '-D',
        'data',
        '-h',
        '127.0.0.1',
        '-p',
        `${port}`,
        '-k',
        '',
        // Tests crash the database and never the machine, so nothing has to reach the disk.
        ...['fsync=off', ...settings].flatMap((each) => ['-c', each]),
      ];
      const own = (run = start(tool('postgres'), flags, options));
      later(() => own.stop('SIGQUIT'));
      await waitUntilUp(own, database.url);
    },
    log: () => run.stderr,
    /** Stops it as a crash would: it has to recover from its write-ahead log. */
    crash: () => run.stop('SIGQUIT'),

    /** A standby that follows this database, and the way to fail over to it. */
    async standby() {
      const place = workplace();
      await mustRun(
        tool('pg_basebackup'),
        ['-d', database.url, '-D', 'data', '-R', '-c', 'fast', '--no-sync'],
        place.options,
      );
      const standby = databaseIn(place, await freePort());
      await standby.start();
      return {
        /** Lets it catch up and then stops it, so that it misses all that follows. */
        async fallBehind() {
          const [{ lsn }] = await database.query('select pg_current_wal_flush_lsn() as lsn');
          await until(
            async () => (await standby.query('select pg_last_wal_replay_lsn() >= $1 as ok', [lsn]))[0].ok,
          );
          await standby.crash();
        },
        /** Crashes the primary, and promotes the standby under the primary's address, as a moved address would. */
        async takeOver() {
          await database.crash();
          const promoted = databaseIn(place, port);
          await promoted.start();
          await promoted.query('select pg_promote()');
          return promoted;
        },
      };
    },
  };
  return database;
}

/** A data folder as `initdb` leaves it. Copying it takes a fraction of the time that making another does. */
const pristineData = oncePerFile(async () => {
  const { folder, options } = workplace();
  const flags = ['-D', 'data', '-U', 'gridroom', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync'];
  await mustRun(tool('initdb'), flags, options);
  return join(folder, 'data');
});

/** Copies a data folder, so that it belongs to the user who runs PostgreSQL. */
function copyData(from: string, to: string) {
  mkdirSync(to, { mode: 0o700 });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, copy] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) copyData(source, copy);
    else copyFileSync(source, copy);
    if (isRoot) chownSync(copy, NOBODY, NOBODY);
  }
  if (isRoot) chownSync(to, NOBODY, NOBODY);
}

/** Whether PostgreSQL can be made to speak Italian here. */
export const hasItalian = hasPostgres && existsSync('/usr/share/i18n/locales/it_IT');

/** A throwaway PostgreSQL on a free loopback port. `files` are put in its data folder, by name. */
export async function postgres({ settings = [], files = {}, language = '' } = {}) {
  const place = workplace();
  if (language) {
    await mustRun('localedef', ['-i', language, '-f', 'UTF-8', `./${language}.UTF-8`], place.options);
    Object.assign(place.options, { env: { LOCPATH: place.folder } });
    settings = [...settings, `lc_messages=${language}.UTF-8`];
  }
  copyData(await pristineData(), join(place.folder, 'data'));
  for (const [name, content] of Object.entries<string>(files)) {
    const path = join(place.folder, 'data', name);
    writeFileSync(path, content, { mode: 0o600 });
    if (isRoot) chownSync(path, NOBODY, NOBODY);
  }
  const database = databaseIn(place, await freePort(), settings);
  await database.start();
  return database;
}

const sharedPostgres = oncePerFile(postgres);
let databases = 0;

/** The URL of an empty database, on a server that the tests of a file share. */
export async function newDatabase() {
  const [server, name] = [await sharedPostgres(), `test${++databases}`];
  await server.query(`create database ${name}`);
  return server.url.replace(/postgres$/, name);
}

/** A real PgBouncer in session mode, with its other settings at their defaults. Gives its URL. */
export async function pgBouncer(database: { port: number }) {
  const [{ folder, options }, port] = [workplace(), await freePort()];
  writeFileSync(join(folder, 'users.txt'), '"gridroom" ""\n');
  writeFileSync(
    join(folder, 'pgbouncer.ini'),
    `[databases]\npostgres = host=127.0.0.1 port=${database.port}\n[pgbouncer]\npool_mode = session\n` +
      `listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\nauth_type = trust\nauth_file = users.txt\n`,
  );
  await waitUntilUp(start(program('pgbouncer'), ['pgbouncer.ini'], options), urlOn(port));
  return urlOn(port);
}
