import { sql, type Kysely } from 'kysely';
import { moveWorkToOwnLogs } from './migration-5/move-work.ts';
import type { Tables } from './tables.ts';

/** The two databases. */
export type Dialect = 'sqlite' | 'postgres';

/** While this is set in a PostgreSQL transaction, entries are copied as they are, even those of a damaged room. */
export const COPYING_SETTING = 'gridroom.copying';

const FOLLOWS_NOTHING =
  'new.seq > 0 and not exists (select 1 from entries where log = new.log and seq = new.seq - 1)';

/** Triggers that refuse an entry whose predecessor is not there, as a broken constraint would. */
const NO_GAPS: Readonly<Record<Dialect, readonly string[]>> = {
  sqlite: [
    `create trigger entries_without_gaps before insert on entries when ${FOLLOWS_NOTHING}
      begin select raise(abort, 'The entry before this one is missing.'); end`,
  ],
  postgres: [
    `create function refuse_gap() returns trigger language plpgsql as $$ begin
      if ${FOLLOWS_NOTHING} and current_setting('${COPYING_SETTING}', true) is distinct from 'on' then
        raise foreign_key_violation using message = 'The entry before this one is missing.';
      end if;
      return new;
    end $$`,
    'create trigger entries_without_gaps before insert on entries for each row execute function refuse_gap()',
  ],
};

/** The conditions of two partial indexes. A query uses such an index only if it repeats its condition word for word. */
export const IS_ABOUT_ACTIVITY = `delta like '{"type":"activity-%'`;
/** See {@link IS_ABOUT_ACTIVITY}. */
export const IS_CARD = "name like 'card:%'";

/** It only makes the record quick to read, and making it reads every entry. */
export const INDEX_ACTIVITIES = `create index if not exists entries_of_activities on entries (log, seq) where ${IS_ABOUT_ACTIVITY}`;

/** Each takes a store to the next format. A released one is never edited: add another. */
const MIGRATIONS: readonly ((
  db: Kysely<Tables>,
  dialect: Dialect,
  unreadable: ReadonlySet<string>,
) => Promise<void>)[] = [
  async (db) => {
    const log = sql`log text not null references logs (id) on delete cascade`;
    const statements = [
      sql`create table logs (
        id text primary key, parent text references logs (id) on delete cascade, title text not null)`,
      sql`create index logs_by_parent on logs (parent) where parent is not null`,
      sql`create table entries (
        ${log}, seq integer not null, time double precision not null, author text not null,
        command_id text, command text, delta text not null,
        turn integer not null, rewind_to integer, measures text,
        primary key (log, seq))`,
      sql`create unique index entries_by_command on entries (log, command_id, author) where command_id is not null`,
      sql`create index entries_that_rewind on entries (log, seq, rewind_to) where rewind_to is not null`,
      sql`create table snapshots (${log}, seq integer not null, state text not null, primary key (log, seq))`,
      sql`create table secrets (${log}, name text not null, value text not null, primary key (log, name))`,
      sql`create unique index secrets_by_code on secrets (value) where name = 'code'`,
      sql`create table presence (node text primary key, expires double precision not null, rooms text not null)`,
    ];
    for (const statement of statements) await statement.execute(db);
  },
  // The tables stay. Own boards' entries no longer repeat the puzzle, which an older release could not replay.
  () => Promise.resolve(),
  async (db, dialect) => {
    // With the title among the secrets, one small table holds all the text that people have typed.
    await sql`insert into secrets select id, 'title', title from logs where title <> ''`.execute(db);
    await sql`alter table logs drop column title`.execute(db);
    await sql`drop index logs_by_parent`.execute(db);
    await sql`create index logs_by_parent on logs (parent, id) where parent is not null`.execute(db);
    for (const statement of NO_GAPS[dialect]) await sql.raw(statement).execute(db);
  },
  async (db, dialect) => {
    // A SQLite store gets this when it is opened, so that a damaged page does not fail the migration.
    if (dialect === 'postgres') await sql.raw(INDEX_ACTIVITIES).execute(db);
    await sql.raw(`create unique index secrets_by_card on secrets (value) where ${IS_CARD}`).execute(db);
  },
  (db, _dialect, unreadable) => moveWorkToOwnLogs(db, unreadable),
];

/** The stored format that this release writes. */
export const FORMAT = MIGRATIONS.length;

/** The format of a store, 0 for an empty one. Only reads, and throws if the format is newer than ours. */
export async function readFormat(
  db: Kysely<Tables>,
  hasTable: (name: string) => Promise<boolean>,
): Promise<number> {
  if (!(await hasTable('meta'))) return 0;
  const row = await db
    .selectFrom('meta')
    .select('value')
    .where('name', '=', 'format')
    .executeTakeFirstOrThrow();
  if (row.value > FORMAT) {
    throw new Error(
      `The store has format ${row.value}, from a newer Gridroom; this one reads up to format ${FORMAT}. ` +
        'Nothing was changed. Update Gridroom to open it.',
    );
  }
  return row.value;
}

/** The rooms that lie on damaged pages of a SQLite file. To touch one would fail the whole transaction of a migration. */
export async function unreadableRooms(db: Kysely<Tables>): Promise<Set<string>> {
  const rooms = new Set<string>();
  for (const { id, parent } of await db.selectFrom('logs').select(['id', 'parent']).execute())
    await sql`select sum(length(delta)) from entries where log = ${id}`
      .execute(db)
      .catch(() => rooms.add(parent ?? id));
  return rooms;
}

/** Brings a store from its format to ours. Call it inside a transaction that keeps other servers out. */
export async function migrate(
  db: Kysely<Tables>,
  dialect: Dialect,
  from: number,
  { to = FORMAT, unreadable = new Set<string>() } = {},
): Promise<void> {
  if (from === 0) {
    await sql`create table meta (name text primary key, value integer not null)`.execute(db);
    await sql`insert into meta values ('format', 0), ('probe', 0)`.execute(db);
  }
  for (const migration of MIGRATIONS.slice(from, to)) await migration(db, dialect, unreadable);
  await db.updateTable('meta').set({ value: to }).where('name', '=', 'format').execute();
}
