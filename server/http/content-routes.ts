import { Router } from 'express';
import { LESSON_QUERY, parse, parseBody, TITLE } from '../../shared/protocol/schemas.ts';
import { Refusal } from '../../shared/refusal.ts';
import { noLesson } from '../../shared/room/lesson.ts';
import { HOST } from '../../shared/room/roles.ts';
import type { LessonProgress } from '../../shared/room/state.ts';
import { decideBoard } from '../../shared/room/undo.ts';
import type { CommandPipeline } from '../rooms/command-pipeline.ts';
import type { Room } from '../rooms/room.ts';
import type { Rooms } from '../rooms/rooms.ts';
import { checkSpace } from '../rooms/space.ts';
import { randomSeed } from '../services/ids.ts';
import type { Services } from '../services/services.ts';
import { forHost, smallBodyReader } from './requests.ts';
import type { Uploads } from './uploads.ts';

/** The routes by which a host changes what a room holds: its title, its board and its lesson. */
export function contentRoutes(
  rooms: Rooms,
  commands: CommandPipeline,
  uploads: Uploads,
  { limits, workers }: Services,
): Router {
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
      const { warnings, ...opening } = await workers.run(room.id, 'readBoard', body, randomSeed(), limits);
      await uploads.chargeFor(request, opening.board, body.length);
      const seq = await commands.change(room, 'load-board', (head) => {
        checkSpace(head, HOST, limits);
        return { deltas: decideBoard(head.state.room, opening, head.seq) };
      });
      response.json({ seq, warnings });
    }),
  );

  const storeLesson = (room: Room, json: string, lesson: LessonProgress | null): Promise<number> =>
    commands.change(room, 'load-lesson', () => ({
      deltas: [{ type: 'lesson-loaded', lesson }],
      secrets: { lesson: json },
    }));

  router
    .route('/rooms/:id/lesson')
    .get(
      forHost(rooms, async ({ room }, _request, response) => {
        const json = room.log.secrets.get('lesson');
        if (!json) throw noLesson();
        response.type('json').send(json);
      }),
    )
    .put(
      forHost(rooms, async ({ room }, request, response) => {
        const { step = null } = parse(LESSON_QUERY, request.query);
        const body = await uploads.readLesson(request, response);
        const { json, prompts } = await workers.run(room.id, 'readLesson', body, limits);
        const prompt = step === null ? '' : prompts[step];
        if (prompt === undefined)
          throw new Refusal('bad-request', `step: the lesson has steps 0 to ${prompts.length - 1}.`);
        response.json({ seq: await storeLesson(room, json, { steps: prompts.length, step, prompt }) });
      }),
    )
    .delete(
      forHost(rooms, async ({ room }, _request, response) =>
        response.json({ seq: await storeLesson(room, '', null) }),
      ),
    );

  return router;
}
