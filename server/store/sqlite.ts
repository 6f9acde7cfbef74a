import { mkdirSync } from 'node:fs';
import { statfs } from 'node:fs/promises';
import { join } from 'node:path';
import Database from 'libsql';
import type { Logger } from 'pino';
import type { Refusal } from '../../shared/refusal.ts';
import { ENTRY_COLUMNS, FORMAT, migrate } from './schema.ts';
import { SQLITE_FILE, SqliteFile } from './sqlite-file.ts';
import { Store, type Answered, type Append, type CommandKey } from './store.ts';

const FIND_COMMAND = 'select 1 from entries where log = ? and command_id = ? and author = ?';
const INSERT_LOG = 'insert into logs values (?, ?, ?)';
const INSERT_ENTRY = 'insert into entries values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)';
const PUT_SECRET =
  'insert into secrets values (?, ?, ?) on conflict (log, name) do update set value = excluded.value';

interface Write {
  readonly text: string;
  readonly parameters: readonly unknown[];
}

function writesOf({ log, creates, entries, secrets }: Append): Write[] {
  const writes: Write[] = creates
    ? [{ text: INSERT_LOG, parameters: [log, creates.parent, creates.title] }]
    : [];
  for (const entry of entries)
    writes.push({ text: INSERT_ENTRY, parameters: ENTRY_COLUMNS.map((column) => entry[column]) });
  for (const secret of Object.entries(secrets))
    writes.push({ text: PUT_SECRET, parameters: [log, ...secret] });
  return writes;
}

function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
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
  override async answered(log: string, commands: readonly CommandKey[]): Promise<Answered[]> {
    try {
      if (!commands.some(({ id, author }) => this.file.finds(FIND_COMMAND, [log, id, author]))) return [];
    } catch (error) {
      throw this.failure('unavailable', error);
    }
    return super.answered(log, commands);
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
      const writes = group.flatMap(({ append }) => writesOf(append));
      // A lone statement is a transaction by itself.
      if (writes.length > 1) this.file.run('begin immediate');
      for (const { text, parameters } of writes) this.file.run(text, parameters);
      if (writes.length > 1) this.file.run('commit');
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
}
