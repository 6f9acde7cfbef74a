import { mkdirSync } from 'node:fs';
import { statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { Kysely, sql, SqliteDialect, type SqliteStatement } from 'kysely';
import Database from 'libsql';
import type { Logger } from 'pino';
import type { Refusal } from '../../shared/refusal.ts';
import { bindable } from './bind.ts';
import { ENTRY_COLUMNS, FORMAT, migrate, readFormat, type Tables } from './schema.ts';
import { Store, type Answered, type Append } from './store.ts';

/** The file, in the data folder, that holds every room. */
export const SQLITE_FILE = 'gridroom.db';

const MOST_STATEMENTS = 200;

function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/** One connection to a SQLite file, for Kysely and for statements of our own. */
export class SqliteFile {
  readonly db: Kysely<Tables>;
  readonly #connection: Database.Database;
  /** libsql frees a statement only when it is collected as garbage, so each is prepared once. */
  readonly #statements = new Map<string, SqliteStatement>();

  #findCommand: Database.Statement | undefined;

  constructor(path: string) {
    this.#connection = new Database(path);
    const database = {
      prepare: (text: string) => this.prepare(text),
      close: () => void this.#connection.close(),
    };
    this.db = new Kysely({ dialect: new SqliteDialect({ database }) });
  }

  get inTransaction(): boolean {
    return this.#connection.inTransaction;
  }

  exec(text: string): void {
    this.#connection.exec(text);
  }

  prepare(text: string): SqliteStatement {
    const known = this.#statements.get(text);
    if (known) return known;
    const prepared = this.#connection.prepare(text);
    const statement: SqliteStatement = {
      reader: /^\s*select/i.test(text),
      all: (parameters) => prepared.all(bindable(parameters)),
      run: (parameters) => prepared.run(bindable(parameters)),
      iterate: (parameters) => prepared.iterate(bindable(parameters)),
    };
    if (this.#statements.size >= MOST_STATEMENTS) this.#statements.clear();
    this.#statements.set(text, statement);
    return statement;
  }

  /** Whether any author has used a command id in a log. libsql's `get` is much cheaper than its `all`. */
  hasCommand(log: string, id: string): boolean {
    this.#findCommand ??= this.#connection.prepare('select 1 from entries where log = ? and command_id = ?');
    return this.#findCommand.get(bindable([log, id])) !== undefined;
  }

  /** A statement that has failed may repeat its error the next time it is run. */
  forgetStatements(): void {
    this.#findCommand = undefined;
    this.#statements.clear();
  }

  /** The file's format. Throws if it is newer than ours. */
  format(): Promise<number> {
    return readFormat(this.db, async (name) => {
      return (await sql`select 1 from sqlite_master where name = ${name}`.execute(this.db)).rows.length > 0;
    });
  }
}

/** Keeps a second server out of a data folder. The system releases the lock however the process ends. */
function lock(folder: string): () => void {
  const holder = new Database(join(folder, 'server.lock'));
  try {
    holder.exec('pragma journal_mode = memory; begin exclusive');
  } catch (cause) {
    holder.close();
    if (codeOf(cause) !== 'SQLITE_BUSY') throw cause;
    throw new Error(`Another Gridroom is using ${folder}. Stop it, or give another folder with --data.`, {
      cause,
    });
  }
  return () => {
    holder.exec('rollback');
    holder.close();
  };
}

interface Waiting {
  readonly append: Append;
  readonly resolve: (appended: boolean) => void;
  readonly reject: (error: unknown) => void;
}

/** The embedded store: one file, used by one server. */
export class SqliteStore extends Store {
  readonly isShared = false;
  #waiting: Waiting[] = [];

  private constructor(
    private readonly folder: string,
    private readonly file: SqliteFile,
    private readonly unlock: () => void,
    logger: Logger,
  ) {
    super(file.db, logger);
  }

  /** Opens the store in a data folder, making or migrating it as needed. */
  static async open(folder: string, logger: Logger): Promise<SqliteStore> {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const unlock = lock(folder);
    let file: SqliteFile | undefined;
    try {
      file = new SqliteFile(join(folder, SQLITE_FILE));
      const format = await file.format();
      file.exec('pragma journal_mode = wal; pragma synchronous = full; pragma foreign_keys = on');
      if (format < FORMAT) {
        file.exec('begin immediate');
        await migrate(file.db, format);
        file.exec('commit');
      }
      return new SqliteStore(folder, file, unlock, logger);
    } catch (error) {
      await file?.db.destroy();
      unlock();
      throw error;
    }
  }

  /** The wait for the disk is what costs, so all appends of one turn of the event loop share a commit. */
  append(append: Append): Promise<boolean> {
    return new Promise((resolve, reject) => {
      if (this.#waiting.push({ append, resolve, reject }) === 1) setImmediate(() => this.#commitWaiting());
    });
  }

  /** Nearly every command asks this, and nearly always there is no such id, which one prepared statement can tell. */
  override async answered(log: string, ids: readonly string[]): Promise<Answered[]> {
    try {
      if (!ids.some((id) => this.file.hasCommand(log, id))) return [];
    } catch (error) {
      throw this.failure('unavailable', error);
    }
    return super.answered(log, ids);
  }

  override async freeBytes(): Promise<number> {
    const { bavail, bsize } = await statfs(this.folder);
    return bavail * bsize;
  }

  override async close(): Promise<void> {
    this.#commitWaiting();
    try {
      // Leaves everything in the one file, for whoever copies it.
      this.file.exec('pragma wal_checkpoint(truncate)');
    } catch (error) {
      this.failure('unavailable', error);
    }
    await super.close();
    this.unlock();
  }

  protected override failure(code: 'unavailable' | 'timeout', cause: unknown): Refusal {
    this.file.forgetStatements();
    return super.failure(code, cause);
  }

  #commitWaiting(): void {
    const group = this.#waiting;
    this.#waiting = [];
    if (group.length > 0) this.#commit(group);
  }

  #commit(group: readonly Waiting[]): void {
    try {
      this.file.prepare('begin immediate').run([]);
      for (const { append } of group) this.#write(append);
      this.file.prepare('commit').run([]);
    } catch (error) {
      this.file.forgetStatements();
      if (this.file.inTransaction) this.file.exec('rollback');
      const code = codeOf(error);
      // One append must not fail the others, so each is tried again alone.
      if (group.length > 1) for (const waiting of group) this.#commit([waiting]);
      else if (code.startsWith('SQLITE_CONSTRAINT')) group[0]?.resolve(false);
      else group[0]?.reject(this.failure(code === 'SQLITE_IOERR_FSYNC' ? 'timeout' : 'unavailable', error));
      return;
    }
    for (const { resolve } of group) resolve(true);
  }

  #write({ log, creates, entries, secrets }: Append): void {
    if (creates)
      this.file.prepare('insert into logs values (?, ?, ?)').run([log, creates.parent, creates.title]);
    for (const entry of entries) {
      this.file
        .prepare('insert into entries values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)')
        .run(ENTRY_COLUMNS.map((column) => entry[column]));
    }
    for (const [name, value] of Object.entries(secrets)) {
      this.file
        .prepare(
          'insert into secrets values (?, ?, ?) on conflict (log, name) do update set value = excluded.value',
        )
        .run([log, name, value]);
    }
  }
}
