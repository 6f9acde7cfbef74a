import type { Card, NewSeat } from '../../shared/protocol/api.ts';
import { CODE_ALPHABET, PERSONAL_CODE_LENGTH } from '../../shared/protocol/links.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Decision } from '../../shared/room/context.ts';
import { HOST } from '../../shared/room/roles.ts';
import { rosterProblems, tidyName } from '../../shared/room/roster.ts';
import { checkFreeSeat, newSeat, seatOf } from '../../shared/room/seats.ts';
import { admitted, type Delta, type RoomState } from '../../shared/room/state.ts';
import type { Secrets } from '../log/reducer.ts';
import { newId, randomWord } from '../services/ids.ts';
import { newToken, tokenDigests } from './keys.ts';

/** A seat keeps the tokens of this many cards. */
const MOST_TOKENS = 50;
/** The secret by which a later list knows that it is not the first, and leaves the lock as the host has set it. */
const HAS_CLASS_LIST = 'has-class-list';

/**
 * The secrets of a card. Its code and its token are kept whole, like the play key: the host can print it again, and
 * using it writes nothing. The token is not derived from the code, which could otherwise be guessed past its limit.
 */
function newCard(
  seat: string,
  keptTokens: readonly string[] = [],
): { code: string; secrets: Record<string, string> } {
  const code = randomWord(CODE_ALPHABET, PERSONAL_CODE_LENGTH);
  const { token, secrets } = newToken(seat, keptTokens);
  return { code, secrets: { ...secrets, [`card:${seat}`]: code, [`card-token:${seat}`]: token } };
}

/** The name of the secret with a card's token, from the name of the one with its code. */
export function cardTokenName(name: string): string {
  return name.replace('card:', 'card-token:');
}

/** The seat and the token of the card whose code is in the secret of this name. */
export function seatOfCard(secrets: Secrets, name: string): NewSeat {
  return { seat: name.slice('card:'.length), token: secrets.get(cardTokenName(name)) ?? '' };
}

/** The cards of the seats that have not been removed. */
export function cardsIn(room: RoomState, secrets: Secrets): Card[] {
  return admitted(room).flatMap(({ id, alias }) => {
    const code = secrets.get(`card:${id}`);
    return code ? [{ seat: id, name: secrets.get(`name:${id}`) || alias, code }] : [];
  });
}

/** Seats a list of names, each with a card. A list with any fault is refused whole. The first one locks the room. */
export function decideRoster(
  room: RoomState,
  known: Secrets,
  typed: readonly string[],
  mostSeats: number,
): Decision<Delta> & { readonly cards: Card[] } {
  const names = typed.map((name, index) => ({ text: tidyName(name), line: index + 1 }));
  const problems = rosterProblems(
    names,
    cardsIn(room, known).map(({ name }) => name),
  );
  if (problems.length > 0) throw new Refusal('bad-roster', problems.join('\n'));
  checkFreeSeat(room, mostSeats, names.length);

  const secrets: Record<string, string> = { [HAS_CLASS_LIST]: 'yes' };
  const cards = names.map(({ text: name }): Card => {
    const seat = newId(8);
    const card = newCard(seat);
    Object.assign(secrets, card.secrets, { [`name:${seat}`]: name });
    return { seat, name, code: card.code };
  });
  const seats = cards.map(({ seat }, index) => ({
    ...newSeat(room, seat, room.seats.length + index),
    hasCard: true,
  }));
  const lock: Delta[] = known.has(HAS_CLASS_LIST) ? [] : [{ type: 'settings', settings: { locked: true } }];
  return { deltas: [...lock, { type: 'seated-many', seats }], secrets, cards };
}

/** Gives a seat a new card, and ends its old one. Devices that are in the seat stay there, unless they are signed out. */
export function decideCard(
  room: RoomState,
  known: Secrets,
  id: string,
  signOut: boolean,
): Decision<Delta> & { readonly code: string } {
  const seat = seatOf(room, id).id;
  if (seat === HOST)
    throw new Refusal('bad-request', "The host's own seat goes with the host link, and takes no card.");
  return {
    deltas: [{ type: 'card-given', seat }],
    ...newCard(seat, signOut ? [] : tokenDigests(known, seat).slice(-MOST_TOKENS)),
  };
}
