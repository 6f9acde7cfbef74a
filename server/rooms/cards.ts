import type { Card, NewSeat } from '../../shared/protocol/api.ts';
import { CODE_ALPHABET, PERSONAL_CODE_LENGTH } from '../../shared/protocol/links.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Decision } from '../../shared/room/context.ts';
import { HOST } from '../../shared/room/roles.ts';
import { seatOf } from '../../shared/room/seats.ts';
import { seatsOfStudent } from '../../shared/room/standings.ts';
import { admitted, type Delta, type RoomState } from '../../shared/room/state.ts';
import type { Secrets } from '../log/reducer.ts';
import { randomWord } from '../services/ids.ts';
import { newToken, tokenDigests } from './keys.ts';

/** A seat keeps the tokens of this many cards. */
const MOST_TOKENS = 50;

/**
 * The secrets of a card. Its code and its token are kept whole, like the play key: the host can print it again, and
 * using it writes nothing. The token is not derived from the code, which could otherwise be guessed past its limit.
 */
export function newCard(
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

/** The id by which their school knows the student in a seat, if the class list had one. */
export function schoolIdOf(secrets: Secrets, seat: string): Pick<Card, 'id'> {
  const id = secrets.get(`school-id:${seat}`);
  return id ? { id } : {};
}

/** The cards of some seats, by default of those that have not been removed. */
export function cardsIn(room: RoomState, secrets: Secrets, seats = admitted(room)): Card[] {
  return seats.flatMap(({ id: seat, alias }) => {
    const code = secrets.get(`card:${seat}`);
    return code
      ? [{ seat, name: secrets.get(`name:${seat}`) || alias, code, ...schoolIdOf(secrets, seat) }]
      : [];
  });
}

/** Gives a seat a new card, and ends its old one. Devices that are in the seat stay there, unless they are signed out. */
export function decideCard(
  room: RoomState,
  known: Secrets,
  id: string,
  signOut: boolean,
): Decision<Delta> & { readonly code: string } {
  const { id: seat, mergedInto } = seatOf(room, id);
  if (mergedInto)
    throw new Refusal('bad-request', 'That seat has been merged into another, and takes no card.');
  if (seat === HOST)
    throw new Refusal('bad-request', "The host's own seat goes with the host link, and takes no card.");
  const { code, secrets } = newCard(seat, signOut ? [] : tokenDigests(known, seat).slice(-MOST_TOKENS));
  const signedOut = signOut ? seatsOfStudent(room.seats, seat).map((each) => [`token:${each}`, '']) : [];
  return {
    deltas: [{ type: 'card-given', seat }],
    code,
    secrets: { ...Object.fromEntries(signedOut), ...secrets },
  };
}
