import { Router } from 'express';
import * as z from 'zod';
import { modelOf } from '../../shared/games/models.ts';
import type { RoomSummary, StateAt } from '../../shared/protocol/api.ts';
import { SOURCE_FACTOR } from '../../shared/protocol/events.ts';
import { parse, parseBody, STATE_QUERY } from '../../shared/protocol/schemas.ts';
import { admitted } from '../../shared/room/state.ts';
import type { CommandPipeline } from '../rooms/command-pipeline.ts';
import { chartOf, historyRows, lineEndOf, seqOfTurn } from '../rooms/history.ts';
import type { Rooms } from '../rooms/rooms.ts';
import { allRunColumns, allRunRows, earlierCharts, earlierRuns, lineEndAt } from '../rooms/runs.ts';
import type { Services } from '../services/services.ts';
import { bodyReader, checkRole, forHost, inRoom, keyOf, MOST_WAIT_MS, sendCsv } from './requests.ts';
import { addressFor, type SiteOptions } from './site.ts';

const FREEZE = z.object({ command: z.object({ type: z.literal('freeze') }) });

/** The routes that send a room commands, read its board and its history, and delete it. */
export function roomRoutes(
  rooms: Rooms,
  commands: CommandPipeline,
  { store, limits }: Services,
  site: SiteOptions,
): Router {
  const readBody = bodyReader(
    SOURCE_FACTOR * limits.messageBytes,
    `A command may be ${limits.messageBytes} bytes at most, or with Python ${SOURCE_FACTOR} times that.`,
  );
  const router = Router();
  const route = (method: 'get' | 'post', path: string, handle: Parameters<typeof inRoom>[1]): void => {
    router[method](`/rooms/:id/${path}`, inRoom(rooms, handle, method === 'post' ? MOST_WAIT_MS : undefined));
  };

  route('post', 'commands', async ({ room, actor }, request, response) => {
    const envelope = parseBody(await readBody(request, response));
    if (!FREEZE.safeParse(envelope).success) await room.finishOverdue();
    response.json(await commands.send(room, actor, envelope, 'machine'));
  });

  route('get', 'state', async ({ room }, request, response) => {
    const { at, turn, run } = parse(STATE_QUERY, request.query);
    const seq = at ?? (turn === undefined ? room.log.seq : await seqOfTurn(store, room.log, turn, run));
    response.json({ seq, state: (await room.log.stateAt(seq)).room.board } satisfies StateAt);
  });

  route('get', 'runs', async ({ room }, _request, response) => response.json(await earlierRuns(room)));

  route('get', 'history', async ({ room }, { query }, response) =>
    response.json({
      ...(await chartOf(store, room.id, lineEndOf(room.log))),
      ...(query['earlier'] === 'true' && { earlier: await earlierCharts(store, room) }),
    }),
  );

  route('get', 'history.csv', async ({ room }, { query }, response) => {
    const end = await lineEndAt(room, parse(STATE_QUERY, query).run);
    await sendCsv(response, 'history.csv', modelOf(end.room.board).columns, historyRows(store, room.id, end));
  });

  route('get', 'runs.csv', async ({ room }, _request, response) => {
    const board = await room.homeBoard();
    return sendCsv(response, 'runs.csv', allRunColumns(board), allRunRows(store, room, board));
  });

  router.get(
    '/rooms/:id',
    forHost(rooms, async ({ room: { id, title, state, log } }, request, response) =>
      response.json({
        id,
        title,
        lesson: state.lesson?.title,
        game: state.board.game,
        players: admitted(state).length,
        isExhibit: state.exhibit && true,
        usedAt: log.time,
        address: addressFor(request, site),
      } satisfies RoomSummary),
    ),
  );

  // This one does not load the room, so that a damaged one can be deleted too.
  router.delete('/rooms/:id', async (request, response) => {
    checkRole(await rooms.identify(request.params.id, keyOf(request)), 'host');
    await rooms.delete(request.params.id);
    await store.eraseDeleted();
    response.status(204).end();
  });

  return router;
}
