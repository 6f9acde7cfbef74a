import { chownSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { freePort, start } from './processes.ts';
import { program } from './programs.ts';
import { later, tempFolder, until } from './scope.ts';

export const hasPostgres = program('initdb') !== undefined;

const NOBODY = 65534;

/** A throwaway PostgreSQL on a free loopback port. It refuses to run as root, so under root it runs as nobody. */
export async function postgres() {
  const [folder, port] = [tempFolder(), await freePort()];
  const isRoot = process.getuid?.() === 0;
  if (isRoot) chownSync(folder, NOBODY, NOBODY);
  const options = { cwd: folder, ...(isRoot && { uid: NOBODY, gid: NOBODY }) };
  const initdb = realpathSync(program('initdb'));
  const made = await start(
    initdb,
    ['-D', 'data', '-U', 'gridroom', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync'],
    options,
  ).ended;
  if (made.status !== 0) throw new Error(made.stderr);

  let run: ReturnType<typeof start>;
  const database = {
    url: `postgres://gridroom@127.0.0.1:${port}/postgres`,
    async query(text: string, values: unknown[] = []) {
      const client = new pg.Client(database.url).on('error', () => {});
      await client.connect();
      return client
        .query(text, values)
        .then(({ rows }) => rows)
        .finally(() => client.end());
    },
    async start() {
      run = start(
        join(dirname(initdb), 'postgres'),
        ['-D', 'data', '-h', '127.0.0.1', '-p', `${port}`, '-k', ''],
        options,
      );
      const own = run;
      later(() => own.stop('SIGQUIT'));
      await until(() => {
        if (own.hasEnded) throw new Error(own.stderr);
        return database.query('select 1').catch(() => false);
      });
    },
    /** Stops it as a crash would: it has to recover from its write-ahead log. */
    crash: () => run.stop('SIGQUIT'),
  };
  await database.start();
  return database;
}
