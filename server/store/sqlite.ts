import { randomUUID } from 'node:crypto';
import { createWriteStream, mkdirSync, rmSync, statSync } from 'node:fs';
import { mkdir, open, rm, statfs, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import pLimit from 'p-limit';
import type { Logger } from 'pino';
import { Refusal } from '../../shared/refusal.ts';
import { backUp } from './backup.ts';
import { FolderInUse } from './folder-in-use.ts';
import { copyRooms, prepareBackup } from './restore.ts';
import { FORMAT, INDEX_ACTIVITIES, migrate, unreadableRooms } from './schema.ts';
import { ENTRY_COLUMNS } from './tables.ts';
import { SqliteCheckpoints } from './sqlite-checkpoints.ts';
import { SqliteEraser } from './sqlite-eraser.ts';
import { Database, SQLITE_FILE, sqliteCodeOf, SqliteFile } from './sqlite-file.ts';
import { Store, type Answered, type Append, type Backup, type CommandKey, type EntryStamp } from './store.ts';

/** `auto_vacuum` has to be set before the first table is made. On macOS, only `fullfsync` flushes the drive itself. */
const SETTINGS = `pragma auto_vacuum = incremental; pragma journal_mode = wal; pragma synchronous = full;
  pragma fullfsync = on; pragma foreign_keys = on; pragma secure_delete = on`;
/** Checking every page of a larger file would delay the start by more than a few seconds. */
const CHECKED_BYTES = 256 * 2 ** 20;
const DAMAGED =
  "The store's file is damaged. Rooms that can still be read go on; restore a backup to get the others back.";

const TOO_DAMAGED =
  "The store's file is too damaged to be migrated, and was not changed. Restore a backup, or rebuild it with the " +
  '".recover" command of the sqlite3 program.';

/** The folder, in the data folder, where a backup lies while it is made or restored. */
const IN_TRANSIT = 'backup-in-transit';

const FIND_COMMAND = 'select 1 from entries where log = ? and command_id = ? and author = ?';
const INSERT_LOG = 'insert into logs values (?, ?)';
const INSERT_ENTRY = 'insert into entries values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)';
const INSERT_SNAPSHOT =
  'insert or ignore into snapshots select log, seq, ? from entries where log = ? and seq = ? and time = ?';
const PUT_SECRET =
  'insert into secrets values (?, ?, ?) on conflict (log, name) do update set value = excluded.value';

interface Write {
  readonly text: string;
  readonly parameters: readonly unknown[];
}

function writesOf({ log, creates, entries, secrets }: Append): Write[] {
  const writes: Write[] = creates ? [{ text: INSERT_LOG, parameters: [log, creates.parent] }] : [];
  for (const entry of entries)
    writes.push({ text: INSERT_ENTRY, parameters: ENTRY_COLUMNS.map((column) => entry[column]) });
  for (const secret of Object.entries(secrets))
    writes.push({ text: PUT_SECRET, parameters: [log, ...secret] });
  return writes;
}

/** A write that the disk refuses leaves no commit behind. After any other failure of the disk, there may be one. */
function mayHaveCommitted(code: string): boolean {
  return code.startsWith('SQLITE_IOERR') && !/_(WRITE|READ|SHORT_READ)$/.test(code);
}

/** SQLite reads what is missing from a file's last page as zeros, without a word. */
function looksDamaged(file: SqliteFile, path: string): boolean {
  const { size } = statSync(path);
  try {
    if (size % Number(file.value('pragma page_size')) !== 0) return true;
    return size <= CHECKED_BYTES && file.value('pragma quick_check(1)') !== 'ok';
  } catch (error) {
    if (!sqliteCodeOf(error).startsWith('SQLITE_CORRUPT')) throw error;
    return true;
  }
}

/** Keeps a second server out of a data folder. The system releases the lock however the process ends. */
function lock(folder: string): () => void {
  const holder = new Database(join(folder, 'server.lock'));
  try {
    holder.exec('pragma journal_mode = memory; begin exclusive');
  } catch (cause) {
    holder.close();
    if (sqliteCodeOf(cause) !== 'SQLITE_BUSY') throw cause;
    throw new FolderInUse(folder, { cause });
  }
  return () => {
    holder.exec('rollback');
    holder.close();
  };
}

interface Waiting {
  readonly log: string;
  readonly writes: readonly Write[];
  readonly resolve: (appended: boolean) => void;
  readonly reject: (error: unknown) => void;
}

/** The embedded store: one file, used by one server. */
export class SqliteStore extends Store {
  readonly isShared = false;
  #waiting: Waiting[] = [];
  readonly #oneBackup = pLimit(1);

  private constructor(
    private readonly folder: string,
    private readonly file: SqliteFile,
    private readonly checkpoints: SqliteCheckpoints,
    private readonly eraser: SqliteEraser,
    private isDamaged: boolean,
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
      rmSync(join(folder, IN_TRANSIT), { recursive: true, force: true });
      const path = join(folder, SQLITE_FILE);
      file = new SqliteFile(path);
      const format = await file.format();
      const isDamaged = looksDamaged(file, path);
      file.exec(SETTINGS);
      if (format < FORMAT) {
        const explain = (cause: unknown): never => {
          throw isDamaged ? new Error(TOO_DAMAGED, { cause }) : cause;
        };
        const unreadable = format > 0 ? await unreadableRooms(file.db).catch(explain) : undefined;
        file.exec('begin immediate');
        await migrate(file.db, 'sqlite', format, { unreadable }).catch(explain);
        file.exec('commit');
      }
      if (isDamaged) logger.error(DAMAGED);
      else file.exec(INDEX_ACTIVITIES);
      const checkpoints = new SqliteCheckpoints(file, path);
      const eraser = new SqliteEraser(file, checkpoints, folder, logger);
      await eraser.start(isDamaged);
      return new SqliteStore(folder, file, checkpoints, eraser, isDamaged, unlock, logger);
    } catch (error) {
      await file?.db.destroy();
      unlock();
      throw error;
    }
  }

  append(append: Append): Promise<boolean> {
    return this.#write(append.log, writesOf(append));
  }

  override async saveSnapshot(log: string, { seq, time }: EntryStamp, state: string): Promise<void> {
    await this.#write(log, [{ text: INSERT_SNAPSHOT, parameters: [state, log, seq, time] }]);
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

  async delete(room: string): Promise<void> {
    try {
      this.eraser.markDeleted(room);
    } catch (error) {
      throw this.failure(mayHaveCommitted(sqliteCodeOf(error)) ? 'timeout' : 'unavailable', error);
    }
  }

  override eraseDeleted(): Promise<void> {
    return this.eraser.eraseForAWhile();
  }

  /** Resolves when nothing is left of the rooms that have been deleted. */
  finishDeleting(): Promise<void> {
    return this.eraser.erase();
  }

  override async check(): Promise<void> {
    if (this.isDamaged) throw new Refusal('unavailable', DAMAGED);
    await super.check();
  }

  override async freeBytes(): Promise<number> {
    const { bavail, bsize } = await statfs(this.folder);
    return bavail * bsize;
  }

  override backUp(): Promise<Backup> {
    return this.#withFileInTransit(async (path) => {
      const needed =
        Number(this.file.value('pragma page_count')) * Number(this.file.value('pragma page_size'));
      if ((await this.freeBytes()) < 2 * needed)
        throw new Refusal('storage-full', 'A backup needs free disk of twice the size of the store.');
      await backUp(this.folder, path);
      // It can still be read when its name is gone, and so nothing is left of it however the download ends.
      const copy = await open(path);
      return { bytes: (await copy.stat()).size, content: copy.createReadStream() };
    });
  }

  override restore({ bytes, content }: Backup): Promise<number> {
    return this.#withFileInTransit(async (path) => {
      this.#checkNoRooms();
      // The upload, the write-ahead log and the store each hold it once.
      if ((await this.freeBytes()) < 3 * bytes)
        throw new Refusal('storage-full', 'Restoring needs free disk of three times the size of the backup.');
      await pipeline(content, createWriteStream(path, { mode: 0o600 }));
      await this.finishDeleting();
      this.#checkNoRooms();
      await prepareBackup(path);
      // This holds the thread until it is done, but there is no room to wait for it.
      this.#checkNoRooms();
      return copyRooms(this.file, path);
    });
  }

  override async close(): Promise<void> {
    await this.#oneBackup(() => {});
    await this.checkpoints.stop();
    this.#commitWaiting();
    await this.checkpoints.stop();
    await this.eraser.stop();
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
    const refusal = super.failure(code, cause);
    if (!sqliteCodeOf(cause).startsWith('SQLITE_CORRUPT')) return refusal;
    this.isDamaged = true;
    return new Refusal('room-damaged', "The room's record lies in a damaged part of the store's file.", {
      cause,
    });
  }

  #checkNoRooms(): void {
    if (this.file.finds('select 1 from secrets', []))
      throw new Refusal(
        'has-rooms',
        'A backup is restored only on a server with no rooms. Nothing was changed.',
      );
  }

  #withFileInTransit<Result>(work: (path: string) => Promise<Result>): Promise<Result> {
    return this.#oneBackup(async () => {
      const folder = join(this.folder, IN_TRANSIT);
      const path = join(folder, `${randomUUID()}.db`);
      try {
        await mkdir(folder, { recursive: true, mode: 0o700 });
        return await work(path);
      } catch (error) {
        throw error instanceof Refusal ? error : this.failure('unavailable', error);
      } finally {
        // Windows deletes no file that SQLite has yet to let go of, and no folder whose last file is still being read.
        await rm(path, { force: true }).catch(() => truncate(path));
        await rm(folder, { recursive: true, force: true }).catch(() => {});
      }
    });
  }

  /** The wait for the disk is what costs, so all writes of one turn of the event loop share a commit. */
  #write(log: string, writes: readonly Write[]): Promise<boolean> {
    return new Promise((resolve, reject) => {
      if (this.#waiting.push({ log, writes, resolve, reject }) === 1)
        setImmediate(() => this.#commitWaiting());
    });
  }

  #commitWaiting(): void {
    if (this.checkpoints.running) return void this.checkpoints.running.then(() => this.#commitWaiting());
    const group = this.#waiting.filter(({ log, resolve }) => {
      const isDeleted = this.eraser.isDeleted(log);
      if (isDeleted) resolve(false);
      return !isDeleted;
    });
    this.#waiting = [];
    if (group.length > 0) this.#commit(group);
  }

  #commit(group: readonly Waiting[]): void {
    try {
      const writes = group.flatMap((waiting) => waiting.writes);
      const writeAll = (): void => writes.forEach(({ text, parameters }) => this.file.run(text, parameters));
      // A lone statement is a transaction by itself.
      if (writes.length > 1) this.file.transaction(writeAll);
      else writeAll();
    } catch (error) {
      this.file.forgetStatements();
      const code = sqliteCodeOf(error);
      if (mayHaveCommitted(code)) for (const { reject } of group) reject(this.failure('timeout', error));
      // One append must not fail the others, so each is tried again alone.
      else if (group.length > 1) for (const waiting of group) this.#commit([waiting]);
      else if (code.startsWith('SQLITE_CONSTRAINT')) group[0]?.resolve(false);
      else group[0]?.reject(this.failure('unavailable', error));
      return;
    }
    for (const { resolve } of group) resolve(true);
    this.checkpoints.count(group.length);
  }
}
