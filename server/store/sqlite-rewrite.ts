import type { SqliteFile } from './sqlite-file.ts';

const ROWS_A_STEP = 1000;
/** An index cannot be renamed, so those of the table take turns between their own names and those with this ending. */
const TWIN = '_twin';

const COPY_NEW = `delete from secrets_next where log = new.log and name = new.name;
  insert into secrets_next values (new.log, new.name, new.value);`;
const MIRRORS = {
  insert: COPY_NEW,
  update: COPY_NEW,
  delete: 'delete from secrets_next where log = old.log and name = old.name;',
};
const DROP_MIRRORS = Object.keys(MIRRORS)
  .map((event) => `drop trigger if exists temp.mirror_${event};`)
  .join('');

/** Makes an empty twin of the table, which gets every change from now on. It clears what an earlier try has left. */
function begin(file: SqliteFile): void {
  file.exec(`${DROP_MIRRORS} drop table if exists secrets_next; drop table if exists secrets_old`);
  const parts = file.rows(
    "select name, sql from sqlite_schema where tbl_name = 'secrets' and sql is not null order by type desc",
  );
  for (const [name, sql] of parts.map((row) => row.map(String))) {
    const other = name?.endsWith(TWIN) ? name.slice(0, -TWIN.length) : name + TWIN;
    file.exec(
      String(sql)
        .replace(/\bsecrets\b/, 'secrets_next')
        .replace(`INDEX ${name} `, `INDEX ${other} `),
    );
  }
  for (const [event, body] of Object.entries(MIRRORS))
    file.exec(`create temp trigger mirror_${event} after ${event} on main.secrets begin ${body} end`);
}

/**
 * Writes the table of secrets anew, while it stays in use. Each step is to be run in a transaction of its own, and may be
 * run again if that fails. Afterwards every page that the table had has been freed, and so overwritten.
 */
export function* rewriteSecrets(file: SqliteFile): Generator<() => void> {
  yield () => begin(file);
  const endOfStep = `select max(rowid) from (select rowid from secrets where rowid > ? order by rowid limit ${ROWS_A_STEP})`;
  for (let from = 0, to; (to = Number(file.value(endOfStep, [from]))) > 0; from = to) {
    const stretch = [from, to];
    yield () =>
      file.run(
        'insert or ignore into secrets_next select * from secrets where rowid > ? and rowid <= ?',
        stretch,
      );
  }
  yield () =>
    file.exec(
      `${DROP_MIRRORS} alter table secrets rename to secrets_old; alter table secrets_next rename to secrets`,
    );
  while (file.finds('select 1 from secrets_old', []))
    yield () =>
      file.exec(
        `delete from secrets_old where rowid in (select rowid from secrets_old limit ${ROWS_A_STEP})`,
      );
  yield () => file.exec('drop table secrets_old');
}
