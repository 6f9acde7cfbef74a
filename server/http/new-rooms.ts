import { Router, type Request } from 'express';
import { checkOwnGame, hasSolver } from '../../shared/games/registry.ts';
import type { NewRoom } from '../../shared/protocol/api.ts';
import { linkTo } from '../../shared/protocol/links.ts';
import { FORK, HOST_KEY, NEW_ROOM, parse, parseBody } from '../../shared/protocol/schemas.ts';
import { warningsOf } from '../../shared/protocol/warnings.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Role } from '../../shared/room/roles.ts';
import { forkOf } from '../../shared/room/state.ts';
import { RateLimiter } from '../limits/rate-limiter.ts';
import { isOwners, isSameSecret, sharedKeys } from '../rooms/keys.ts';
import type { Rooms } from '../rooms/rooms.ts';
import { newKey, randomSeed } from '../services/ids.ts';
import type { Services } from '../services/services.ts';
import { readNewRoom, type RoomRequested } from '../workers/jobs.ts';
import { forHost, keyOf, smallBodyReader } from './requests.ts';
import { addressFor, type SiteOptions } from './site.ts';
import type { Uploads } from './uploads.ts';

/** The routes that answer with new links: making a room, forking one, and renewing its host link. */
export function newRoomRoutes(
  rooms: Rooms,
  uploads: Uploads,
  { limits, workers, ownerKey }: Services,
  site: SiteOptions,
): Router {
  const { roomsPerMinute, messageBytes } = limits;
  const made = new RateLimiter(roomsPerMinute, 60, `${roomsPerMinute} new rooms a minute from one address`);
  const smallBody = smallBodyReader(limits);

  async function create(request: Request, requested: RoomRequested, bytesCharged = 0): Promise<NewRoom> {
    const { room, title } = requested;
    await uploads.chargeFor(request, room, bytesCharged);
    const { id, hostKey, secrets } = await rooms.create(room, title);
    const keys = { host: hostKey, ...sharedKeys(secrets) };
    const link = (role: Role): string => linkTo(addressFor(request, site), role, id, keys[role]);
    return {
      id,
      code: secrets.get('code') ?? '',
      keys,
      links: { host: link('host'), play: link('play'), screen: link('screen'), watch: link('watch') },
      warnings: requested.warnings,
    };
  }

  function checkMayMakeRooms(request: Request): void {
    if (site.operatorKey === undefined) return;
    const key = request.get('authorization') ? keyOf(request) : '';
    if (!isSameSecret(key, site.operatorKey) && !isOwners(key, ownerKey))
      throw new Refusal('bad-key', "Making a room on this server takes its operator's key.");
  }

  const router = Router();

  router.post('/rooms', async (request, response) => {
    checkMayMakeRooms(request);
    made.spend(request.ip ?? '');
    const body = await uploads.readScenario(request, response);
    const sent = Buffer.byteLength(body);
    // A preset is made at once. Anything else may take long even to parse.
    const asked = sent <= messageBytes && parse(NEW_ROOM, parseBody(body));
    const isPreset = asked && asked.scenario === undefined && asked.parameters === undefined;
    const requested = isPreset
      ? readNewRoom(body, randomSeed(), limits)
      : await workers.run(`address/${request.ip}`, readNewRoom, body, randomSeed(), limits);
    response.status(201).json(await create(request, requested, sent));
  });

  router.post(
    '/rooms/:id/forks',
    forHost(rooms, async ({ room }, request, response) => {
      made.spend(request.ip ?? '');
      const { at = room.log.seq, title = room.title } = parse(
        FORK,
        parseBody(await smallBody(request, response)),
      );
      const { board } = (await room.log.stateAt(at)).room;
      checkOwnGame(board.game);
      const warnings = hasSolver(board) ? await workers.run(room.id, warningsOf, { board, unread: [] }) : [];
      response.status(201).json(await create(request, { room: forkOf(room.state, board), title, warnings }));
    }),
  );

  router.post(
    '/rooms/:id/host-key',
    forHost(rooms, async ({ room }, request, response) => {
      const { key = newKey() } = parse(HOST_KEY, parseBody(await smallBody(request, response)));
      await room.renewHostKey(keyOf(request), key);
      response.status(201).json({ key, link: linkTo(addressFor(request, site), 'host', room.id, key) });
    }),
  );

  return router;
}
