import { Refusal } from '../refusal.ts';
import type { RoomState, Seat } from './state.ts';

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
