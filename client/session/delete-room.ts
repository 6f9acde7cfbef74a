import { msg } from '@lit/localize';
import { OWN_ADDRESS } from '../browser/address.ts';
import { forgetHosted } from '../browser/storage.ts';
import { codeOf } from '../locales/refusals.ts';
import { request } from '../sdk/http.ts';

/** Asks, and then deletes a room and forgets its key. Returns whether it is gone. */
export async function deleteRoom(id: string, key: string): Promise<boolean> {
  if (!confirm(msg('Delete this room and its whole history? This cannot be undone.'))) return false;
  await request(OWN_ADDRESS, `rooms/${id}`, { method: 'DELETE', key }).catch((error: unknown) => {
    if (codeOf(error) !== 'room-not-found') throw error;
  });
  forgetHosted(id);
  return true;
}
