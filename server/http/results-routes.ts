import { Router, type Request } from 'express';
import type { ActivityState } from '../../shared/activities/models.ts';
import { hasPuzzle } from '../../shared/activities/own-board.ts';
import { ACTIVITY_QUERY, parse } from '../../shared/protocol/schemas.ts';
import { Refusal } from '../../shared/refusal.ts';
import { seatsIn } from '../../shared/room/state.ts';
import { gradebookOf, gradebookTable } from '../rooms/gradebook.ts';
import { bestAttempts, ownBoardOf } from '../rooms/own-boards.ts';
import { resultsOf, resultsTable } from '../rooms/results.ts';
import type { Room } from '../rooms/room.ts';
import type { Rooms } from '../rooms/rooms.ts';
import type { Services } from '../services/services.ts';
import { forHost, inRoom, sendCsv } from './requests.ts';

/** The activity that a request names, or else the latest. */
function activityAsked(room: Room, request: Request): Promise<ActivityState> {
  return room.record.find(parse(ACTIVITY_QUERY, request.query).activity);
}

/** The routes that read a room's activities: their list, their results and boards, and the grade book. */
export function resultsRoutes(rooms: Rooms, { store }: Services): Router {
  const router = Router();
  const route = (
    path: string,
    handle: Parameters<typeof inRoom>[1],
    access: typeof forHost = inRoom,
  ): void => {
    router.get(`/rooms/:id/${path}`, access(rooms, handle));
  };

  route('activities', async ({ room }, _request, response) =>
    response.json({ activities: (await room.record.all()).map(({ listed }) => listed) }),
  );

  route('results', async ({ room, actor }, request, response) =>
    response.json(await resultsOf(room, await activityAsked(room, request), actor)),
  );

  route('results.csv', async ({ room, actor }, request, response) => {
    const activity = await activityAsked(room, request);
    const { columns, rows } = resultsTable(activity, await resultsOf(room, activity, actor));
    await sendCsv(response, 'results.csv', columns, [rows].values());
  });

  route('boards/:seat', async ({ room, actor }, request, response) => {
    const { seat = '' } = request.params;
    const activity = await activityAsked(room, request);
    if (!hasPuzzle(activity)) throw new Refusal('no-activity', 'There are no own boards.');
    if (!seatsIn(activity, room.state).includes(seat))
      throw new Refusal('no-such-seat', 'That seat has no board.');
    const isOnWall = actor.role !== 'play' && !activity.openWork;
    if (actor.role !== 'host' && actor.seat !== seat && !isOnWall && !activity.results)
      throw new Refusal('forbidden', "Other players' boards can be seen when the activity is over.");
    response.json(await ownBoardOf(store, room, activity, seat));
  });

  route('attempts', async ({ room }, request, response) => {
    const activity = await activityAsked(room, request);
    if (!hasPuzzle(activity) || !activity.results)
      throw new Refusal('no-activity', 'Only a finished activity with own boards has best attempts.');
    response.json({ attempts: await bestAttempts(store, room, activity) });
  });

  route('gradebook', async ({ room }, _request, response) => response.json(await gradebookOf(room)), forHost);

  route(
    'gradebook.csv',
    async ({ room }, _request, response) => {
      const { columns, rows } = gradebookTable(await gradebookOf(room));
      await sendCsv(response, 'gradebook.csv', columns, [rows].values());
    },
    forHost,
  );

  return router;
}
