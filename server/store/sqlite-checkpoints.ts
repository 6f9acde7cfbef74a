import { setImmediate as nextTurn } from 'node:timers/promises';
import { execInBackground, type SqliteFile } from './sqlite-file.ts';

/** A statement writes about three pages. SQLite itself steps in at 2,000, as it does when a checkpoint here fails. */
const EVERY_STATEMENTS = 300;
const OWN_LIMIT_PAGES = 2000;

/**
 * Moves the write-ahead log into the store's file on a thread of its own. Left to SQLite, that holds the server for
 * three waits for the disk in a row.
 */
export class SqliteCheckpoints {
  /** Set during a checkpoint. Commits wait for it, since the log can start afresh only if all of it has been moved. */
  running: Promise<void> | undefined;
  #statements = 0;

  constructor(
    private readonly file: SqliteFile,
    private readonly path: string,
  ) {
    file.exec(`pragma wal_autocheckpoint = ${OWN_LIMIT_PAGES}`);
  }

  /** Counts what has been committed, and begins a checkpoint when one is due. */
  count(statements: number): void {
    this.#statements += statements;
    if (this.#statements < EVERY_STATEMENTS || this.running) return;
    this.#statements = 0;
    this.running = this.#checkpoint()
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
