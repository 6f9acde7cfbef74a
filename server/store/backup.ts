import { existsSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execInBackground, SQLITE_FILE, SqliteFile } from './sqlite-file.ts';

/** Opens a data folder's store to read it, also while a server uses it. */
export async function readSqlite(folder: string): Promise<{ file: SqliteFile; format: number }> {
  const path = join(folder, SQLITE_FILE);
  if (!existsSync(path)) throw new Error(`There is no store at ${path}. Name its folder with --data.`);
  const file = new SqliteFile(path);
  return { file, format: await file.format() };
}

/** Copies a store as it stands at one instant. The copy appears whole or not at all, and replaces nothing. */
export async function backUp(folder: string, target: string): Promise<void> {
  if (existsSync(target)) throw new Error(`${target} exists already. Name a new file.`);
  await (await readSqlite(folder)).file.db.destroy();
  const partial = `${target}.${process.pid}.partial`;
  try {
    // It holds every link's key, so it is private before anything is in it.
    const copy = await open(partial, 'wx', 0o600);
    try {
      await execInBackground(join(folder, SQLITE_FILE), `vacuum into '${partial.replaceAll("'", "''")}'`);
      await copy.sync();
    } finally {
      await copy.close();
    }
    await rename(partial, target);
  } finally {
    await rm(partial, { force: true });
  }
}
