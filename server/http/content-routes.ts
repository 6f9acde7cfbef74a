import { Router } from 'express';
import { parse, parseBody, TITLE } from '../../shared/protocol/schemas.ts';
import { HOST } from '../../shared/room/roles.ts';
import { decideBoard } from '../../shared/room/undo.ts';
import type { CommandPipeline } from '../rooms/command-pipeline.ts';
import type { Rooms } from '../rooms/rooms.ts';
import { checkSpace } from '../rooms/space.ts';
import { randomSeed } from '../services/ids.ts';
import type { Services } from '../services/services.ts';
import { readBoard } from '../workers/jobs.ts';
import { lessonRoutes } from './lesson-routes.ts';
import { forHost, smallBodyReader } from './requests.ts';
import type { Uploads } from './uploads.ts';

/** The routes by which a host changes what a room holds: its title, its board and its lessons. */
export function contentRoutes(
  rooms: Rooms,
  commands: CommandPipeline,
  uploads: Uploads,
  services: Services,
): Router {
  const { limits, workers } = services;
  const smallBody = smallBodyReader(limits);
  const router = Router();

  router.patch(
    '/rooms/:id',
    forHost(rooms, async ({ room }, request, response) => {
      const secrets = parse(TITLE, parseBody(await smallBody(request, response)));
      response.json({
        seq: await commands.change(room, 'retitle', () => ({ deltas: [{ type: 'retitled' }], secrets })),
      });
    }),
  );

  router.put(
    '/rooms/:id/board',
    forHost(rooms, async ({ room }, request, response) => {
      const body = await uploads.readScenario(request, response);
      const { warnings, ...opening } = await workers.run(room.id, readBoard, body, randomSeed(), limits);
      await uploads.chargeFor(request, opening.board, body.length);
      const seq = await commands.change(room, 'load-board', (head) => {
        checkSpace(head, HOST, limits);
        return { deltas: decideBoard(head.state.room, opening, head.seq) };
      });
      response.json({ seq, warnings });
    }),
  );

  router.use(lessonRoutes(rooms, commands, uploads, services));

  return router;
}
