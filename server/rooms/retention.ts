import { setImmediate as nextTurn } from 'node:timers/promises';
import { asRefusal } from '../services/logger.ts';
import type { Services } from '../services/services.ts';
import type { Rooms } from './rooms.ts';

const HOUR_MS = 60 * 60 * 1000;

/** Deletes rooms whose last entry is older than so many days: now, and then hourly until it is stopped. */
export async function enforceRetention(
  days: number,
  rooms: Rooms,
  { store, logger }: Services,
): Promise<() => void> {
  const sweep = async (): Promise<void> => {
    try {
      const unused = await store.roomsUnusedSince(Date.now() - days * 24 * HOUR_MS);
      for (const id of unused) {
        if (!rooms.isInUse(id)) await rooms.delete(id);
        await nextTurn();
      }
      if (unused.length > 0) await store.eraseDeleted();
    } catch (error) {
      asRefusal(error, logger);
    }
  };
  await sweep();
  const timer = setInterval(() => void sweep(), HOUR_MS);
  return () => clearInterval(timer);
}
