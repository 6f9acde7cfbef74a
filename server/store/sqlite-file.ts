import { Kysely, SqliteDialect, type SqliteStatement } from 'kysely';
import type Libsql from 'libsql';
import { bindable } from './bind.ts';
import { readFormat } from './schema.ts';
import type { Tables } from './tables.ts';

function cannotLoad(cause: unknown): never {
  const advice =
    process.platform === 'win32'
      ? 'Install the Microsoft Visual C++ Redistributable (x64), and on Windows on ARM the x64 build of Node.js.'
      : 'Install Gridroom again on this machine, with its optional dependencies.';
  throw new Error(
    `The built-in database cannot be loaded on this platform (${process.platform}, ${process.arch}). ${advice} ` +
      'Or keep the rooms in PostgreSQL, with --database-url.',
    { cause },
  );
}

/** SQLite itself, which comes as a binary for each platform. */
export const Database: typeof Libsql = (await import('libsql').catch(cannotLoad)).default;
const { default: BackgroundDatabase } = await import('libsql/promise');

/** Runs a long statement on a connection and a thread of its own, so that no room waits for it. */
export async function execInBackground(path: string, text: string): Promise<void> {
  const connection = new BackgroundDatabase(path, {});
  try {
    await connection.exec(text);
  } finally {
    connection.close();
  }
}

/** The SQLite code of an error, such as `SQLITE_FULL`. */
export function sqliteCodeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/** The file, in the data folder, that holds every room. */
export const SQLITE_FILE = 'gridroom.db';

const MOST_STATEMENTS = 200;

/** One connection to a SQLite file, for Kysely and for statements of our own. */
export class SqliteFile {
  readonly db: Kysely<Tables>;
  readonly #connection: Libsql.Database;
  /** libsql frees a statement only when it is collected as garbage, so each is prepared once. */
  readonly #statements = new Map<string, Libsql.Statement>();

  constructor(path: string) {
    this.#connection = new Database(path);
    const database = {
      prepare: (text: string): SqliteStatement => ({
        // A statement whose rows are not read to the end would keep every later write from being committed.
        reader: /^\s*select|\breturning\b/i.test(text),
        all: (parameters) => this.#prepare(text).all(bindable(parameters)),
        run: (parameters) => this.#prepare(text).run(bindable(parameters)),
        iterate: (parameters) => this.#prepare(text).iterate(bindable(parameters)),
      }),
      close: () => void this.#connection.close(),
    };
    this.db = new Kysely({ dialect: new SqliteDialect({ database }) });
  }

  exec(text: string): void {
    this.#connection.exec(text);
  }

  run(text: string, parameters: readonly unknown[] = []): void {
    this.#prepare(text).run(bindable(parameters));
  }

  /** The rows of a query, each as a list of its values. */
  rows(text: string, parameters: readonly unknown[] = []): unknown[][] {
    return this.#prepare(text)
      .all(bindable(parameters))
      .map((row) => Object.values(row ?? {}));
  }

  /** The first value that a query or a pragma gives. */
  value(text: string, parameters: readonly unknown[] = []): unknown {
    return this.rows(text, parameters)[0]?.[0];
  }

  /** Does some writes as one transaction, which is rolled back if they throw. */
  transaction(work: () => void): void {
    try {
      this.run('begin immediate');
      work();
      this.run('commit');
    } catch (error) {
      this.forgetStatements();
      if (this.#connection.inTransaction) this.exec('rollback');
      throw error;
    }
  }

  /** Whether a query finds a row. This is much cheaper than asking for its rows. */
  finds(text: string, parameters: readonly unknown[]): boolean {
    return this.#prepare(text).get(bindable(parameters)) !== undefined;
  }

  /** A statement that has failed may repeat its error the next time it is run. */
  forgetStatements(): void {
    this.#statements.clear();
  }

  /** The file's format. Throws if it is newer than ours. */
  format(): Promise<number> {
    return readFormat(this.db, async (name) =>
      this.finds('select 1 from sqlite_master where name = ?', [name]),
    );
  }

  #prepare(text: string): Libsql.Statement {
    const known = this.#statements.get(text);
    if (known) return known;
    if (this.#statements.size >= MOST_STATEMENTS) this.#statements.clear();
    const statement = this.#connection.prepare(text);
    this.#statements.set(text, statement);
    return statement;
  }
}
