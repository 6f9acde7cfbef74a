import { sql, type Kysely } from 'kysely';
import type { Logger } from 'pino';
import { readSqlite } from './backup.ts';
import { PostgresStore, withPostgres } from './postgres.ts';
import { COPYING_SETTING } from './schema.ts';
import type { Tables } from './tables.ts';
import { SqliteStore } from './sqlite.ts';

const ROWS_AT_ONCE = 500;

async function copyTable(from: Kysely<Tables>, to: Kysely<Tables>, table: keyof Tables): Promise<void> {
  // A parent is older than its children, so the order of insertion satisfies every reference.
  for (let after = 0; ;) {
    const { rows } = await sql<Tables[typeof table] & { position: number }>`
      select rowid as position, * from ${sql.table(table)} where rowid > ${after} order by rowid limit ${ROWS_AT_ONCE}
    `.execute(from);
    const last = rows.at(-1);
    if (!last) return;
    await to
      .insertInto(table)
      .values(rows.map(({ position: _, ...row }) => row))
      .execute();
    after = last.position;
  }
}

/**
 * Copies every room of a SQLite store into PostgreSQL, all or nothing, and gives their number. The store's
 * server must have stopped, or what it acknowledged after the copy would be left behind.
 */
export async function moveToPostgres(folder: string, url: string, logger: Logger): Promise<number> {
  await (await readSqlite(folder)).file.db.destroy();
  const source = await SqliteStore.open(folder, logger);
  try {
    await source.finishDeleting();
    await (await PostgresStore.open(url, logger)).close();
    await withPostgres({ connectionString: url }, (target) =>
      target.transaction().execute(async (transaction) => {
        await sql`select set_config(${COPYING_SETTING}, 'on', true)`.execute(transaction);
        for (const table of ['logs', 'entries', 'snapshots', 'secrets'] as const)
          await copyTable(source.db, transaction, table);
      }),
    );
    return (await source.roomsUnusedSince(Number.MAX_SAFE_INTEGER)).length;
  } catch (cause) {
    if (!(cause instanceof Error && 'code' in cause && cause.code === '23505')) throw cause;
    throw new Error(
      'The database already has one of these rooms, or one of their join codes. Nothing was copied.',
      { cause },
    );
  } finally {
    await source.close();
  }
}
