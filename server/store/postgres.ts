import { Kysely, PostgresDialect, sql, type CompiledQuery } from 'kysely';
import pg from 'pg';
import type { Logger } from 'pino';
import { messageOf } from '../../shared/refusal.ts';
import type { Stretch } from '../../shared/room/timeline.ts';
import { Batcher } from './batcher.ts';
import { bindable } from './bind.ts';
import { PostgresAppender } from './postgres-appender.ts';
import { PostgresListener, WAKE_CHANNEL } from './postgres-listener.ts';
import { FORMAT, migrate, readFormat } from './schema.ts';
import type { Tables } from './tables.ts';
import { DELTA_IF_SMALL, Store, type Answered, type Append, type CommandKey, type PageRow } from './store.ts';

const POOL_SIZE = 10;
const CONNECT_MS = 2000;
const STATEMENT_MS = 3000;
/** For what has to touch every entry of a room. */
const LONG_STATEMENT_MS = 120_000;
const PRESENCE_LASTS_MS = 4000;
/** Any number, as long as every Gridroom uses the same. */
const MIGRATION_LOCK = 0x67726964;

/** Rooms share these two reads, which come with every command: one where it is sent, and one where it is watched. */
const FIND_COMMANDS = `
  select place::int - 1 as place, found.*
  from unnest($1::text[], $2::text[], $3::text[]) with ordinality as wanted (id, command_id, author, place),
    lateral (
      select seq, author, command_id, command from entries
      where log = wanted.id and command_id = wanted.command_id and author = wanted.author limit 1
    ) as found`;
const READ_PAGES = `
  select place::int - 1 as place, page.*
  from unnest($1::text[], $2::int[], $3::int[], $4::int[]) with ordinality as wanted (id, first_seq, last_seq, most, place),
    lateral (
      select seq, time, author, ${DELTA_IF_SMALL} as delta from entries
      where log = wanted.id and seq between first_seq and last_seq order by seq limit most
    ) as page
  order by place, seq`;
const COMMANDS_AT_ONCE = 500;
const PAGES_AT_ONCE = 16;

interface Placed {
  readonly place: number;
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
  readonly #appender: PostgresAppender;
  readonly #findCommands = this.#sharedRead<Answered>('find-commands', FIND_COMMANDS, COMMANDS_AT_ONCE);
  readonly #readPages = this.#sharedRead<PageRow>('read-pages', READ_PAGES, PAGES_AT_ONCE);

  private constructor(
    private readonly pool: pg.Pool,
    db: Kysely<Tables>,
    private readonly listener: PostgresListener,
    logger: Logger,
  ) {
    super(db, logger);
    this.#appender = new PostgresAppender(pool, listener.sender, (code, cause) => this.failure(code, cause));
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

  append(append: Append): Promise<boolean> {
    return this.#appender.append(append);
  }

  override async answered(log: string, commands: readonly CommandKey[]): Promise<Answered[]> {
    return (
      await Promise.all(commands.map(({ id, author }) => this.#findCommands.add(bindable([log, id, author]))))
    ).flat();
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

  protected override pageRows(log: string, { from, to }: Stretch, most: number): Promise<PageRow[]> {
    return this.#readPages.add(bindable([log, from, to, most]));
  }

  /** Unlike Kysely's driver, the pool's own `query` discards a connection on which a query has failed. */
  protected override async execute<Row>({ sql: text, parameters }: CompiledQuery<Row>): Promise<Row[]> {
    return (await this.pool.query<Row & pg.QueryResultRow>(text, [...parameters])).rows;
  }

  /** A statement that takes each parameter as a list, with one value from each reader, and says whose each row is. */
  #sharedRead<Row>(
    name: string,
    text: string,
    largest: number,
  ): Batcher<readonly unknown[], Omit<Row & Placed, 'place'>[]> {
    return new Batcher(largest, async (readers) => {
      const values = readers[0]?.map((_, column) => readers.map((parameters) => parameters[column]));
      const { rows } = await this.pool.query<Row & Placed>({ name, text, values }).catch((error: unknown) => {
        throw this.failure('unavailable', error);
      });
      return (reader) => rows.filter(({ place }) => place === reader).map(({ place: _, ...row }) => row);
    });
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
