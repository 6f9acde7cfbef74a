import { Kysely, PostgresDialect, sql, type CompiledQuery } from 'kysely';
import pg from 'pg';
import type { Logger } from 'pino';
import { bindable } from './bind.ts';
import { PostgresListener, WAKE_CHANNEL } from './postgres-listener.ts';
import { ENTRY_COLUMNS, FORMAT, migrate, readFormat, type Tables } from './schema.ts';
import { Store, type Append } from './store.ts';

const POOL_SIZE = 10;
const CONNECT_MS = 2000;
const STATEMENT_MS = 3000;
/** For what has to touch every entry of a room. */
const LONG_STATEMENT_MS = 120_000;
const PRESENCE_LASTS_MS = 4000;
/** Any number, as long as every Gridroom uses the same. */
const MIGRATION_LOCK = 0x67726964;

/** SQLSTATE codes that mean that someone else was first: unique, foreign key, and deadlock. */
const SOMEONE_WAS_FIRST = new Set(['23505', '23503', '40P01']);

/**
 * The whole append is one statement. It commits without another word from us, so a server that freezes
 * holds no lock, and the notification goes out exactly if it commits.
 */
const APPEND = `
  with made as (insert into logs select $1, $2, $3 where $3::text is not null),
  logged as (
    insert into entries
    select $1, * from unnest($4::int[], $5::float8[], $6::text[], $7::text[], $8::text[], $9::text[], $10::int[], $11::int[], $12::text[])
  ),
  kept as (
    insert into secrets select $1, * from unnest($13::text[], $14::text[])
    on conflict (log, name) do update set value = excluded.value
  )
  select pg_notify('${WAKE_CHANNEL}', $15 || ' ' || $1)`;

/** The store that any number of servers share. PostgreSQL does the ordering, the durability and the waking. */
export class PostgresStore extends Store {
  readonly isShared = true;

  private constructor(
    private readonly pool: pg.Pool,
    db: Kysely<Tables>,
    private readonly listener: PostgresListener,
    logger: Logger,
  ) {
    super(db, logger);
  }

  /** Connects, and makes or migrates the tables. Servers may start together. */
  static async open(url: string, logger: Logger): Promise<PostgresStore> {
    const settings = {
      connectionString: url,
      connectionTimeoutMillis: CONNECT_MS,
      keepAlive: true,
      application_name: 'gridroom',
    };
    await migrateAlone(settings);
    const pool = new pg.Pool({
      ...settings,
      max: POOL_SIZE,
      statement_timeout: STATEMENT_MS,
      query_timeout: STATEMENT_MS + 1000,
    });
    // A connection that breaks while idle is replaced, and one that breaks in use fails its query.
    pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
    const listener = new PostgresListener({ ...settings, query_timeout: STATEMENT_MS });
    await listener.start();
    return new PostgresStore(pool, new Kysely({ dialect: new PostgresDialect({ pool }) }), listener, logger);
  }

  async append({ log, creates, entries, secrets }: Append): Promise<boolean> {
    const columns = ENTRY_COLUMNS.slice(1).map((column) => bindable(entries.map((entry) => entry[column])));
    const values = [
      ...bindable([log, creates?.parent ?? null, creates?.title ?? null]),
      ...columns,
      bindable(Object.keys(secrets)),
      bindable(Object.values(secrets)),
      this.listener.sender,
    ];
    const client = await this.pool.connect().catch((error: unknown) => {
      throw this.failure('unavailable', error);
    });
    try {
      await client.query({ name: 'append', text: APPEND, values });
      client.release();
      return true;
    } catch (error) {
      // Only an ERROR from the database proves that it rolled back. A broken connection proves nothing.
      const code =
        error instanceof pg.DatabaseError && !/^(08|57P)/.test(error.code ?? '08') ? error.code : undefined;
      client.release(code === undefined);
      if (code !== undefined && SOMEONE_WAS_FIRST.has(code)) return false;
      throw this.failure(code === undefined ? 'timeout' : 'unavailable', error);
    }
  }

  override onWake(listener: (log: string) => void): void {
    this.listener.onWake = listener;
  }

  override async delete(room: string): Promise<void> {
    // Several statements in one message run without us too. Such a message takes no parameters.
    const id = pg.escapeLiteral(room);
    const text = `set local statement_timeout = ${LONG_STATEMENT_MS};
      delete from logs where id = ${id}; select pg_notify('${WAKE_CHANNEL}', '- ' || ${id})`;
    const query = { text, query_timeout: LONG_STATEMENT_MS };
    await this.pool.query(query).catch((error: unknown) => {
      throw this.failure('timeout', error);
    });
  }

  override async exchangePresence(node: string, rooms: string): Promise<string[]> {
    // By the database's clock, which is the only one that all servers share.
    const now = sql`(extract(epoch from clock_timestamp()) * 1000)`;
    const query = sql<{ rooms: string }>`
      with mine as (
        insert into presence values (${node}, ${now} + ${PRESENCE_LASTS_MS}, ${rooms})
        on conflict (node) do update set expires = excluded.expires, rooms = excluded.rooms
      ),
      swept as (delete from presence where node <> ${node} and expires < ${now} - 3600000)
      select rooms from presence where node <> ${node} and expires > ${now} order by node`;
    return (await this.run({ compile: () => query.compile(this.db) })).map((row) => row.rooms);
  }

  override async close(): Promise<void> {
    await this.listener.stop();
    await this.pool.end();
  }

  /** Unlike Kysely's driver, the pool's own `query` discards a connection on which a query has failed. */
  protected override async execute<Row>({ sql: text, parameters }: CompiledQuery<Row>): Promise<Row[]> {
    return (await this.pool.query<Row & pg.QueryResultRow>(text, [...parameters])).rows;
  }
}

/** Runs work on a connection of its own, whose transaction the database ends if we freeze in it. */
export async function withPostgres<Result>(
  settings: pg.PoolConfig,
  work: (db: Kysely<Tables>) => Promise<Result>,
): Promise<Result> {
  const pool = new pg.Pool({ ...settings, max: 1, idle_in_transaction_session_timeout: 10_000 }).on(
    'error',
    () => {},
  );
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  try {
    return await work(db);
  } finally {
    await db.destroy();
  }
}

function formatOf(db: Kysely<Tables>): Promise<number> {
  return readFormat(db, async (name) => {
    const query = sql`select 1 from pg_tables where schemaname = current_schema() and tablename = ${name}`;
    return (await query.execute(db)).rows.length > 0;
  });
}

function migrateAlone(settings: pg.PoolConfig): Promise<void> {
  return withPostgres(settings, async (db) => {
    if ((await formatOf(db)) === FORMAT) return;
    await db.transaction().execute(async (transaction) => {
      await sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`.execute(transaction);
      await migrate(transaction, await formatOf(transaction));
    });
  });
}
