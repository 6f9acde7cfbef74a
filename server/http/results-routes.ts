import { Router, type Request } from 'express';
import type { ActivityState } from '../../shared/activities/models.ts';
import { hasPuzzle } from '../../shared/activities/own-board.ts';
import { gradebookTable } from '../../shared/protocol/gradebook-table.ts';
import { ACTIVITY_QUERY, GRADEBOOK_QUERY, parse } from '../../shared/protocol/schemas.ts';
import { Refusal } from '../../shared/refusal.ts';
import { seatOf } from '../../shared/room/seats.ts';
import { seatsOfStudent } from '../../shared/room/standings.ts';
import { listedOf } from '../rooms/activity-record.ts';
import { finaleOf, finalesOf } from '../rooms/finales.ts';
import { gradebookOf, myWorkOf, plainWords } from '../rooms/gradebook.ts';
import { bestAttempts, ownBoardOf } from '../rooms/own-boards.ts';
import { latestWithPrograms, workOf } from '../rooms/programs.ts';
import { isKeptOffScreen, rankingOf, resultsOf, resultsTable } from '../rooms/results.ts';
import type { Room } from '../rooms/room.ts';
import type { Rooms } from '../rooms/rooms.ts';
import type { Services } from '../services/services.ts';
import { forHost, inRoom, sendCsv, type RoomRequest } from './requests.ts';
import { without } from '../../shared/without.ts';

/** The activity that a request names, or else the latest. */
function activityAsked(room: Room, request: Request): Promise<ActivityState> {
  return room.record.find(parse(ACTIVITY_QUERY, request.query).activity);
}

/** The seat whose work stands for the student that a request names: their own, or one that has been merged into it. */
async function seatAsked(room: Room, activity: ActivityState, request: RoomRequest): Promise<string> {
  const { id } = seatOf(room.state, request.params.seat ?? null);
  if (seatsOfStudent(room.state.seats, id).length === 1) return id;
  return (await rankingOf(room, activity)).find(({ seat }) => seat === id)?.earnedAs ?? id;
}

/** The routes that read a room's activities: their list, their results, students' work, and the grade book. */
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
    response.json({ activities: (await room.record.all()).map(listedOf) }),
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
    const activity = await activityAsked(room, request);
    if (!hasPuzzle(activity)) throw new Refusal('no-activity', 'There are no own boards.');
    const { id } = seatOf(room.state, request.params.seat ?? null);
    const isShown = activity.id === room.state.onScreen && activity.spotlight?.seat === id;
    const isRival = actor.role === 'play' && !activity.results;
    if (actor.role !== 'host' && actor.seat !== id && (!isShown || isRival))
      throw new Refusal('forbidden', "Another player's board can be seen only while it is on the projector.");
    response.json(await ownBoardOf(store, room, activity, await seatAsked(room, activity, request)));
  });

  route('attempts', async ({ room, actor }, request, response) => {
    const activity = await activityAsked(room, request);
    if (!hasPuzzle(activity) || !activity.results)
      throw new Refusal('no-activity', 'Only a finished activity with own boards has best attempts.');
    if (actor.role !== 'host' && isKeptOffScreen(room, activity))
      throw new Refusal(
        'forbidden',
        'The attempts in open work can be seen only while they are on the projector.',
      );
    response.json({ attempts: await bestAttempts(store, room, activity, actor) });
  });

  route('finales', async ({ room }, _request, response) => response.json({ finales: await finalesOf(room) }));

  route('finale', async ({ room }, request, response) =>
    response.json(await finaleOf(store, room, (await activityAsked(room, request)).id)),
  );

  route(
    'work/:seat',
    async ({ room }, request, response) => {
      const { activity: id = await latestWithPrograms(room) } = parse(ACTIVITY_QUERY, request.query);
      const activity = await room.record.find(id);
      const work = await workOf(store, room, activity, seatOf(room.state, request.params.seat ?? null).id);
      response.json({
        activityId: activity.id,
        ...('seed' in activity && { seed: activity.seed }),
        ...work,
        round: without(activity, 'results'),
      });
    },
    forHost,
  );

  route('my-work', async ({ room, actor }, _request, response) => {
    if (actor.seat === null) throw new Refusal('forbidden', "This takes a seat's token.");
    response.json(await myWorkOf(room, actor.seat));
  });

  route('gradebook', async ({ room }, _request, response) => response.json(await gradebookOf(room)), forHost);

  route(
    'gradebook.csv',
    async ({ room }, request, response) => {
      const { timeZone } = parse(GRADEBOOK_QUERY, request.query);
      const { columns, rows } = gradebookTable(await gradebookOf(room), plainWords(timeZone));
      await sendCsv(response, 'gradebook.csv', columns, [rows].values());
    },
    forHost,
  );

  return router;
}
