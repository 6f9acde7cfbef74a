import { statSync } from 'node:fs';
import { messageOf, Refusal } from '../../shared/refusal.ts';
import { migrate } from './schema.ts';
import { ENTRY_COLUMNS } from './tables.ts';
import { sqliteCodeOf, SqliteFile } from './sqlite-file.ts';

/** The rooms of a backup. One that was deleted, and not yet erased, has no key. */
const ROOMS = `select log from backup.secrets where name = 'key:host'`;
const OF_KEPT_LOGS = 'where log in (select id from main.logs)';

const COLUMNS = {
  logs: 'id, parent',
  entries: ENTRY_COLUMNS.join(),
  snapshots: 'log, seq, state',
  secrets: 'log, name, value',
};

const NO_BACKUP = 'This file is not a backup of Gridroom.';
const DAMAGED = 'The backup is damaged, or was cut short.';

function badBackup(cause: string): Refusal {
  return new Refusal('bad-backup', `${cause} Nothing was changed.`);
}

/** Checks that a file is a whole backup, and brings it up to the present format. */
export async function prepareBackup(path: string): Promise<void> {
  const file = new SqliteFile(path);
  try {
    file.exec('pragma trusted_schema = off; pragma journal_mode = delete');
    const format = await file.format();
    if (format === 0) throw badBackup(NO_BACKUP);
    // SQLite reads what is missing from a file's last page as zeros, without a word.
    const isWhole = statSync(path).size % Number(file.value('pragma page_size')) === 0;
    if (!isWhole || file.value('pragma integrity_check(1)') !== 'ok') throw badBackup(DAMAGED);
    await migrate(file.db, 'sqlite', format);
    for (const [table, columns] of Object.entries(COLUMNS))
      file.rows(`select ${columns} from ${table} limit 1`);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const code = sqliteCodeOf(error);
    if (code === '') throw new Refusal('bad-backup', messageOf(error), { cause: error });
    throw badBackup(code.startsWith('SQLITE_CORRUPT') ? DAMAGED : NO_BACKUP);
  } finally {
    await file.db.destroy();
  }
}

/** Copies the rooms of a prepared backup into a store, in one transaction, and gives their number. */
export function copyRooms(store: SqliteFile, path: string): number {
  store.run('attach ? as backup', [path]);
  try {
    // A room that was damaged when it was backed up must not keep the others from coming back.
    const noGaps = store.value("select sql from main.sqlite_master where name = 'entries_without_gaps'");
    store.transaction(() =>
      store.exec(`drop trigger main.entries_without_gaps;
        insert into main.logs select ${COLUMNS.logs} from backup.logs where coalesce(parent, id) in (${ROOMS});
        insert into main.entries select ${COLUMNS.entries} from backup.entries ${OF_KEPT_LOGS};
        insert into main.snapshots select ${COLUMNS.snapshots} from backup.snapshots ${OF_KEPT_LOGS};
        insert into main.secrets select ${COLUMNS.secrets} from backup.secrets ${OF_KEPT_LOGS};
        ${String(noGaps)}`),
    );
    return Number(store.value('select count(*) from main.logs where parent is null'));
  } finally {
    store.forgetStatements();
    store.exec('detach backup');
  }
}
