import type { JoinRequest, JoinStatus } from '../../shared/protocol/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Decision } from '../../shared/room/context.ts';
import { checkFreeSeat, newSeat, seatOf } from '../../shared/room/seats.ts';
import { hasClassList, type Delta, type RoomState } from '../../shared/room/state.ts';
import type { Secrets } from '../log/reducer.ts';
import { newId } from '../services/ids.ts';
import { parseStored } from '../store/store.ts';
import { digest, isSameSecret, newToken, tokenDigests } from './keys.ts';

/** The name of the secret that holds a room's requests. */
export const JOIN_REQUESTS = 'join-requests';
/** A whole class may have left its cards at home. */
const MOST_WAITING = 50;
const LAPSES_AFTER_MS = 10 * 60 * 1000;

/** A request that waits. Its key opens nothing yet, and becomes part of the token of the seat that it is given. */
interface Waiting extends JoinRequest {
  readonly key: string;
  readonly at: number;
}

/** One that has been given a seat. It is kept for a while, so that its asker can fetch the answer. */
interface Seated {
  readonly seat: string;
  readonly keyDigest: string;
  readonly at: number;
}

function requestsIn(secrets: Secrets, now: number): (Waiting | Seated)[] {
  const stored = parseStored<(Waiting | Seated)[]>(secrets.get(JOIN_REQUESTS) ?? '[]');
  return stored.filter(({ at }) => now - at < LAPSES_AFTER_MS);
}

function isWaiting(request: Waiting | Seated): request is Waiting {
  return 'key' in request;
}

/** Who waits for the host's answer, the first to have asked first. */
export function waitingRequests(secrets: Secrets, now: number): JoinRequest[] {
  return requestsIn(secrets, now)
    .filter(isWaiting)
    .map(({ id, name }) => ({ id, name }));
}

/** What has become of the request that has a key. */
export function joinStatusOf(secrets: Secrets, key: string, now: number): JoinStatus {
  const request = requestsIn(secrets, now).find((each) =>
    isWaiting(each) ? isSameSecret(each.key, key) : isSameSecret(each.keyDigest, digest(key)),
  );
  if (!request) return { status: 'closed' };
  if (isWaiting(request)) return { status: 'waiting' };
  return { status: 'seated', seat: request.seat, token: newToken(request.seat, [], key).token };
}

/** Someone who has the invitation, and no card, asks to come in. */
export function decideJoinRequest(room: RoomState, secrets: Secrets, request: Waiting): Decision<Delta> {
  if (!hasClassList(room))
    throw new Refusal('forbidden', 'Only a room with a class list takes requests to come in.');
  const others = requestsIn(secrets, request.at);
  if (others.filter(isWaiting).length >= MOST_WAITING)
    throw new Refusal('room-full', `The room is at its limit of ${MOST_WAITING} people who ask to come in.`);
  return {
    deltas: [{ type: 'join-requested' }],
    secrets: { [JOIN_REQUESTS]: JSON.stringify([...others, request]) },
  };
}

/** Gives the one who asks the seat of someone on the class list, or else a new one under the name that they typed. */
export function decideLetIn(
  room: RoomState,
  secrets: Secrets,
  answer: { readonly id: string; readonly seat: string | undefined },
  { now, mostSeats }: { readonly now: number; readonly mostSeats: number },
): Decision<Delta> & { readonly seat: string } {
  const requests = requestsIn(secrets, now);
  const request = requests.filter(isWaiting).find(({ id }) => id === answer.id);
  if (!request)
    throw new Refusal('no-such-request', 'That request has been answered already, or has lapsed.');
  const listed = answer.seat === undefined ? undefined : seatOf(room, answer.seat);
  if (listed && (!listed.hasCard || listed.removed))
    throw new Refusal('no-such-seat', `The seat "${listed.id}" is not on the class list.`);
  if (!listed) checkFreeSeat(room, mostSeats);

  const seat = listed?.id ?? newId(8);
  const seated: Seated = { seat, keyDigest: digest(request.key), at: now };
  const guest: Delta[] = listed ? [] : [{ type: 'seated', seat: newSeat(room, seat) }];
  return {
    seat,
    deltas: [...guest, { type: 'join-answered' }],
    secrets: {
      ...newToken(seat, tokenDigests(secrets, seat), request.key).secrets,
      ...(!listed && { [`name:${seat}`]: request.name }),
      [JOIN_REQUESTS]: JSON.stringify(requests.map((each) => (each === request ? seated : each))),
    },
  };
}

/** Closes one request that waits, or without an id all of them. */
export function decideTurnAway(secrets: Secrets, id: string | undefined, now: number): Decision<Delta> {
  const kept = requestsIn(secrets, now).filter((each) => !isWaiting(each) || (id ?? each.id) !== each.id);
  return { deltas: [{ type: 'join-answered' }], secrets: { [JOIN_REQUESTS]: JSON.stringify(kept) } };
}
