import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { newKey } from './ids.ts';

/** The file, in the data folder, that holds the owner's key. */
export const OWNER_KEY_FILE = 'owner-key';

/** Gives the key that opens every room as its host, or nothing while the server has none. */
export type OwnerKey = () => string | undefined;

function keyIn(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8').trim() || undefined;
  } catch {
    return undefined;
  }
}

/** The key in a file, which is made now if it is missing. It is read at each use, so deleting the file ends it at once. */
export function ownerKeyIn(file: string): OwnerKey {
  if (keyIn(file) === undefined) {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, `${newKey()}\n`, { mode: 0o600, flush: true });
  }
  return () => keyIn(file);
}
