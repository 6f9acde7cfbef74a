import type { Card } from '../../shared/protocol/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Decision } from '../../shared/room/context.ts';
import { matchList, rosterProblems, tidyName, type Student } from '../../shared/room/roster.ts';
import { checkFreeSeat, newSeat } from '../../shared/room/seats.ts';
import type { Delta, RoomState } from '../../shared/room/state.ts';
import type { Secrets } from '../log/reducer.ts';
import { newId } from '../services/ids.ts';
import { parseStored } from '../store/store.ts';
import { cardsIn, newCard } from './cards.ts';

/** The secret by which a later list knows that it is not the first, and leaves the lock as the host has set it. */
const HAS_CLASS_LIST = 'has-class-list';
/** The secret that has what the latest list changed, for as long as that can be taken back. */
const LATEST_LIST = 'latest-list';

interface ListChanges {
  readonly seats: readonly string[];
  /** The students who had a card already, and were given an id. */
  readonly identified: readonly string[];
  /** The students who had been removed, and are back. */
  readonly readmitted?: readonly string[];
  /** Given for the first list: whether the room was locked before it. */
  readonly wasLocked?: boolean;
}

/**
 * Seats a list of students, each with a card. Who has one already is passed over, but gains an id if they had none. One
 * who has been removed comes back with their marks, and with a new card. A list with any fault is refused whole. The first one locks the room.
 */
export function decideRoster(
  room: RoomState,
  known: Secrets,
  given: readonly (string | Student)[],
  mostSeats: number,
): Decision<Delta> & { readonly cards: Card[] } {
  const list = given.map((each, index) => {
    const { name, id = '' } = typeof each === 'string' ? { name: each } : each;
    return { name: tidyName(name), id: tidyName(id), line: index + 1 };
  });
  const listed = cardsIn(room, known);
  const problems = rosterProblems(list, listed);
  if (problems.length > 0) throw new Refusal('bad-roster', problems.join('\n'));
  const matched = matchList(list, listed);
  checkFreeSeat(room, mostSeats, matched.filter((student) => !student.known).length);

  const gone = cardsIn(
    room,
    known,
    room.seats.filter(({ removed, hasCard }) => removed && hasCard),
  );
  const newcomers = matchList(
    matched.filter((student) => !student.known),
    gone,
  );

  const secrets: Record<string, string> = {};
  const identified = matched.flatMap(({ id, known: holder }) =>
    id && holder && !holder.id ? { seat: holder.seat, id } : [],
  );
  const cards = newcomers.map(({ name, id, known: former }): Card => {
    const isBack = former && (!id || !former.id || id === former.id);
    const seat = isBack ? former.seat : newId(8);
    const card = newCard(seat);
    Object.assign(secrets, card.secrets, { [`name:${seat}`]: name });
    return { seat, name, code: card.code, ...(id && { id }) };
  });
  for (const { seat, id } of [...identified, ...cards]) if (id) secrets[`school-id:${seat}`] = id;
  if (cards.length + identified.length === 0) return { deltas: [], cards };

  const readmitted = cards.flatMap(({ seat }) => (gone.some((former) => former.seat === seat) ? seat : []));
  const seats = cards
    .filter(({ seat }) => !readmitted.includes(seat))
    .map(({ seat }, index) => ({ ...newSeat(room, seat, room.seats.length + index), hasCard: true }));
  const isFirst = !known.get(HAS_CLASS_LIST);
  const changes: ListChanges = {
    seats: seats.map(({ id }) => id),
    identified: identified.map(({ seat }) => seat),
    readmitted,
    ...(isFirst && { wasLocked: room.settings.locked }),
  };
  const lock: Delta[] = isFirst ? [{ type: 'settings', settings: { locked: true } }] : [];
  return {
    deltas: [
      ...lock,
      ...readmitted.map((seat): Delta => ({ type: 'readmitted', seat })),
      { type: 'seated-many', seats },
    ],
    secrets: { ...secrets, [HAS_CLASS_LIST]: 'yes', [LATEST_LIST]: JSON.stringify(changes) },
    cards,
  };
}

/** Whether there is a latest list to take back. Its students may have played since. */
export function hasLatestList(known: Secrets): boolean {
  return (known.get(LATEST_LIST) ?? 'null') !== 'null';
}

/** Takes the latest list back. Its names, ids and cards are erased, since a wrong paste may hold anything. */
export function decideUndoRoster(
  room: RoomState,
  known: Secrets,
  used: ReadonlySet<string>,
): Decision<Delta> {
  const changes = parseStored<ListChanges | null>(known.get(LATEST_LIST) ?? 'null');
  if (!changes) throw new Refusal('nothing-to-undo', 'There is no class list to take back.');
  const { seats, identified, readmitted = [], wasLocked } = changes;
  const merged = new Set(room.seats.map(({ mergedInto }) => mergedInto));
  if (seats.some((seat) => used.has(seat) || merged.has(seat)))
    throw new Refusal(
      'nothing-to-undo',
      'Students of the latest list have played. Remove the others one by one.',
    );
  const secrets: Record<string, string> = {
    [LATEST_LIST]: 'null',
    ...(wasLocked !== undefined && { [HAS_CLASS_LIST]: '' }),
  };
  for (const seat of [...seats, ...identified]) secrets[`school-id:${seat}`] = '';
  for (const seat of seats) {
    for (const name of ['name', 'token', 'card-token']) secrets[`${name}:${seat}`] = '';
    // No two cards may have the same value, and this is one that no code has.
    secrets[`card:${seat}`] = newId(16);
  }
  const unlock: Delta[] = wasLocked === false ? [{ type: 'settings', settings: { locked: false } }] : [];
  const removals = readmitted.map((seat): Delta => ({ type: 'removed', seat }));
  return { deltas: [...unlock, ...removals, { type: 'erased', seats }], secrets };
}
