// How large an arena is, what stands on it, and who is on it.
import {
  FRESH_ENERGY,
  MOST_ROBOTS,
  type Arena,
  type ChangeDelta,
  type Rival,
} from '../../games/arena/state.ts';
import { isCollectable, ITEMS } from '../../games/jewels/items.ts';
import type { ItemKind, PlacedItem } from '../../games/jewels/state.ts';
import type { Cell } from '../../grid.ts';
import type { Random } from '../../random.ts';
import { Field } from './field.ts';

const CELLS_FOR_EACH = { robot: 20, tree: 30, water: 30 };
const SMALLEST_SIZE = 12;
const FEWEST_JEWELS = 6;
/** The computer makes the number up to this. */
const FEWEST_ROBOTS = 4;
/** A map grows when latecomers leave each robot less than this share of its cells. */
const CROWDED = 0.7;
/** Each is as likely as it is frequent here. */
const JEWELS: readonly ItemKind[] = ['red', 'green', 'green', 'blue', 'blue'];

/** An arena before anything is on it. */
export const EMPTY_ARENA: Arena = {
  game: 'arena',
  size: 0,
  items: [],
  robots: [],
  away: [],
  turn: 0,
  beat: 0,
};

function put(field: Field, random: Random, kind: ItemKind, isWanted?: (cell: Cell) => boolean): PlacedItem[] {
  const cell = field.place(random, 'item', isWanted);
  return cell ? [{ kind, ...cell }] : [];
}

/** So many new jewels. */
export function dropJewels(field: Field, random: Random, count: number): PlacedItem[] {
  return Array.from({ length: count }).flatMap(() =>
    put(field, random, JEWELS[random(0, JEWELS.length - 1)] ?? 'red'),
  );
}

function sizeFor({ size }: Arena, robots: number): number {
  const cells = robots * CELLS_FOR_EACH.robot;
  return size * size >= cells * CROWDED ? size : Math.max(SMALLEST_SIZE, Math.ceil(Math.sqrt(cells)));
}

/** The trees and the water of the ground that a map gains. */
function scenery(field: Field, random: Random, from: number, to: number): PlacedItem[] {
  const isNew = ({ row, col }: Cell): boolean => Math.max(row, col) >= from;
  return (['tree', 'water'] as const).flatMap((kind) =>
    Array.from({ length: Math.round((to * to - from * from) / CELLS_FOR_EACH[kind]) }).flatMap(() =>
      put(field, random, kind, isNew),
    ),
  );
}

/**
 * Brings some seats onto the map as far as it has places, and takes some robots off it. The computer's robots, the map
 * and the jewels follow the number. Nothing if all stays as it is.
 */
export function regroup(
  arena: Arena,
  random: Random,
  coming: readonly string[],
  going: readonly Rival[] = [],
): ChangeDelta | undefined {
  const { robots, away, items } = arena;
  const staying = robots.filter((robot) => robot.seat !== null && !going.includes(robot));
  const seats = coming.slice(0, MOST_ROBOTS - staying.length);
  const computers = robots.filter(({ seat }) => seat === null);
  const wanted = Math.max(0, FEWEST_ROBOTS - staying.length - seats.length);
  const left = [...going, ...computers.slice(wanted)];
  const owners = [...seats, ...Array.from({ length: wanted - computers.length }, () => null)];
  if (left.length + owners.length === 0) return undefined;

  const count = staying.length + seats.length + wanted;
  const size = sizeFor(arena, count);
  const field = new Field({ size, items, robots: robots.filter((robot) => !left.includes(robot)) });
  const land = scenery(field, random, arena.size, size);
  const resting = away.filter(({ seat }) => seat === null);
  let nextId = robots.length + away.length;
  const entered = owners.flatMap((seat): Rival[] => {
    // Who comes back has the energy and the bag with which they left, so that leaving gains nothing.
    const known = seat === null ? resting.shift() : away.find((robot) => robot.seat === seat);
    if (known && field.isFree(known)) {
      field.take(known, 'robot');
      return [known];
    }
    const cell = field.place(random, 'robot');
    if (!cell) return [];
    const fresh = {
      seat,
      ...cell,
      energy: FRESH_ENERGY,
      bag: { count: 0, value: 0 },
      commands: 0,
      actedAt: 0,
    };
    return [known ? { ...known, ...cell } : { id: nextId++, ...fresh }];
  });
  const jewels = items.filter(({ kind }) => isCollectable(ITEMS[kind])).length;
  const added = [
    ...land,
    ...dropJewels(field, random, Math.max(FEWEST_JEWELS, Math.round(count / 2)) - jewels),
  ];
  return {
    type: 'arena-changed',
    ...(entered.length > 0 && { entered }),
    ...(left.length > 0 && { left: left.map(({ id }) => id) }),
    ...(size !== arena.size && { size }),
    ...(added.length > 0 && { added }),
  };
}
