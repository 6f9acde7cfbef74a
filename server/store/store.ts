import type { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  sql,
  type Compilable,
  type CompiledQuery,
  type Kysely,
  type RawBuilder,
  type SelectQueryBuilder,
} from 'kysely';
import type { Logger } from 'pino';
import { messageOf, Refusal } from '../../shared/refusal.ts';
import type { Rewind, Stretch } from '../../shared/room/timeline.ts';
import { bindable } from './bind.ts';
import { IS_ABOUT_ACTIVITY, IS_CARD } from './schema.ts';
import type { EntryRow, LogRow, Tables } from './tables.ts';

/** What is written in one commit, or not at all. */
export interface Append {
  readonly log: string;
  /** Given with entry 0. */
  readonly creates?: Omit<LogRow, 'id'>;
  /**
   * The time of the entry that these follow. After a failover, the database may have another entry under that seq
   * than the one on which they were decided.
   */
  readonly after?: number;
  readonly entries: readonly EntryRow[];
  readonly secrets: Readonly<Record<string, string>>;
}

/** What replay needs of an entry. */
export type Logged = Pick<EntryRow, 'seq' | 'time' | 'author' | 'delta'>;

/** What tells an entry from the one that may have taken its place after a failover. */
export type EntryStamp = Pick<EntryRow, 'seq' | 'time'>;

/** What a resend needs of an entry. */
export type Answered = Pick<EntryRow, 'seq' | 'author' | 'command_id' | 'command'>;

/** What tells one command from every other in a log. */
export interface CommandKey {
  readonly author: string;
  readonly id: string;
}

/** An entry whose text is left out if it is large. */
export type PageRow = Omit<Logged, 'delta'> & { readonly delta: string | null };

/** The `delta` of a {@link PageRow}. */
export const DELTA_IF_SMALL = 'case when octet_length(delta) <= 8192 then delta end';

/** A copy of a store, to be read once. */
export interface Backup {
  readonly bytes: number;
  readonly content: Readable;
}

const LOG_FAILURES_EVERY_MS = 5000;
/** Each of them holds a whole board, which the database has to step over to reach its turn. */
const REWINDS_AT_ONCE = 16;

/** Snapshots go first, or one would be left with no entries after it. */
const FORGOTTEN_AT_ONCE = [
  ['snapshots', 16],
  ['entries', 500],
] as const;

function sqliteOnly(): Refusal {
  return new Refusal('sqlite-only', 'This server keeps its rooms in PostgreSQL. Use pg_dump and pg_restore.');
}

/**
 * Durable logs. The reads are the same SQL everywhere; a subclass brings the append, and whatever lets
 * several servers share it. Any failure is the refusal `unavailable`, which means that nothing was written.
 */
export abstract class Store {
  /** Whether other servers append too, so that what we hold in memory may be behind. */
  abstract readonly isShared: boolean;
  #loggedFailureAt = -Infinity;

  protected constructor(
    readonly db: Kysely<Tables>,
    protected readonly logger: Logger,
  ) {}

  /**
   * Resolves once the commit is durable. `false` means that someone else was first to a seq, a command id or
   * a join code, or that the log is gone or does not end as the caller thinks. Throws `timeout` if the outcome is unknown.
   */
  abstract append(append: Append): Promise<boolean>;

  /** Deletes a room with its seats' own work, secrets and snapshots. */
  abstract delete(room: string): Promise<void>;

  /** Erases what is left of deleted rooms in the store's files. A large job goes on after this has resolved. */
  eraseDeleted(): Promise<void> {
    return Promise.resolve();
  }

  /** Calls back when another server may have changed a log. Wake-ups can be lost. */
  onWake(_listener: (log: string) => void): void {}

  /** Publishes who is connected to this server, and gives what the other live servers have published. */
  exchangePresence(_node: string, _rooms: string): Promise<string[]> {
    return Promise.resolve([]);
  }

  /** The room left on the disk, where that can be known. */
  freeBytes(): Promise<number> {
    return Promise.resolve(Infinity);
  }

  /** A copy of the store as it stands at one instant, which another store can restore. */
  backUp(): Promise<Backup> {
    return Promise.reject(sqliteOnly());
  }

