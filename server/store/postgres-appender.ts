import pg from 'pg';
import type { Refusal } from '../../shared/refusal.ts';
import { Batcher } from './batcher.ts';
import { bindable } from './bind.ts';
import { WAKE_CHANNEL } from './postgres-listener.ts';
import { ENTRY_COLUMNS, type EntryRow } from './tables.ts';
import type { Append } from './store.ts';

const LARGEST_BATCH = 100;
/** An append with more text than this would keep the other rooms of its batch waiting. */
const SHARED_BYTES = 16_384;

/** SQLSTATE codes that mean that someone else was first: unique, foreign key (or a gap), and deadlock. */
const SOMEONE_WAS_FIRST = new Set(['23505', '23503', '40P01']);

const ENTRIES = `unnest($1::text[], $2::int[], $3::float8[], $4::text[], $5::text[], $6::text[], $7::text[],
  $8::int[], $9::int[], $10::text[]) as added (${ENTRY_COLUMNS.join()})`;

/**
 * The whole append is one statement. It commits without another word from us, so a server that freezes
 * holds no lock, and the notification goes out exactly if it commits. It returns no row if it does not follow on.
 */
const APPEND_ONE = `
  with follows as (
    select where $13::float8 is null
      or exists (select from entries where log = $12 and seq = ($2::int[])[1] - 1 and time = $13)
  ),
  made as (insert into logs select $12, $14 where $15::boolean),
  logged as (insert into entries select * from ${ENTRIES} where exists (select from follows)),
  kept as (
    insert into secrets select $12, * from unnest($16::text[], $17::text[]) where exists (select from follows)
    on conflict (log, name) do update set value = excluded.value
  )
  select 0 as place, pg_notify('${WAKE_CHANNEL}', $11 || ' ' || $12) from follows`;

/**
 * The entries of many logs. It returns the places of those that followed on, and leaves out the others, and any whose
 * log is being deleted. All servers write logs in one order, so two such statements cannot wait for each other.
 */
const APPEND_MANY = `
  with follows as materialized (
    select id, place::int - 1 as place
    from unnest($12::text[], $13::int[], $14::float8[]) with ordinality as wanted (id, first_seq, after, place),
      lateral (select seq, time from entries where log = wanted.id order by seq desc limit 1) as head,
      lateral (select from logs where logs.id = wanted.id for key share skip locked) as unlocked
    where head.seq = first_seq - 1 and head.time = after
  ),
  logged as (insert into entries select * from ${ENTRIES} where log in (select id from follows) order by log, seq)
  select place, pg_notify('${WAKE_CHANNEL}', $11 || ' ' || id) from follows`;

/**
 * The SQLSTATE codes that can come after a commit: a broken connection (08), a lack of resources (53), a shutdown
 * (57P), a failing disk (58) and an internal error (XX000). An error's severity would tell too, but it is translated.
 */
const MAY_FOLLOW_A_COMMIT = /^(08|53|57P|58|XX000)/;

/** Whether an error proves that its statement rolled back. */
function provesRollback(error: unknown): boolean {
  return error instanceof pg.DatabaseError && !!error.code && !MAY_FOLLOW_A_COMMIT.test(error.code);
}

function columnsOf(entries: readonly EntryRow[]): unknown[] {
  return ENTRY_COLUMNS.map((column) => bindable(entries.map((entry) => entry[column])));
}

function mayShare({ creates, after, entries, secrets }: Append): boolean {
  const bytes = entries.reduce((sum, { delta }) => sum + delta.length, 0);
  return !creates && after !== undefined && Object.keys(secrets).length === 0 && bytes <= SHARED_BYTES;
}

/** Appends to PostgreSQL. Rooms that are busy together share a statement, and with it the wait for the disk. */
export class PostgresAppender {
  readonly #batcher = new Batcher<Append, boolean | Promise<boolean>>(LARGEST_BATCH, (appends) =>
    this.#appendMany(appends),
  );
  /** The logs that are in a batch. The shared statement cannot tell two appends to one log apart. */
  readonly #sharing = new Set<string>();

  constructor(
    private readonly pool: pg.Pool,
    /** Marks our notifications. */
    private readonly sender: string,
    private readonly failure: (code: 'unavailable' | 'timeout', cause: unknown) => Refusal,
  ) {}

  async append(append: Append): Promise<boolean> {
    if (!mayShare(append) || this.#sharing.has(append.log)) return this.#appendOne(append);
    // What cannot be stored is refused here, before it has company.
    columnsOf(append.entries);
    this.#sharing.add(append.log);
    try {
      return await this.#batcher.add(append);
    } finally {
      this.#sharing.delete(append.log);
    }
  }

  async #appendOne({ log, creates, after, entries, secrets }: Append): Promise<boolean> {
    const values = [
      ...columnsOf(entries),
      ...bindable([this.sender, log, after ?? null, creates?.parent ?? null]),
      creates !== undefined,
      bindable(Object.keys(secrets)),
      bindable(Object.values(secrets)),
    ];
    return (await this.#commit({ name: 'append-one', text: APPEND_ONE, values })).size > 0;
  }

  /** Whatever the shared statement has certainly not written is tried alone, so that one room's fault fails no other. */
  async #appendMany(appends: readonly Append[]): Promise<(place: number) => boolean | Promise<boolean>> {
    const values = [
      ...columnsOf(appends.flatMap(({ entries }) => entries)),
      this.sender,
      appends.map(({ log }) => log),
      appends.map(({ entries }) => entries[0]?.seq),
      appends.map(({ after }) => after),
    ];
    const written = await this.#commit({ name: 'append-many', text: APPEND_MANY, values }).catch(
      (error: unknown) => {
        if (error instanceof Error && provesRollback(error.cause)) return new Set();
        throw error;
      },
    );
    return (place) => written.has(place) || (!!appends[place] && this.#appendOne(appends[place]));
  }

  /** The places of the appends that a statement has written: none, if someone else was first. */
  async #commit(query: pg.QueryConfig): Promise<ReadonlySet<number>> {
    const client = await this.pool.connect().catch((error: unknown) => {
      throw this.failure('unavailable', error);
    });
    try {
      const { rows } = await client.query<{ place: number }>(query);
      client.release();
      return new Set(rows.map(({ place }) => place));
    } catch (error) {
      const wasSecond = error instanceof pg.DatabaseError && SOMEONE_WAS_FIRST.has(error.code ?? '');
      // A connection that has failed in any other way may lead to a database that has become a standby.
      client.release(!wasSecond);
      if (wasSecond) return new Set();
      throw this.failure(provesRollback(error) ? 'unavailable' : 'timeout', error);
    }
  }
}
