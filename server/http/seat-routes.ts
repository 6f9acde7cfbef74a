import { Router } from 'express';
import type { Card, Joined, TakenSeat } from '../../shared/protocol/api.ts';
import { linkTo, normalCode, PERSONAL_CODE_LENGTH } from '../../shared/protocol/links.ts';
import { CARD, JOIN, parse, parseBody, ROSTER } from '../../shared/protocol/schemas.ts';
import { Refusal } from '../../shared/refusal.ts';
import { checkNotExhibit } from '../../shared/room/exhibit-rules.ts';
import { checkWriter } from '../../shared/room/permissions.ts';
import { ROSTER_LIMITS } from '../../shared/room/roster.ts';
import { RateLimiter } from '../limits/rate-limiter.ts';
import { cardsIn, cardTokenName, decideCard, seatOfCard } from '../rooms/cards.ts';
import { decideRoster, decideUndoRoster, hasLatestList } from '../rooms/class-list.ts';
import type { CommandPipeline } from '../rooms/command-pipeline.ts';
import { authorsIn } from '../rooms/history.ts';
import { sharedKeys } from '../rooms/keys.ts';
import type { Room } from '../rooms/room.ts';
import type { Rooms, Visit } from '../rooms/rooms.ts';
import type { Services } from '../services/services.ts';
import { bodyReader, finishOverdue, forHost, inRoom, MOST_WAIT_MS, smallBodyReader } from './requests.ts';
import { addressFor, type SiteOptions } from './site.ts';

/** JSON may spell a character with six bytes, and its accent with six more. A student also has quotes, keys and an indent. */
const ROSTER_BYTES = ROSTER_LIMITS.names * (ROSTER_LIMITS.nameLength * 12 + ROSTER_LIMITS.idLength + 96);

async function seatIn(room: Room): Promise<TakenSeat> {
  return { ...(await room.takeSeat()), game: room.state.board.game };
}

/** The routes by which people get seats: codes, walking in, and the class list with its cards. */
export function seatRoutes(
  rooms: Rooms,
  commands: CommandPipeline,
  { store, limits }: Services,
  site: SiteOptions,
): Router {
  const { wrongCodesPerMinute: tries } = limits;
  const wrongCodes = new RateLimiter(tries, 60, `${tries} wrong codes a minute from one address`);
  const smallBody = smallBodyReader(limits);
  const rosterBody = bodyReader(
    ROSTER_BYTES,
    `A list may have ${ROSTER_LIMITS.names} names of ${ROSTER_LIMITS.nameLength} characters at most.`,
  );
  const router = Router();

  /** A new seat, if the room gives one. Whoever gets none learns why by asking at its door. */
  async function walkIn(id: string, key: string, address: string): Promise<TakenSeat | undefined> {
    let visit: Visit | undefined;
    try {
      visit = await rooms.enter(id, key, address);
      await finishOverdue(visit.room, MOST_WAIT_MS);
      return await seatIn(visit.room);
    } catch (error) {
      // After a timeout there may be a seat, and a second try would take another.
      if (error instanceof Refusal && error.code !== 'timeout') return undefined;
      throw error;
    } finally {
      visit?.leave();
    }
  }

  router.post('/join', async (request, response) => {
    const asked = parse(JOIN, parseBody(await smallBody(request, response)));
    const code = normalCode(asked.code).replaceAll('\0', '?');
    const card = code.length === PERSONAL_CODE_LENGTH ? await store.findCard(code) : undefined;
    const id = card?.log ?? (await store.roomOfCode(code));
    // Past the limit a right code is refused too, or a guesser would still learn which it was.
    wrongCodes.check(request.ip ?? '');
    if (id === undefined) {
      wrongCodes.spend(request.ip ?? '');
      throw new Refusal('wrong-code', 'No room has this code. Check it against the screen or your card.');
    }
    const secrets = await rooms.secrets(id, ['key:play', ...(card ? [cardTokenName(card.name)] : [])]);
    const seat = card && seatOfCard(secrets, card.name);
    // A removed student's card must not hand out the invitation.
    if (seat) (await rooms.enter(id, seat.token, request.ip ?? '')).leave();
    const key = sharedKeys(secrets).play;
    response.json({
      id,
      key,
      link: linkTo(addressFor(request, site), 'play', id, key),
      ...(seat ?? (asked.takeSeat && (await walkIn(id, key, request.ip ?? '')))),
    } satisfies Joined);
  });

  router.post(
    '/rooms/:id/seats',
    inRoom(
      rooms,
      async ({ room, actor }, _request, response) => {
        checkWriter(actor);
        if (actor.role === 'play' && actor.seat !== null)
          throw new Refusal('forbidden', 'You have a seat already. A new one takes the play key.');
        response.status(201).json(await seatIn(room));
      },
      MOST_WAIT_MS,
    ),
  );

  router
    .route('/rooms/:id/roster')
    .get(
      forHost(rooms, async ({ room }, _request, response) =>
        response.json({
          seats: cardsIn(room.state, room.log.secrets),
          hasLatest: hasLatestList(room.log.secrets),
        }),
      ),
    )
    .post(
      forHost(rooms, async ({ room }, request, response) => {
        const { names } = parse(ROSTER, parseBody(await rosterBody(request, response)), 'bad-roster');
        let cards: readonly Card[] = [];
        await commands.change(room, 'add-roster', ({ state, secrets }) => {
          checkNotExhibit(state.room, 'class list');
          const decision = decideRoster(state.room, secrets, names, limits.seats);
          cards = decision.cards;
          return decision;
        });
        response.status(201).json({ seats: cards });
      }),
    );

  router.delete(
    '/rooms/:id/roster/latest',
    forHost(rooms, async ({ room }, _request, response) => {
      const used = await authorsIn(store, room.log);
      await commands.change(room, 'undo-roster', ({ state, secrets }) =>
        decideUndoRoster(state.room, secrets, used),
      );
      response.status(204).end();
    }),
  );

  router.post(
    '/rooms/:id/seats/:seat/code',
    forHost(rooms, async ({ room }, request, response) => {
      const { signOut = false } = parse(CARD, parseBody(await smallBody(request, response)));
      let code = '';
      await commands.change(room, 'give-card', ({ state, secrets }) => {
        checkNotExhibit(state.room, 'cards');
        const decision = decideCard(state.room, secrets, request.params.seat ?? '', signOut);
        code = decision.code;
        return decision;
      });
      response.status(201).json({ code });
    }),
  );

  return router;
}
