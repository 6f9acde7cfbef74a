import { Refusal } from '../refusal.ts';
import type { Command, SEAT_GROUPS } from './commands.ts';
import type { Context } from './context.ts';
import { HOST, type Actor } from './roles.ts';
import { admitted, type Delta, type RoomState, type Seat } from './state.ts';

/** Single words that read alike in our three languages. With no pairs, there are no bad pairs. */
const ALIASES = (
  'Koala Vega Mango Tango Puma Nova Kiwi Radar Panda Orion Samba Pixel Zebra Luna Cactus Laser ' +
  'Iguana Sirius Bongo Delta Jaguar Aurora Lotus Sonar Okapi Atlas Ukulele Omega Condor Lyra Sushi Turbo ' +
  'Dingo Altair Origami Polka Gecko Titan Kayak Sigma Alpaca Rigel Banjo Neon Tundra Quasar Yoga Ninja'
).split(' ');

/** Steps round the colour wheel, so that seats taken one after another look least alike. */
const GOLDEN_ANGLE = 137.5;

function aliasAt(index: number): string {
  const round = Math.floor(index / ALIASES.length);
  const word = ALIASES[index % ALIASES.length] ?? '';
  return round === 0 ? word : `${word} ${round + 1}`;
}

/** In an exhibit, the names of freed seats are used again, in turn. */
function freeAlias({ seats }: RoomState, visitors: number): string {
  const used = new Set(seats.map(({ alias }) => alias));
  for (let tries = 0; ; tries++) {
    const alias = aliasAt(tries - (tries % ALIASES.length) + ((visitors + tries) % ALIASES.length));
    if (!used.has(alias)) return alias;
  }
}

/** The next seat of a room, under a name and a colour of its own. */
export function newSeat(
  room: RoomState,
  id: string,
  taken = room.exhibit?.visitors ?? room.seats.length,
): Seat {
  const alias = room.exhibit ? freeAlias(room, taken) : aliasAt(taken);
  return { id, alias, hue: Math.round(20 + taken * GOLDEN_ANGLE) % 360, removed: false };
}

/** The seat that a command names. */
export function seatOf(room: RoomState, id: string | null): Seat {
  const seat = room.seats.find((candidate) => candidate.id === id);
  if (seat && !seat.isErased) return seat;
  throw new Refusal('no-such-seat', id === null ? 'Name a seat.' : `There is no seat "${id}" in this room.`);
}

/** Refuses more seats than the server allows. Removed ones do not count. */
export function checkFreeSeat(room: RoomState, limit = Infinity, wanted = 1): void {
  if (admitted(room).length + wanted > limit)
    throw new Refusal(
      'room-full',
      `The room is at its limit of ${limit} seats. The host can remove unused ones.`,
    );
}

/** Removes one player. */
export function decideRemove(room: RoomState, id: string): Delta {
  if (id === HOST) throw new Refusal('bad-command', "seat: the host's own seat cannot be removed.");
  return { type: 'removed', seat: seatOf(room, id).id };
}

/** Removes every seat of a group, as one entry. Those on the class list stay, or an absence would cost a seat. */
export function decideRemoveMany(
  room: RoomState,
  which: (typeof SEAT_GROUPS)[number],
  { online, lookUp }: Context,
): Delta {
  const hasPlayed = which === 'offline' ? new Set() : lookUp('authors', null);
  const isSpared = ({ id, hasCard }: Seat): boolean =>
    hasCard || id === HOST || hasPlayed.has(id) || (which !== 'never-played' && online.has(id));
  return { type: 'removed-many', seats: admitted(room).flatMap((seat) => (isSpared(seat) ? [] : seat.id)) };
}

/** Lets a removed player back in, if there is a seat for them. That also undoes a merge. */
export function decideReadmit(room: RoomState, id: string, { limits }: Context): Delta {
  const seat = seatOf(room, id);
  if (seat.removed) checkFreeSeat(room, limits['seats']);
  return { type: 'readmitted', seat: seat.id };
}

/** Gives a stray seat's marks and devices to the student on the class list who sat in it. */
export function decideMerge(room: RoomState, strayId: string, studentId: string): Delta[] {
  const [stray, student] = [seatOf(room, strayId), seatOf(room, studentId)];
  if (stray.hasCard || stray.id === HOST)
    throw new Refusal('bad-command', 'seat: only a seat without a card can be merged into another.');
  if (stray.mergedInto && stray.mergedInto !== student.id)
    throw new Refusal('bad-command', 'seat: it is merged into another student. Readmit it first.');
  if (!student.hasCard || student.removed)
    throw new Refusal('bad-command', 'into: that seat is not on the class list.');
  return stray.mergedInto ? [] : [{ type: 'merged', seat: stray.id, into: student.id }];
}

/** The longest name that a player may give themselves. The host may give longer ones, as a class list has them. */
export const LONGEST_OWN_NAME = 40;

/** Says that a seat has another name. The name itself is a secret. */
export function decideRename(
  room: RoomState,
  { seat, name }: Extract<Command, { type: 'rename' }>,
  actor: Actor,
): Delta {
  if (actor.role !== 'host' && name.length > LONGEST_OWN_NAME)
    throw new Refusal('bad-command', `name: it may have ${LONGEST_OWN_NAME} characters at most.`);
  return { type: 'renamed', seat: seatOf(room, seat ?? actor.seat).id };
}
