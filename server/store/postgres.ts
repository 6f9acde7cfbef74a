import { Kysely, PostgresDialect, sql, type CompiledQuery } from 'kysely';
import pg from 'pg';
import type { Logger } from 'pino';
import { messageOf } from '../../shared/refusal.ts';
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

/** SQLSTATE codes that mean that someone else was first: unique, foreign key (or a gap), and deadlock. */
const SOMEONE_WAS_FIRST = new Set(['23505', '23503', '40P01']);

/**
 * The whole append is one statement. It commits without another word from us, so a server that freezes
 * holds no lock, and the notification goes out exactly if it commits. It returns no row if it does not follow on.
 */
const APPEND = `
  with follows as (
    select where $16::float8 is null
      or exists (select from entries where log = $1 and seq = ($4::int[])[1] - 1 and time = $16)
  ),
  made as (insert into logs select $1, $2 where $3::boolean),
  logged as (
    insert into entries
    select $1, * from unnest($4::int[], $5::float8[], $6::text[], $7::text[], $8::text[], $9::text[], $10::int[], $11::int[], $12::text[])
    where exists (select from follows)
  ),
  kept as (
    insert into secrets select $1, * from unnest($13::text[], $14::text[]) where exists (select from follows)
    on conflict (log, name) do update set value = excluded.value
  )
  select pg_notify('${WAKE_CHANNEL}', $15 || ' ' || $1) from follows`;

/**
 * Whether an error proves that its statement rolled back. A FATAL or a PANIC may come after the commit, and so
 * may a broken connection, which a pooler reports as an ERROR of class 08.
 */
function provesRollback(error: unknown): boolean {
  return error instanceof pg.DatabaseError && error.severity === 'ERROR' && !error.code?.startsWith('08');
}

/** A pool whose connections each get a setting. It is sent as a statement, because poolers refuse it at start-up. */
function poolWith(config: pg.PoolConfig, setting: string): pg.Pool {
  // The pool waits for this, though its types do not say so.
  const onConnect = (client: pg.ClientBase): unknown => client.query(`set ${setting}`);
  const pool = new pg.Pool({ ...config, onConnect });
  // A connection that breaks while idle is replaced, and one that breaks in use fails its query.
  return pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
}

/** Adds what to do to the errors for a certificate that psql would have accepted. */
function explained(cause: unknown): unknown {
  const code = cause instanceof Error && 'code' in cause ? String(cause.code) : '';
  if (!/CERT|UNABLE_TO_VERIFY/.test(code)) return cause;
  return new Error(
    `Its certificate is not trusted (${messageOf(cause)}). Add "&sslrootcert=FILE" to the URL to trust it, ` +
      'or "&uselibpqcompat=true" to encrypt without checking it, as psql does with sslmode=require.',
    { cause },
  );
}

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
    const pool = poolWith(
      { ...settings, max: POOL_SIZE, query_timeout: STATEMENT_MS + 1000 },
      `statement_timeout = ${STATEMENT_MS}`,
    );
    const listener = new PostgresListener({ ...settings, query_timeout: STATEMENT_MS });
    await listener.start();
    return new PostgresStore(pool, new Kysely({ dialect: new PostgresDialect({ pool }) }), listener, logger);
  }

  async append({ log, creates, after, entries, secrets }: Append): Promise<boolean> {
    const columns = ENTRY_COLUMNS.slice(1).map((column) => bindable(entries.map((entry) => entry[column])));
    const values = [
      ...bindable([log, creates?.parent ?? null]),
      creates !== undefined,
      ...columns,
      bindable(Object.keys(secrets)),
      bindable(Object.values(secrets)),
      this.listener.sender,
      after ?? null,
    ];
    const client = await this.pool.connect().catch((error: unknown) => {
      throw this.failure('unavailable', error);
    });
    try {
      const { rowCount } = await client.query({ name: 'append', text: APPEND, values });
      client.release();
      return rowCount === 1;
    } catch (error) {
      const wasSecond = error instanceof pg.DatabaseError && SOMEONE_WAS_FIRST.has(error.code ?? '');
      // A connection that has failed in any other way may lead to a database that has become a standby.
      client.release(!wasSecond);
      if (wasSecond) return false;
      throw this.failure(provesRollback(error) ? 'unavailable' : 'timeout', error);
    }
  }

  override onWake(listener: (log: string) => void): void {
    this.listener.onWake = listener;
  }

  async delete(room: string): Promise<void> {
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
    // By the database's clock, which is the only one that all servers share. If that is set back, old rows lie
    // too far ahead to count.
    const now = sql`(extract(epoch from clock_timestamp()) * 1000)`;
    const query = sql<{ rooms: string }>`
      with mine as (
        insert into presence values (${node}, ${now} + ${PRESENCE_LASTS_MS}, ${rooms})
        on conflict (node) do update set expires = excluded.expires, rooms = excluded.rooms
      ),
      swept as (delete from presence where node <> ${node} and expires < ${now} - 3600000)
      select rooms from presence where node <> ${node} and expires between ${now} and ${now} + ${2 * PRESENCE_LASTS_MS} order by node`;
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
  const pool = poolWith({ ...settings, max: 1 }, 'idle_in_transaction_session_timeout = 10000');
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  try {
    return await work(db);
  } catch (error) {
    throw explained(error);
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
    const [{ server_encoding: encoding } = {}] = (
      await sql<{ server_encoding?: string }>`show server_encoding`.execute(db)
    ).rows;
    // SQL_ASCII keeps any bytes as they are. Every other encoding would refuse some students' names.
    if (encoding !== 'UTF8' && encoding !== 'SQL_ASCII')
      throw new Error(
        `The database's encoding is ${encoding}. Make one with "createdb --encoding UTF8 --template template0".`,
      );
    if ((await formatOf(db)) === FORMAT) return;
    await db.transaction().execute(async (transaction) => {
      await sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`.execute(transaction);
      await migrate(transaction, 'postgres', await formatOf(transaction));
    });
  });
}
