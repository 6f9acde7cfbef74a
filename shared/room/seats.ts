import { Refusal } from '../refusal.ts';
import type { SEAT_GROUPS } from './commands.ts';
import type { Context } from './context.ts';
import { admitted, admittedIds, type Delta, type RoomState, type Seat } from './state.ts';

/** Single words that read alike in our three languages. With no pairs, there are no bad pairs. */
const ALIASES = (
  'Koala Vega Mango Tango Puma Nova Kiwi Radar Panda Orion Samba Pixel Zebra Luna Cactus Laser ' +
  'Iguana Sirius Bongo Delta Jaguar Aurora Lotus Sonar Okapi Atlas Ukulele Omega Condor Lyra Sushi Turbo ' +
  'Dingo Altair Origami Polka Gecko Titan Kayak Sigma Alpaca Rigel Banjo Neon Tundra Quasar Yoga Ninja'
).split(' ');

/** Steps round the colour wheel, so that seats taken one after another look least alike. */
const GOLDEN_ANGLE = 137.5;

/** The next seat of a room, under a name and a colour of its own. */
export function newSeat(room: RoomState, id: string): Seat {
  const taken = room.seats.length;
  const round = Math.floor(taken / ALIASES.length);
  const word = ALIASES[taken % ALIASES.length] ?? id;
  const alias = round === 0 ? word : `${word} ${round + 1}`;
  return { id, alias, hue: Math.round(20 + taken * GOLDEN_ANGLE) % 360, removed: false };
}

/** The seat that a command names. */
export function seatOf(room: RoomState, id: string | null): Seat {
  const seat = room.seats.find((candidate) => candidate.id === id);
  if (seat) return seat;
  throw new Refusal('no-such-seat', id === null ? 'Name a seat.' : `There is no seat "${id}" in this room.`);
}

/** Refuses one more seat in a room that has as many as the server allows. Removed ones do not count. */
export function checkFreeSeat(room: RoomState, limit = Infinity): void {
  if (admitted(room).length >= limit)
    throw new Refusal(
      'room-full',
      `The room is at its limit of ${limit} seats. The host can remove unused ones.`,
    );
}

/** Removes every seat of a group, as one entry. */
export function decideRemoveMany(
  room: RoomState,
  which: (typeof SEAT_GROUPS)[number],
  { online, slow }: Context,
): Delta {
  const hasPlayed = which === 'offline' ? new Set() : slow.authors();
  const isSpared = (seat: string): boolean =>
    hasPlayed.has(seat) || (which !== 'never-played' && online.has(seat));
  return { type: 'removed-many', seats: admittedIds(room).filter((seat) => !isSpared(seat)) };
}

/** Lets a removed player back in, if there is a seat for them. */
export function decideReadmit(room: RoomState, id: string, { limits }: Context): Delta {
  const seat = seatOf(room, id);
  if (seat.removed) checkFreeSeat(room, limits['seats']);
  return { type: 'readmitted', seat: seat.id };
}
