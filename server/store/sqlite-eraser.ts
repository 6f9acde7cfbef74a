import { randomFillSync } from 'node:crypto';
import { rmSync } from 'node:fs';
import { stat, statfs, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { messageOf } from '../../shared/refusal.ts';
import type { SqliteCheckpoints } from './sqlite-checkpoints.ts';
import { sqliteCodeOf, type SqliteFile } from './sqlite-file.ts';
import { rewriteSecrets } from './sqlite-rewrite.ts';

/** Deleting has to write before it can free anything. On a full disk it takes the space of this file. */
const RESERVE = { name: 'reserved-space', megabytes: 16 };
/** In the table `meta`, this and a room's id say that the room is deleted and not yet erased. */
const MARK = 'deleted:';
/** One transaction erases about this much, so that other rooms' commits fit in between. */
const STEP = { rows: 300, bytes: 512 * 1024, pages: 128 };
const ANSWER_AFTER_MS = 5000;
const RETRY_MS = 2000;
const INCREMENTAL = 2;

/**
 * Erases deleted rooms from a SQLite file: their text from every file, and their size from the disk. A room is
 * first only marked, which is quick. The rest is done in small steps, and goes on after a restart.
 */
export class SqliteEraser {
  readonly #deleted = new Set<string>();
  /** Deleted rooms whose rows lie on damaged pages. They must not keep the others from being erased. */
  readonly #damaged = new Set<string>();
  readonly #reserve: string;
  #mayHoldText = false;
  #erasing: Promise<void> | undefined;
  #retry: NodeJS.Timeout | undefined;
  #isStopped = false;

  constructor(
    private readonly file: SqliteFile,
    private readonly checkpoints: SqliteCheckpoints,
    private readonly folder: string,
    private readonly logger: Logger,
  ) {
    this.#reserve = join(folder, RESERVE.name);
    for (const [name] of file.rows('select name from meta where name like ?', [`${MARK}%`]))
      this.#deleted.add(String(name).slice(MARK.length));
  }

  /** Rebuilds a store of format 1 so that it can shrink, sets space aside, and takes up what a crash has left. */
  async start(isDamaged: boolean): Promise<void> {
    if (!isDamaged && this.file.value('pragma auto_vacuum') !== INCREMENTAL) this.#rebuild();
    await this.#setSpaceAside();
    this.#mayHoldText = this.#deleted.size > 0;
    if (this.#mayHoldText) void this.#eraseOrRetry();
  }

  /** Whether a log is that of a deleted room, or of a seat's work in one. */
  isDeleted(log: string): boolean {
    return this.#deleted.size > 0 && this.#deleted.has(log.split('/', 1)[0] ?? log);
  }

  /** Deletes a room's secrets, without which no key opens it, and marks the rest to be erased. */
  markDeleted(room: string): void {
    this.#write(() => {
      this.file.run('delete from secrets where log = ?', [room]);
      this.file.run('insert or ignore into meta values (?, 1)', [MARK + room]);
    });
    this.#deleted.add(room);
    this.#mayHoldText = true;
  }

  /** Resolves when all marked rooms are erased, or after a few seconds of a larger job, which then goes on. */
  async eraseForAWhile(): Promise<void> {
    await Promise.race([this.#eraseOrRetry(), sleep(ANSWER_AFTER_MS, undefined, { ref: false })]);
  }

  /** Resolves when all marked rooms are erased. */
  erase(): Promise<void> {
    return (this.#erasing ??= this.#eraseAll().finally(() => (this.#erasing = undefined)));
  }

  /** Leaves what is not yet erased to the next start. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    clearTimeout(this.#retry);
    await this.#erasing?.catch(() => {});
  }

  async #eraseOrRetry(): Promise<void> {
    try {
      await this.erase();
      if (this.#nextRoom() !== undefined && !this.#isStopped) await this.#eraseOrRetry();
    } catch (error) {
      if (!this.#retry) this.logger.warn({ cause: messageOf(error) }, 'Erasing a deleted room has to wait');
      clearTimeout(this.#retry);
      if (!this.#isStopped) this.#retry = setTimeout(() => void this.#eraseOrRetry(), RETRY_MS).unref();
    }
  }

  async #eraseAll(): Promise<void> {
    for (await nextTurn(); !this.#isStopped; await nextTurn()) {
      const room = this.#nextRoom();
      if (this.#mayHoldText) await this.#eraseText();
      else if (this.#hasFreePages())
        this.#write(() => this.file.exec(`pragma incremental_vacuum(${STEP.pages})`));
      else if (room !== undefined) this.#eraseUnlessDamaged(room);
      else break;
    }
    if (this.#isStopped) return;
    await this.#emptyWriteAheadLog();
    this.#retry = undefined;
    await this.#setSpaceAside();
  }

  #nextRoom(): string | undefined {
    return [...this.#deleted].find((room) => !this.#damaged.has(room));
  }

  #eraseUnlessDamaged(room: string): void {
    try {
      this.#eraseSomeOf(room);
    } catch (error) {
      if (!sqliteCodeOf(error).startsWith('SQLITE_CORRUPT')) throw error;
      this.logger.warn(
        { room },
        'The entries of a deleted room cannot be erased, because the file is damaged',
      );
      this.#damaged.add(room);
    }
  }

  /**
   * `secure_delete` overwrites a row where it stands, but not the copies that SQLite left behind when it moved the
   * row between pages. Writing the table anew overwrites all of its pages.
   */
  async #eraseText(): Promise<void> {
    // A room that is deleted meanwhile needs another round.
    const deletions = this.#deleted.size;
    for (const step of rewriteSecrets(this.file)) {
      this.#write(step);
      await nextTurn();
      if (this.#isStopped) return;
    }
    this.#mayHoldText = this.#deleted.size > deletions;
    await this.#emptyWriteAheadLog();
  }

  /** Erases the last rows of one of a room's logs, or that log if it is empty. The room's own goes last. */
  #eraseSomeOf(room: string): void {
    const { file } = this;
    const child = file.value('select id from logs where parent = ? limit 1', [room]);
    const log = typeof child === 'string' ? child : room;
    let isEmpty = false;
    this.#write(() => {
      isEmpty =
        this.#eraseLastRows('snapshots', 'state', log) && this.#eraseLastRows('entries', 'delta', log);
      if (isEmpty) file.run('delete from logs where id = ?', [log]);
      if (isEmpty && log === room) file.run('delete from meta where name = ?', [MARK + room]);
    });
    if (isEmpty && log === room) this.#deleted.delete(room);
  }

  /** Says whether those were all that the log had in that table. */
  #eraseLastRows(table: 'snapshots' | 'entries', column: string, log: string): boolean {
    const query = `select seq, octet_length(${column}) from ${table} where log = ? order by seq desc limit ${STEP.rows}`;
    const rows = this.file.rows(query, [log]);
    let bytes = 0;
    const full = rows.findIndex(([, size]) => (bytes += Number(size)) >= STEP.bytes);
    const [from = 0] = rows.at(full) ?? [];
    this.file.run(`delete from ${table} where log = ? and seq >= ?`, [log, from]);
    return full < 0 && rows.length < STEP.rows;
  }

  #hasFreePages(): boolean {
    return (
      this.file.value('pragma auto_vacuum') === INCREMENTAL && this.file.value('pragma freelist_count') !== 0
    );
  }

  async #emptyWriteAheadLog(): Promise<void> {
    while (this.checkpoints.running) await this.checkpoints.running;
    const isBusy = this.#withSpace(() => this.file.value('pragma wal_checkpoint(truncate)')) !== 0;
    if (isBusy) throw new Error('Another program, such as a backup, is reading the store.');
  }

  #write(work: () => void): void {
    this.#withSpace(() => this.file.transaction(work));
  }

  /** If the disk is full, gives up the reserve, lets the write-ahead log start from its beginning, and tries again. */
  #withSpace<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      this.file.forgetStatements();
      if (!/^SQLITE_(FULL|IOERR_WRITE)/.test(sqliteCodeOf(error))) throw error;
      rmSync(this.#reserve, { force: true });
      this.file.value('pragma wal_checkpoint(restart)');
      return work();
    }
  }

  /** Rewrites the whole file once, so that it can shrink from now on. That also drops what earlier deletions left. */
  #rebuild(): void {
    try {
      this.logger.info('Rebuilding the store, once, so that deleted rooms can be erased');
      this.file.exec('pragma temp_store = file; vacuum');
    } catch (error) {
      this.logger.warn(
        { cause: messageOf(error) },
        'The store cannot shrink until it has been rebuilt at a later start',
      );
    }
    this.file.exec('pragma temp_store = memory; pragma wal_checkpoint(truncate)');
  }

  async #setSpaceAside(): Promise<void> {
    const bytes = RESERVE.megabytes * 2 ** 20;
    const [reserved, { bavail, bsize }] = await Promise.all([
      stat(this.#reserve).catch(() => undefined),
      statfs(this.folder),
    ]);
    if (reserved?.size === bytes || bavail * bsize < 2 * bytes) return;
    // Random, so that no file system can compress it away, and with no letter, so that no search finds a name in it.
    const megabyte = randomFillSync(new Uint32Array(2 ** 18)).map((word) => word | 0x8080_8080);
    const pieces = Array.from({ length: RESERVE.megabytes }, () => new Uint8Array(megabyte.buffer));
    // Without the reserve everything works, except deleting on a full disk.
    await writeFile(this.#reserve, pieces).catch(() => {});
  }
}
