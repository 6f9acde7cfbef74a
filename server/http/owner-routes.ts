import { pipeline } from 'node:stream/promises';
import { Router, type RequestHandler } from 'express';
import { Refusal } from '../../shared/refusal.ts';
import { isOwners } from '../rooms/keys.ts';
import { listRooms } from '../rooms/room-list.ts';
import type { Services } from '../services/services.ts';
import { keyOf } from './requests.ts';

/** The routes of the server's owner: the list of all rooms, and their backup. */
export function ownerRoutes({ store, ownerKey, logger }: Services): Router {
  const forOwner: RequestHandler = (request, _response, next) => {
    if (isOwners(keyOf(request), ownerKey)) return next();
    throw new Refusal(
      'bad-key',
      'This takes the owner key, which is in the file "owner-key" of the data folder.',
    );
  };
  const router = Router();

  router.get('/rooms', forOwner, async (_request, response) => {
    response.json({ rooms: await listRooms(store) });
  });

  router
    .route('/backup')
    .get(forOwner, async (_request, response) => {
      const { bytes, content } = await store.backUp();
      // With its length known, a download that is cut short cannot pass for a whole one.
      response.attachment('gridroom.db').type('application/vnd.sqlite3').set('Content-Length', String(bytes));
      await pipeline(content, response).catch(() => response.destroy());
    })
    .put(forOwner, async (request, response) => {
      const rooms = await store.restore({
        bytes: Number(request.get('content-length') ?? 0),
        content: request,
      });
      logger.info({ rooms }, 'Backup restored');
      response.json({ rooms });
    });

  return router;
}
