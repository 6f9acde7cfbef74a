import { Router, type Request } from 'express';
import { GAMES, isUnwinnable } from '../../shared/games/registry.ts';
import type { NewRoom } from '../../shared/protocol/api.ts';
import { linkTo, normalCode, shareAddresses, type Addresses } from '../../shared/protocol/links.ts';
import { FORK, JOIN, NEW_ROOM, parse } from '../../shared/protocol/schemas.ts';
import { Refusal, type ErrorBody } from '../../shared/refusal.ts';
import type { Role } from '../../shared/room/roles.ts';
import { forkOf, MODES, newRoom, type RoomState } from '../../shared/room/state.ts';
import { checkLength } from '../../shared/scenario/limits.ts';
import { Allowance } from '../allowance.ts';
import { luck } from '../luck.ts';
import type { Rooms } from '../rooms/rooms.ts';
import { isSameSecret, sharedKeys } from '../rooms/secrets.ts';
import type { Services } from '../services.ts';
import { bodyReader, checkRole, inRoom, keyOf } from './requests.ts';

/** How a server is seen from outside. */
export interface Frontage {
  readonly addresses: () => Addresses;
  /** If there is one, only its holder may make rooms. */
  readonly operatorKey: string | undefined;
}

const NO_SOLUTION: ErrorBody = {
  code: 'no-solution',
  message: 'No winning route was found on this map. You can still play it.',
};

/** What a new room's fields may take besides a scenario that comes parsed, and so has no length of its own. */
const OTHER_FIELDS_BYTES = 1024;

function ownAddress(request: Request): string {
  const isProxied = request.ips.length > 0;
  const prefix = (isProxied ? request.get('x-forwarded-prefix') : undefined) ?? '';
  return `${request.protocol}://${request.host}${prefix.replace(/\/$/, '')}/`;
}

/** The routes that lead into a room: making one, forking one, and finding one by its code. */
export function newRoomRoutes(rooms: Rooms, { store, limits }: Services, frontage: Frontage): Router {
  const { roomsPerMinute, roomBytesPerHour, wrongCodesPerMinute, scenarioBytes, messageBytes } = limits;
  const made = new Allowance(roomsPerMinute, 60, `${roomsPerMinute} new rooms a minute from one address`);
  const stored = new Allowance(
    roomBytesPerHour,
    3600,
    `${roomBytesPerHour} bytes of new rooms an hour from one address`,
  );
  const wrongCodes = new Allowance(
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
    shareAddresses(ownAddress(request), frontage.addresses())[0] ?? '';

  async function create(request: Request, room: RoomState, title: string, bytes: number): Promise<NewRoom> {
    stored.spend(request.ip ?? '', bytes);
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
      warnings: isUnwinnable(room.board) ? [NO_SOLUTION] : [],
    };
  }

  const router = Router();

  router.post('/rooms', async (request, response) => {
    const { operatorKey } = frontage;
    if (
      operatorKey !== undefined &&
      !(request.get('authorization') && isSameSecret(keyOf(request), operatorKey))
    ) {
      throw new Refusal('bad-key', "Making a room on this server takes its operator's key.");
    }
    made.spend(request.ip ?? '');
    const { json, bytes: sent } = await largeBody(request, response);
    const { game, title = '', mode, ...setup } = parse(NEW_ROOM, json);
    checkLength(
      typeof setup.scenario === 'string' ? Buffer.byteLength(setup.scenario) : sent - OTHER_FIELDS_BYTES,
      limits,
    );
    // Reading costs time whether or not it succeeds, so what was sent is charged before it.
    stored.spend(request.ip ?? '', sent);
    const room = newRoom(GAMES[game].start({ ...setup, limits }, luck()), mode && MODES[mode]);
    const bytes = Math.max(0, JSON.stringify(room).length - sent);
    response.status(201).json(await create(request, room, title, bytes));
  });

  router.post(
    '/rooms/:id/forks',
    inRoom(rooms, async ({ room, actor }, request, response) => {
      checkRole(actor, 'host');
      made.spend(request.ip ?? '');
      const { at = room.log.seq } = parse(FORK, (await smallBody(request, response)).json);
      const fork = forkOf(room.state, (await room.log.stateAt(at)).room.board);
      response.status(201).json(await create(request, fork, room.title, JSON.stringify(fork).length));
    }),
  );

  router.post('/join', async (request, response) => {
    const code = normalCode(parse(JOIN, (await smallBody(request, response)).json).code);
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
