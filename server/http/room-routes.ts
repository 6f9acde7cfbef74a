import { Router } from 'express';
import * as z from 'zod';
import { isContest } from '../../shared/activities/models.ts';
import { modelOf } from '../../shared/games/models.ts';
import type { StateAt } from '../../shared/protocol/api.ts';
import { parse, parseBody, STATE_QUERY } from '../../shared/protocol/schemas.ts';
import { Refusal } from '../../shared/refusal.ts';
import { checkWriter } from '../../shared/room/permissions.ts';
import { seatsIn } from '../../shared/room/state.ts';
import type { CommandPipeline } from '../rooms/command-pipeline.ts';
import { chartOf, historyRows, replayOf, seqOfTurn } from '../rooms/history.ts';
import { resultsOf, resultsTable } from '../rooms/results.ts';
import type { Rooms } from '../rooms/rooms.ts';
import type { Services } from '../services/services.ts';
import { bodyReader, checkRole, inRoom, keyOf, sendCsv } from './requests.ts';

/** A new seat or a freeze waits this long for an activity to finish, which is enough for a class's. */
const MOST_WAIT_MS = 250;
const FREEZE = z.object({ command: z.object({ type: z.literal('freeze') }) });

/** The routes of one room. Each takes one of its keys. */
export function roomRoutes(rooms: Rooms, commands: CommandPipeline, { store, limits }: Services): Router {
  const readBody = bodyReader(limits.messageBytes, `A command may be ${limits.messageBytes} bytes at most.`);
  const router = Router();
  const route = (method: 'get' | 'post', path: string, handle: Parameters<typeof inRoom>[1]): void => {
    router[method](`/rooms/:id/${path}`, inRoom(rooms, handle, method === 'post' ? MOST_WAIT_MS : undefined));
  };

  route('post', 'seats', async ({ room, actor }, _request, response) => {
    checkWriter(actor);
    if (actor.seat !== null)
      throw new Refusal('forbidden', 'You have a seat already. A new one takes the play key.');
    response.status(201).json(await room.takeSeat());
  });

  route('post', 'commands', async ({ room, actor }, request, response) => {
    const envelope = parseBody(await readBody(request, response));
    if (!FREEZE.safeParse(envelope).success) await room.finishOverdue();
    response.json({ seq: await commands.send(room, actor, envelope, 'machine') });
  });

  route('get', 'state', async ({ room }, request, response) => {
    const { at, turn, run } = parse(STATE_QUERY, request.query);
    const seq = at ?? (turn === undefined ? room.log.seq : await seqOfTurn(store, room.log, turn, run));
    response.json({ seq, state: (await room.log.stateAt(seq)).room.board } satisfies StateAt);
  });

  route('get', 'runs', async ({ room }, _request, response) =>
    response.json({ runs: await store.runs(room.id) }),
  );

  route('get', 'history', async ({ room }, _request, response) =>
    response.json(await chartOf(store, room.log)),
  );

  route('get', 'history.csv', ({ room }, _request, response) =>
    sendCsv(response, 'history.csv', modelOf(room.state.board).columns, historyRows(store, room.log)),
  );

  route('get', 'results', async ({ room, actor }, _request, response) =>
    response.json(await resultsOf(room, actor)),
  );

  route('get', 'results.csv', async ({ room, actor }, _request, response) => {
    const { columns, rows } = resultsTable(await resultsOf(room, actor));
    await sendCsv(response, 'results.csv', columns, [rows]);
  });

  route('get', 'boards/:seat', async ({ room, actor }, { params: { seat = '' } }, response) => {
    const { activity } = room.state;
    if (!isContest(activity)) throw new Refusal('no-activity', 'There are no own boards.');
    if (!seatsIn(activity, room.state).includes(seat))
      throw new Refusal('no-such-seat', 'That seat has no board.');
    if (actor.role === 'play' && actor.seat !== seat && !activity.results) {
      throw new Refusal('forbidden', "Other players' boards can be seen when the activity is over.");
    }
    const log = await room.ownBoards.read(activity, seat);
    if (!log) return response.json({ seq: 0, state: activity.puzzle, start: activity.puzzle, deltas: [] });
    return response.json({ seq: log.seq, state: log.state.board, ...(await replayOf(store, activity, log)) });
  });

  // This one does not load the room, so that a damaged one can be deleted too.
  router.delete('/rooms/:id', async (request, response) => {
    checkRole(await rooms.identify(request.params.id, keyOf(request)), 'host');
    await rooms.delete(request.params.id);
    await store.eraseDeleted();
    response.status(204).end();
  });

  return router;
}
