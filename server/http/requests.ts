import express, { type Request, type RequestHandler, type Response } from 'express';
import { Refusal } from '../../shared/refusal.ts';
import type { Actor, Role } from '../../shared/room/roles.ts';
import type { Rooms, Visit } from '../rooms/rooms.ts';

/** A request to a route of one room. */
export type RoomRequest = Request<{ id: string; seat?: string }>;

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

/** A handler that runs only for a valid key, and keeps the room in memory meanwhile. */
export function inRoom(
  rooms: Rooms,
  handle: (visit: Visit, request: RoomRequest, response: Response) => Promise<unknown>,
): RequestHandler<RoomRequest['params']> {
  return async (request, response) => {
    const visit = await rooms.enter(request.params.id, keyOf(request));
    try {
      await visit.room.finishOverdue();
      await handle(visit, request, response);
    } finally {
      visit.leave();
    }
  };
}

/** A request's JSON, and its size as it was read: a header can be missing, or give that of a compressed body. */
export interface Body {
  readonly json: unknown;
  readonly bytes: number;
}

/** Reads a JSON body, whatever its declared type, only when a handler asks: a wrong key buys no parsing. */
export function bodyReader(
  limit: number,
  tooLarge: string,
): (request: Request, response: Response) => Promise<Body> {
  const sizes = new WeakMap<object, number>();
  const parser = express.json({
    limit,
    type: () => true,
    strict: false,
    verify: (request, _response, body) => void sizes.set(request, body.length),
  });
  return (request, response) =>
    new Promise((resolve, reject) => {
      parser(request, response, (error?: unknown) => {
        const json: unknown = request.body === undefined ? {} : request.body;
        if (!(error instanceof Error)) resolve({ json, bytes: sizes.get(request) ?? 0 });
        else if ('status' in error && error.status === 413) reject(new Refusal('too-large', tooLarge));
        else reject(new Refusal('bad-request', `The body is not valid JSON: ${error.message}`));
      });
    });
}
