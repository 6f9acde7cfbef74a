import { setImmediate as nextTurn } from 'node:timers/promises';
import { execInBackground, type SqliteFile } from './sqlite-file.ts';

/** After so many appends, of about three pages each, a checkpoint is made in the next lull, or without one. */
const APPENDS = { inLull: 150, atLatest: 450 };
const LULL_MS = 300;
/** SQLite itself steps in at so many pages, as after very large commits, or when a checkpoint here fails. */
const OWN_LIMIT_PAGES = 4000;

/**
 * Moves the write-ahead log into the store's file on a thread of its own. Left to SQLite, that holds the server for
 * three waits for the disk in a row.
 */
export class SqliteCheckpoints {
  /** Set during a checkpoint. Commits wait for it, since the log can start afresh only if all of it has been moved. */
  running: Promise<void> | undefined;
  #appends = 0;
  #lull: NodeJS.Timeout | undefined;

  constructor(
    private readonly file: SqliteFile,
    private readonly path: string,
  ) {
    file.exec(`pragma wal_autocheckpoint = ${OWN_LIMIT_PAGES}`);
  }

  /** Counts what has been committed, and begins a checkpoint when one is due. */
  count(appends: number): void {
    this.#appends += appends;
    if (this.#appends >= APPENDS.atLatest) this.#begin();
    else if (this.#appends >= APPENDS.inLull)
      this.#lull = this.#lull?.refresh() ?? setTimeout(() => this.#begin(), LULL_MS).unref();
  }

  /** Resolves when none runs, and none will begin before the next commit. */
  async stop(): Promise<void> {
    this.#forgetLull();
    await this.running;
  }

  #forgetLull(): void {
    clearTimeout(this.#lull);
    this.#lull = undefined;
  }

  #begin(): void {
    this.#forgetLull();
    this.#appends = 0;
    this.running ??= this.#checkpoint()
      // Nothing is lost, and if the disk is failing, the next commit says so.
      .catch(() => this.file.forgetStatements())
      .finally(() => (this.running = undefined));
  }

  async #checkpoint(): Promise<void> {
    await execInBackground(this.path, 'pragma fullfsync = on; pragma wal_checkpoint(passive)');
    // The next write starts the log afresh, and waits for the disk to do so. This one has nothing else to wait for.
    try {
      this.file.exec("pragma synchronous = normal; update meta set value = 1 - value where name = 'probe'");
    } finally {
      this.file.exec('pragma synchronous = full');
    }
    await nextTurn();
  }
}
