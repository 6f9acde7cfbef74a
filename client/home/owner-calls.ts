import type { ListedRoom } from '../../shared/protocol/api.ts';
import { OWN_ADDRESS } from '../browser/address.ts';
import { download, fileName } from '../browser/download.ts';
import { request, requestJson } from '../sdk/http.ts';

/** A large store takes a while to be read, copied or sent. */
const PATIENCE_MS = 10 * 60 * 1000;

/** Every room on the server. */
export async function fetchAllRooms(key: string): Promise<ListedRoom[]> {
  return (await requestJson<{ rooms: ListedRoom[] }>(OWN_ADDRESS, 'rooms', { key, patienceMs: PATIENCE_MS }))
    .rooms;
}

/** Has the browser save a backup of the server. */
export async function saveBackup(key: string): Promise<void> {
  const response = await request(OWN_ADDRESS, 'backup', { key, patienceMs: PATIENCE_MS });
  download(fileName(['gridroom'], 'db'), await response.blob());
}

/** Restores a backup, on a server with no rooms. */
export async function restoreBackup(key: string, body: Blob): Promise<void> {
  await request(OWN_ADDRESS, 'backup', { method: 'PUT', key, body, patienceMs: PATIENCE_MS });
}
