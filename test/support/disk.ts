import { spawnSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { SqliteFile } from '../../server/store/sqlite-file.ts';
import { later, tempFolder } from './scope.ts';

/** The files in a folder that hold a text. */
export function filesHolding(folder: string, text: string) {
  return readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes(text));
}

/** The size of the SQLite store in a data folder, with its write-ahead log. */
export function storeBytes(folder: string) {
  return ['gridroom.db', 'gridroom.db-wal'].reduce(
    (sum, name) => sum + (statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0),
    0,
  );
}

/** A real file system of its own, and the way to fill it to its last byte. Nothing where it cannot be mounted. */
export function smallDisk(megabytes: number) {
  const folder = tempFolder();
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m`, 'none', folder]).status !== 0)
    return undefined;
  later(() => spawnSync('umount', ['--lazy', folder]));
  function fill() {
    try {
      appendFileSync(join(folder, 'filler'), Buffer.alloc(megabytes * 2 ** 20));
    } catch (error) {
      if (error.code !== 'ENOSPC') throw error;
    }
  }
  return { data: join(folder, 'data'), fill };
}

/** Lengthens a room's log in the SQLite file of a server that is not running, far faster than commands could. */
export async function padLog(data: string, room: string, entries: number) {
  const file = new SqliteFile(join(data, 'gridroom.db'));
  file.run(
    `with recursive counted(seq) as (select max(seq) + 1 from entries where log = ?1 union all select seq + 1 from counted where seq < ?2)
      insert into entries select ?1, cast(seq as integer), ?3, 'host', 'id' || seq, '{"type":"pause"}', '{"type":"settings","settings":{"playing":false}}', 0, null, null from counted`,
    [room, entries, Date.now()],
  );
  file.exec('pragma wal_checkpoint(truncate)');
  await file.db.destroy();
}
