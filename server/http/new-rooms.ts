import { Router, type Request } from 'express';
import { hasSolver } from '../../shared/games/registry.ts';
import { shareAddresses, type Addresses } from '../../shared/protocol/addresses.ts';
import type { NewRoom } from '../../shared/protocol/api.ts';
import { linkTo, normalCode } from '../../shared/protocol/links.ts';
import { FORK, HOST_KEY, JOIN, NEW_ROOM, parse, parseBody } from '../../shared/protocol/schemas.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Role } from '../../shared/room/roles.ts';
import { forkOf } from '../../shared/room/state.ts';
import { RateLimiter } from '../limits/rate-limiter.ts';
import { isSameSecret, newKey, sharedKeys } from '../rooms/keys.ts';
import type { Rooms } from '../rooms/rooms.ts';
import { randomSeed } from '../services/ids.ts';
import type { Services } from '../services/services.ts';
import { readNewRoom, type RoomRequested } from '../workers/jobs.ts';
import { bodyReader, checkRole, inRoom, keyOf } from './requests.ts';

/** How a server is seen from outside. */
export interface SiteOptions {
  readonly addresses: () => Addresses;
  /** If there is one, only its holder may make rooms. */
  readonly operatorKey: string | undefined;
}

function ownAddress(request: Request): string {
  const isProxied = request.ips.length > 0;
  const prefix = (isProxied ? request.get('x-forwarded-prefix') : undefined) ?? '';
  return `${request.protocol}://${request.host}${prefix.replace(/\/$/, '')}/`;
}

/** The routes that answer with links: making a room, forking one, renewing its host link, and finding it by its code. */
export function newRoomRoutes(rooms: Rooms, { store, limits, workers }: Services, site: SiteOptions): Router {
  const { roomsPerMinute, roomBytesPerHour, wrongCodesPerMinute, scenarioBytes, messageBytes } = limits;
  const made = new RateLimiter(roomsPerMinute, 60, `${roomsPerMinute} new rooms a minute from one address`);
  const stored = new RateLimiter(
    roomBytesPerHour,
    3600,
    `${roomBytesPerHour} bytes of new rooms an hour from one address`,
  );
  const wrongCodes = new RateLimiter(
    wrongCodesPerMinute,
    60,
    `${wrongCodesPerMinute} wrong codes a minute from one address`,
  );
  const smallBody = bodyReader(messageBytes, `This request may be ${messageBytes} bytes at most.`);
  // Escaping a file's text as JSON can double it.
  const largeBody = bodyReader(
    scenarioBytes * 2 + messageBytes,
    `A scenario may be ${scenarioBytes / 2 ** 20} MB at most.`,
  );
  const addressFor = (request: Request): string =>
    shareAddresses(ownAddress(request), site.addresses())[0] ?? '';

  async function create(request: Request, requested: RoomRequested, bytesCharged = 0): Promise<NewRoom> {
    const { room, title } = requested;
    stored.spend(request.ip ?? '', Math.max(0, JSON.stringify(room).length - bytesCharged));
    if ((await store.freeBytes()) < limits.freeDiskBytes) {
      const megabytes = Math.round(limits.freeDiskBytes / 2 ** 20);
      throw new Refusal(
        'storage-full',
        `The server has less than ${megabytes} MB of free disk, and makes no new rooms.`,
      );
    }
    const { id, hostKey, secrets } = await rooms.create(room, title);
    const keys = { host: hostKey, ...sharedKeys(secrets) };
    const link = (role: Role): string => linkTo(addressFor(request), role, id, keys[role]);
    return {
      id,
      code: secrets.get('code') ?? '',
      keys,
      links: { host: link('host'), play: link('play'), screen: link('screen'), watch: link('watch') },
      warnings: requested.warnings,
    };
  }

  const router = Router();

  router.post('/rooms', async (request, response) => {
    const { operatorKey } = site;
    if (
      operatorKey !== undefined &&
      !(request.get('authorization') && isSameSecret(keyOf(request), operatorKey))
    ) {
      throw new Refusal('bad-key', "Making a room on this server takes its operator's key.");
    }
    made.spend(request.ip ?? '');
    const body = await largeBody(request, response);
    const sent = Buffer.byteLength(body);
    // Reading costs time whether or not it succeeds, so what was sent is charged before it.
    stored.spend(request.ip ?? '', sent);
    // A preset is made at once. Anything else may take long even to parse.
    const isPreset = sent <= messageBytes && parse(NEW_ROOM, parseBody(body)).scenario === undefined;
    const requested = isPreset
      ? readNewRoom(body, randomSeed(), limits)
      : await workers.run(`address/${request.ip}`, 'readNewRoom', body, randomSeed(), limits);
    response.status(201).json(await create(request, requested, sent));
  });

  router.post(
    '/rooms/:id/forks',
    inRoom(rooms, async ({ room, actor }, request, response) => {
      checkRole(actor, 'host');
      made.spend(request.ip ?? '');
      const { at = room.log.seq, title = room.title } = parse(
        FORK,
        parseBody(await smallBody(request, response)),
      );
      const { board } = (await room.log.stateAt(at)).room;
      const warnings = hasSolver(board)
        ? await workers.run(room.id, 'warningsOf', { board, unread: [] })
        : [];
      response.status(201).json(await create(request, { room: forkOf(room.state, board), title, warnings }));
    }),
  );

  router.post(
    '/rooms/:id/host-key',
    inRoom(rooms, async ({ room, actor }, request, response) => {
      checkRole(actor, 'host');
      const { key = newKey() } = parse(HOST_KEY, parseBody(await smallBody(request, response)));
      await room.renewHostKey(keyOf(request), key);
      response.status(201).json({ key, link: linkTo(addressFor(request), 'host', room.id, key) });
    }),
  );

  router.post('/join', async (request, response) => {
    const code = normalCode(parse(JOIN, parseBody(await smallBody(request, response))).code);
    const id = await store.roomOfCode(code.replaceAll('\0', '?'));
    // Past the limit a right code is refused too, or a guesser would still learn which it was.
    wrongCodes.check(request.ip ?? '');
    if (id === undefined) {
      wrongCodes.spend(request.ip ?? '');
      throw new Refusal('wrong-code', 'No room has this code. Check it against the screen.');
    }
    const key = sharedKeys(await store.secrets(id)).play;
    response.json({ id, key, link: linkTo(addressFor(request), 'play', id, key) });
  });

  return router;
}
