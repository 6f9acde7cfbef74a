import { Router } from 'express';
import type { Door } from '../../shared/protocol/api.ts';
import { JOIN_ANSWER, JOIN_REQUEST, parse, parseBody } from '../../shared/protocol/schemas.ts';
import { checkAdmitted } from '../../shared/room/permissions.ts';
import { hasClassList } from '../../shared/room/state.ts';
import type { CommandPipeline } from '../rooms/command-pipeline.ts';
import {
  decideLetIn,
  decideTurnAway,
  JOIN_REQUESTS,
  joinStatusOf,
  waitingRequests,
} from '../rooms/join-requests.ts';
import type { Rooms } from '../rooms/rooms.ts';
import type { Services } from '../services/services.ts';
import { atDoor, forHost, keyOf, smallBodyReader } from './requests.ts';

/** The routes by which a student without a card asks to come in, and the host answers. */
export function doorRoutes(rooms: Rooms, commands: CommandPipeline, { limits }: Services): Router {
  const smallBody = smallBodyReader(limits);
  const router = Router();

  router.get(
    '/rooms/:id/door',
    atDoor(rooms, async ({ room }, _request, response) =>
      response.json({ title: room.title, hasClassList: hasClassList(room.state) } satisfies Door),
    ),
  );

  const turnAway = forHost(rooms, async ({ room }, { params }, response) => {
    await commands.change(room, 'turn-away', ({ secrets }) =>
      decideTurnAway(secrets, params.request, room.now),
    );
    response.status(204).end();
  });

  router
    .route('/rooms/:id/join-requests')
    .post(
      atDoor(rooms, async ({ room, actor }, request, response) => {
        if (actor.seat !== null) checkAdmitted(room.state, actor);
        const { name } = parse(JOIN_REQUEST, parseBody(await smallBody(request, response)));
        response.status(201).json(await room.askToJoin(name));
      }),
    )
    .get(
      forHost(rooms, async ({ room }, _request, response) =>
        response.json({ requests: waitingRequests(room.log.secrets, room.now) }),
      ),
    )
    .delete(turnAway);

  // The asker has only the request's own key, and asks again and again, so this one does not load the room.
  router.get('/rooms/:id/join-status', async (request, response) => {
    const secrets = await rooms.secrets(request.params.id, [JOIN_REQUESTS]);
    response.json(joinStatusOf(secrets, keyOf(request), Date.now()));
  });

  router
    .route('/rooms/:id/join-requests/:request')
    .post(
      forHost(rooms, async ({ room }, request, response) => {
        const { seat: listed } = parse(JOIN_ANSWER, parseBody(await smallBody(request, response)));
        const answer = { id: request.params.request ?? '', seat: listed };
        let seat = '';
        await commands.change(room, 'let-in', ({ state, secrets }) => {
          const decision = decideLetIn(state.room, secrets, answer, {
            now: room.now,
            mostSeats: limits.seats,
          });
          seat = decision.seat;
          return decision;
        });
        response.json({ seat });
      }),
    )
    .delete(turnAway);

  return router;
}
