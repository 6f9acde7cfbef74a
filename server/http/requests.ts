import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import express, { type Request, type RequestHandler, type Response } from 'express';
import pLimit from 'p-limit';
import type { Measures } from '../../shared/games/game.ts';
import { CSV_QUERY, parse } from '../../shared/protocol/schemas.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Actor, Role } from '../../shared/room/roles.ts';
import { decodeText } from '../../shared/scenario/decode.ts';
import type { Limits } from '../limits/limits.ts';
import { csvLines } from '../../shared/protocol/csv.ts';
import type { Room } from '../rooms/room.ts';
import type { Rooms, Visit } from '../rooms/rooms.ts';

/** A new seat or a freeze waits this long for an activity to finish, which is enough for a class's. */
export const MOST_WAIT_MS = 250;

/** All downloads take turns to make their next page, so that any number of them holds up a room no longer than one. */
const onePageAtATime = pLimit(1);

/** A request to a route of one room. */
export type RoomRequest = Request<{ id: string; seat?: string; request?: string }>;

/** The key in a request's `Authorization` header. */
export function keyOf(request: Request): string {
  const key = /^Bearer +(\S+)$/i.exec(request.get('authorization') ?? '')?.[1];
  if (key === undefined) throw new Refusal('bad-key', 'Send a key, as "Authorization: Bearer KEY".');
  return key;
}

/** Refuses every role but those given. */
export function checkRole({ role }: Actor, ...allowed: Role[]): void {
  if (!allowed.includes(role)) throw new Refusal('forbidden', `This takes the ${allowed.join(' or ')} key.`);
}

/** Finishes an activity whose time is up, and waits for that no longer than `mostWaitMs`, if that is given. */
export async function finishOverdue(room: Room, mostWaitMs?: number): Promise<void> {
  const finishing = room.finishOverdue();
  await (finishing && mostWaitMs ? Promise.race([finishing, sleep(mostWaitMs)]) : finishing);
}

/** A handler that runs only for a valid key, after {@link finishOverdue}, and keeps the room in memory meanwhile. */
export function inRoom(
  rooms: Rooms,
  handle: (visit: Visit, request: RoomRequest, response: Response) => Promise<unknown>,
  mostWaitMs?: number,
): RequestHandler<RoomRequest['params']> {
  return async (request, response) => {
    const visit = await rooms.enter(request.params.id, keyOf(request), request.ip ?? '');
    try {
      await finishOverdue(visit.room, mostWaitMs);
      // A download lasts as long as its reader likes, and so cannot hold a turn.
      const takesTurn =
        request.method === 'GET' &&
        visit.actor.role !== 'host' &&
        !String(request.route.path).endsWith('.csv');
      await (takesTurn
        ? visit.room.reading(handle, visit, request, response)
        : handle(visit, request, response));
    } finally {
      visit.leave();
    }
  };
}

/** Like {@link inRoom}, for a route that only the host may use. */
export function forHost(rooms: Rooms, handle: Parameters<typeof inRoom>[1]): ReturnType<typeof inRoom> {
  return inRoom(rooms, (visit, request, response) => {
    checkRole(visit.actor, 'host');
    return handle(visit, request, response);
  });
}

/** Like {@link inRoom}, for a route that the play key may use also while the room is locked to it. */
export function atDoor(rooms: Rooms, handle: Parameters<typeof inRoom>[1]): ReturnType<typeof inRoom> {
  return async (request, response) => {
    const visit = await rooms.enter(request.params.id, keyOf(request), request.ip ?? '', 'to-door');
    try {
      checkRole(visit.actor, 'play');
      await handle(visit, request, response);
    } finally {
      visit.leave();
    }
  };
}

/** Reads a body as text, whatever its declared type, and only when a handler asks: a wrong key costs no reading. */
export function bodyReader(
  limit: number,
  tooLarge: string,
): (request: Request, response: Response) => Promise<string> {
  // A byte-order mark outweighs the declared charset, as it does in a browser.
  const marked = new WeakMap<object, string>();
  const verify = (request: object, _response: unknown, bytes: Buffer): void => {
    if (getBOMEncoding(bytes)) marked.set(request, decodeText(bytes));
  };
  const reader = express.text({ limit, type: () => true, verify });
  return (request, response) =>
    new Promise((resolve, reject) => {
      reader(request, response, (error?: unknown) => {
        if (!(error instanceof Error)) resolve(marked.get(request) ?? request.body ?? '');
        else if ('status' in error && error.status === 413) reject(new Refusal('too-large', tooLarge));
        else reject(new Refusal('bad-request', `The body cannot be read: ${error.message}`));
      });
    });
}

/** Sends a table as a download, no faster than it is read. */
export async function sendCsv(
  response: Response,
  filename: string,
  columns: readonly string[],
  pages: Iterator<readonly Measures[]> | AsyncIterator<readonly Measures[]>,
): Promise<void> {
  const delimiter = parse(CSV_QUERY, response.req.query).separator === 'semicolon' ? ';' : ',';
  async function* lines(): AsyncGenerator<string> {
    yield csvLines([columns], delimiter);
    const nextPage = async (): Promise<string | undefined> => {
      await nextTurn();
      const page = await pages.next();
      return page.done ? undefined : csvLines(page.value, delimiter);
    };
    for (let page; (page = await onePageAtATime(nextPage)) !== undefined;) yield page;
  }
  response.attachment(filename);
  // A failure cuts the download short, which the client sees. So does a client that has gone.
  await pipeline(Readable.from(lines()), response).catch(() => response.destroy());
}

/** Reads the body of a request that has no reason to be larger than a command. */
export function smallBodyReader({ messageBytes }: Limits): ReturnType<typeof bodyReader> {
  return bodyReader(messageBytes, `This request may be ${messageBytes} bytes at most.`);
}
