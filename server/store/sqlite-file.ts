import { Kysely, SqliteDialect, type SqliteStatement } from 'kysely';
import Database from 'libsql';
import { bindable } from './bind.ts';
import { readFormat, type Tables } from './schema.ts';

/** The file, in the data folder, that holds every room. */
export const SQLITE_FILE = 'gridroom.db';

const MOST_STATEMENTS = 200;

/** One connection to a SQLite file, for Kysely and for statements of our own. */
export class SqliteFile {
  readonly db: Kysely<Tables>;
  readonly #connection: Database.Database;
  /** libsql frees a statement only when it is collected as garbage, so each is prepared once. */
  readonly #statements = new Map<string, Database.Statement>();

  constructor(path: string) {
    this.#connection = new Database(path);
    const database = {
      prepare: (text: string): SqliteStatement => ({
        reader: /^\s*select/i.test(text),
        all: (parameters) => this.#prepare(text).all(bindable(parameters)),
        run: (parameters) => this.#prepare(text).run(bindable(parameters)),
        iterate: (parameters) => this.#prepare(text).iterate(bindable(parameters)),
      }),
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

  run(text: string, parameters: readonly unknown[] = []): void {
    this.#prepare(text).run(bindable(parameters));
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

  #prepare(text: string): Database.Statement {
    const known = this.#statements.get(text);
    if (known) return known;
    if (this.#statements.size >= MOST_STATEMENTS) this.#statements.clear();
    const statement = this.#connection.prepare(text);
    this.#statements.set(text, statement);
    return statement;
  }
}