  /** Takes in all rooms of a backup, if it has none itself, and gives their number. Otherwise it changes nothing. */
  restore(_backup: Backup): Promise<number> {
    return Promise.reject(sqliteOnly());
  }

  close(): Promise<void> {
    return this.db.destroy();
  }

  /** Proves that the store can still be written. */
  async check(): Promise<void> {
    await this.run(
      this.db
        .updateTable('meta')
        .set({ value: sql`1 - value` })
        .where('name', '=', 'probe'),
    );
  }

  async findRoom(id: string): Promise<LogRow | undefined> {
    return (
      await this.run(this.db.selectFrom('logs').selectAll().where('id', '=', id).where('parent', 'is', null))
    )[0];
  }

  async roomOfCode(code: string): Promise<string | undefined> {
    const query = this.db.selectFrom('secrets').select('log').where('name', '=', sql.lit('code'));
    return (await this.run(query.where('value', '=', code)))[0]?.log;
  }

  /** The room and the name of the secret that hold a personal code. */
  async findCard(code: string): Promise<{ log: string; name: string } | undefined> {
    const query = this.db.selectFrom('secrets').select(['log', 'name']).where(sql.raw<boolean>(IS_CARD));
    return (await this.run(query.where('value', '=', code)))[0];
  }

  /** The entries in a stretch that are about activities, each with only the start of its text, which has its type. */
  activityEntries(log: string, stretch: Stretch): Promise<{ seq: number; time: number; start: string }[]> {
    const query = this.#within(log, stretch).select([
      'seq',
      'time',
      sql<string>`substr(delta, 1, 40)`.as('start'),
    ]);
    return this.run(query.where(sql.raw<boolean>(IS_ABOUT_ACTIVITY)).orderBy('seq'));
  }

  /** A log's secrets: all of them, or those with these names. */
  async secrets(log: string, names?: readonly string[]): Promise<Map<string, string>> {
    const query = this.db.selectFrom('secrets').select(['name', 'value']).where('log', '=', log);
    const rows = await this.run(names ? query.where('name', 'in', names) : query);
    return new Map(rows.map(({ name, value }) => [name, value]));
  }

  entries(log: string, stretch: Stretch, limit: number): Promise<Logged[]> {
    return this.run(
      this.#within(log, stretch).select(['seq', 'time', 'author', 'delta']).orderBy('seq').limit(limit),
    );
  }

  /**
   * The first entries of a stretch, within a number and about a size, and whether there may be more. Large entries
   * are rare, so the first query leaves their text out, and each of them is then fetched by itself.
   */
  async page(
    log: string,
    stretch: Stretch,
    most: { readonly entries: number; readonly bytes: number },
  ): Promise<{ entries: Logged[]; isCut: boolean }> {
    const rows = await this.pageRows(log, stretch, most.entries);
    const entries: Logged[] = [];
    let bytes = 0;
    for (const { delta, ...row } of rows) {
      if (bytes >= most.bytes) return { entries, isCut: true };
      const [entry] =
        delta === null ? await this.entries(log, { from: row.seq, to: row.seq }, 1) : [{ ...row, delta }];
      if (entry) entries.push(entry);
      bytes += entry?.delta.length ?? 0;
    }
    return { entries, isCut: rows.length === most.entries };
  }

  /** The entries of those of these commands that were applied. */
  async answered(log: string, commands: readonly CommandKey[]): Promise<Answered[]> {
    const ids = commands.map(({ id }) => id);
    const query = this.db.selectFrom('entries').select(['seq', 'author', 'command_id', 'command']);
    const rows = await this.run(query.where('log', '=', log).where('command_id', 'in', ids));
    return rows.filter((row) =>
      commands.some(({ id, author }) => id === row.command_id && author === row.author),
    );
  }

  /** The entries of some logs that carry a command id, whoever their author. */
  async answeredIn(logs: readonly string[], id: string): Promise<Answered[]> {
    const query = this.db.selectFrom('entries').select(['seq', 'author', 'command_id', 'command']);
    return logs.length === 0 ? [] : this.run(query.where('log', 'in', logs).where('command_id', '=', id));
  }

  /** The last entry of each of these logs that still exists. */
  async heads(logs: readonly string[]): Promise<Map<string, EntryStamp>> {
    if (logs.length === 0) return new Map();
    const last = (column: string): RawBuilder<number> =>
      sql`(select ${sql.ref(column)} from entries where entries.log = logs.id order by seq desc limit 1)`;
    const query = this.db.selectFrom('logs').select(['id', last('seq').as('seq'), last('time').as('time')]);
    const rows = await this.run(query.where('id', 'in', logs));
    return new Map(rows.map(({ id, ...head }) => [id, head]));
  }

  /** The latest rewind or new board, at or before a seq. */
  async lastRewind(log: string, seq: number): Promise<Rewind | undefined> {
    return (await this.run(this.#rewinds(log, { from: 0, to: seq }).orderBy('seq', 'desc').limit(1)))[0];
  }

  /** The rewinds and new boards in a stretch, each with the turn that it led to and the one that it left. */
  async *rewindsIn(
    log: string,
    { from, to }: Stretch,
  ): AsyncGenerator<Rewind & { turn: number; turnBefore: number }> {
    const before = sql<number>`(select turn from entries as last where last.log = entries.log and last.seq = entries.seq - 1)`;
    for (let next = from; next <= to;) {
      const query = this.#rewinds(log, { from: next, to }).select(['turn', before.as('turnBefore')]);
      const rows = await this.run(query.orderBy('seq').limit(REWINDS_AT_ONCE));
      yield* rows;
      next = (rows[REWINDS_AT_ONCE - 1]?.seq ?? to) + 1;
    }
  }

  async turnAt(log: string, seq: number): Promise<number | undefined> {
    return (await this.run(this.#within(log, { from: seq, to: seq }).select('turn')))[0]?.turn;
  }

  /** The first entry in a stretch that begins a turn, with its history row. */
  async firstMeasures(log: string, stretch: Stretch): Promise<{ row: string; delta: string } | undefined> {
    const query = this.#within(log, stretch).select([sql<string>`measures`.as('row'), 'delta']);
    return (await this.run(query.where('measures', 'is not', null).orderBy('seq').limit(1)))[0];
  }

  /** The entries in a stretch that begin every `stride`th turn and the turn after it, with their history rows. */
  measures(
    log: string,
    stretch: Stretch,
    stride: number,
    firstTurn: number,
  ): Promise<{ turn: number; row: string; delta: string }[]> {
    // Entry 0 and a loaded board are a whole state, which no row needs.
    const delta = sql<string>`case when seq = 0 or rewind_to < 0 then 'null' else delta end`;
    const query = this.#within(log, stretch)
      .select(['turn', sql<string>`measures`.as('row'), delta.as('delta')])
      .where('measures', 'is not', null);
    return this.run(query.where(sql<boolean>`(turn - ${firstTurn}) % ${stride} <= 1`).orderBy('seq'));
  }

  /** Everyone who has made one of the entries in a stretch. */
  async authors(log: string, stretch: Stretch): Promise<string[]> {
    return (await this.run(this.#within(log, stretch).select('author').distinct())).map(
      ({ author }) => author,
    );
  }

  /** Some of the logs of a room's seats, in the order of their ids, and whether anyone but `idleAuthor` has written to each. */
  async children(
    parent: string,
    afterId: string,
    limit: number,
    idleAuthor: string,
  ): Promise<{ id: string; isUsed: boolean }[]> {
    const used = sql<
      number | null
    >`(select 1 from entries where entries.log = logs.id and author <> ${idleAuthor} limit 1)`;
    const query = this.db
      .selectFrom('logs')
      .select(['id', used.as('used')])
      .where('parent', '=', parent);
    const rows = await this.run(query.where('id', '>', afterId).orderBy('id').limit(limit));
    return rows.map((row) => ({ id: row.id, isUsed: row.used !== null }));
  }

  /** The latest snapshot at or before a seq. */
  async snapshot(log: string, seq: number): Promise<{ seq: number; state: string } | undefined> {
    const query = this.db.selectFrom('snapshots').select(['seq', 'state']).where('log', '=', log);
    return (await this.run(query.where('seq', '<=', seq).orderBy('seq', 'desc').limit(1)))[0];
  }

  /** Keeps the state after an entry, unless that entry has been lost in the meantime. */
  async saveSnapshot(log: string, { seq, time }: EntryStamp, state: string): Promise<void> {
    const ofEntry = this.#within(log, { from: seq, to: seq })
      .where('time', '=', time)
      .select(['log', 'seq', sql.val(state).as('state')]);
    const insert = this.db.insertInto('snapshots').columns(['log', 'seq', 'state']).expression(ofEntry);
    await this.run(insert.onConflict((taken) => taken.doNothing()));
  }

  /** Deletes what a log has before a seq, and its empty secrets, in steps so small that they hold up no other room. */
  async forget(log: string, firstSeq: number): Promise<void> {
    for (const [table, atOnce] of FORGOTTEN_AT_ONCE) {
      const oldest = this.db
        .selectFrom(table)
        .select('seq')
        .where('log', '=', log)
        .where('seq', '<', firstSeq);
      for (let last; (last = (await this.run(oldest.orderBy('seq').limit(atOnce))).at(-1)); await nextTurn())
        await this.run(this.db.deleteFrom(table).where('log', '=', log).where('seq', '<=', last.seq));
    }
    await this.run(this.db.deleteFrom('secrets').where('log', '=', log).where('value', '=', ''));
  }

  /** Some of the rooms that have not been deleted, in the order of their ids. */
  async roomsAfter(id: string, limit: number): Promise<string[]> {
    const hasKey = sql<boolean>`exists (select 1 from secrets where log = logs.id and name = 'key:host')`;
    const query = this.db.selectFrom('logs').select('id').where('parent', 'is', null).where(hasKey);
    return (await this.run(query.where('id', '>', id).orderBy('id').limit(limit))).map((row) => row.id);
  }

  /** The rooms whose last entry is older than a time. */
  async roomsUnusedSince(time: number): Promise<string[]> {
    const lastTime = sql<number>`(select time from entries where entries.log = logs.id order by seq desc limit 1)`;
    const query = this.db
      .selectFrom('logs')
      .select('id')
      .where('parent', 'is', null)
      .where(lastTime, '<', time);
    return (await this.run(query)).map(({ id }) => id);
  }

  protected pageRows(log: string, stretch: Stretch, most: number): Promise<PageRow[]> {
    const delta = sql.raw<string | null>(DELTA_IF_SMALL).as('delta');
    return this.run(
      this.#within(log, stretch).select(['seq', 'time', 'author', delta]).orderBy('seq').limit(most),
    );
  }

  /** The refusal for a failure, whose cause goes to the log: now and then, because failures come in floods. */
  protected failure(code: 'unavailable' | 'timeout', cause: unknown): Refusal {
    if (performance.now() - this.#loggedFailureAt > LOG_FAILURES_EVERY_MS) {
      this.#loggedFailureAt = performance.now();
      this.logger.error({ cause: messageOf(cause) }, 'The store is failing');
    }
    const outcome =
      code === 'timeout' ? 'The command may or may not have been applied.' : 'Nothing was changed.';
    return new Refusal(code, `The server cannot use its database just now. ${outcome}`, { cause });
  }

  protected async run<Row>(query: Compilable<Row>): Promise<Row[]> {
    const compiled = query.compile();
    bindable(compiled.parameters);
    try {
      return await this.execute(compiled);
    } catch (error) {
      throw this.failure('unavailable', error);
    }
  }

  protected async execute<Row>(query: CompiledQuery<Row>): Promise<Row[]> {
    return (await this.db.executeQuery(query)).rows;
  }

  #rewinds(log: string, stretch: Stretch): SelectQueryBuilder<Tables, 'entries', Rewind> {
    const query = this.#within(log, stretch).select(['seq', sql<number>`rewind_to`.as('to')]);
    return query.where('rewind_to', 'is not', null);
  }

  #within(log: string, { from, to }: Stretch): SelectQueryBuilder<Tables, 'entries', object> {
    return this.db
      .selectFrom('entries')
      .where('log', '=', log)
      .where('seq', '>=', from)
      .where('seq', '<=', to);
  }
}

/** Reads back JSON that we wrote ourselves, and so does not check its shape. */
export function parseStored<Stored>(json: string): Stored {
  return JSON.parse(json);
}
