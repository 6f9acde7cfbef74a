import { indexOf, type Cell } from '../../grid.ts';
import { unpackBits } from '../../bits.ts';
import { landingOf, type Animal, type Life, type LivingEpochDelta, type Ocean } from './state.ts';

/** The least and the most that any rate may be. */
export const RATE_BOUNDS = [1, 1000] as const;

/** The furthest that a drawn jump goes, each way. */
export const LONGEST_JUMP = 3;

function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x7feb_352d);
  const twice = Math.imul(once ^ (once >>> 15), 0x846c_a68b);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** A newborn's jump. Stored epochs are replayed with this, so it must never change. */
function jumpOfNewborn(seed: number, id: number): Pick<Animal, 'dRow' | 'dCol'> {
  const side = 2 * LONGEST_JUMP + 1;
  const others = side * side - 1;
  const drawn = mix(mix(mix(seed) ^ Math.floor(seed / 2 ** 32)) + id) % others;
  // The middle of the square of jumps is (0, 0), and is passed over.
  const place = drawn < others / 2 ? drawn : drawn + 1;
  return { dRow: Math.floor(place / side) - LONGEST_JUMP, dCol: (place % side) - LONGEST_JUMP };
}

/** The jumps or catches that an animal needs for each young one. */
export function birthEvery({ pupEvery, calfEvery }: Life, { kind }: Animal): number {
  return kind === 'orca' ? calfEvery : pupEvery;
}

/** Brings an ocean to life. Animals that have no counters get staggered ones, so that they do not all give birth at once. */
export function withLife(ocean: Ocean, life: Life, seed: number, leastNextId = 0): Ocean {
  const animals = ocean.animals.map((animal) => ({
    ...animal,
    towardsBirth: animal.towardsBirth ?? animal.id % birthEvery(life, animal),
    ...(animal.kind === 'orca' && { hunger: animal.hunger ?? 0 }),
  }));
  return {
    ...ocean,
    animals,
    life,
    seed,
    nextId: animals.reduce((next, { id }) => Math.max(next, id + 1), leastNextId),
  };
}

/** The animals after an epoch of a living ocean, with the newborns last. */
export function afterLivingEpoch(ocean: Ocean, delta: LivingEpochDelta): Pick<Ocean, 'animals' | 'nextId'> {
  const { animals, seed = 0 } = ocean;
  let { nextId = 0 } = ocean;
  const [jumped, marked] = [
    unpackBits(delta.jumped, animals.length),
    unpackBits(delta.marked, animals.length),
  ];
  const ends = animals.map((animal, index): Cell => (jumped[index] ? landingOf(ocean, animal) : animal));
  const [orcaAt, preyAt] = [new Uint8Array(ocean.rows * ocean.cols), new Uint8Array(ocean.rows * ocean.cols)];
  for (const [index, animal] of animals.entries()) {
    (animal.kind === 'orca' ? orcaAt : preyAt)[indexOf(ocean, ends[index] ?? animal)] = 1;
    if (animal.kind === 'sea-lion' && marked[index]) preyAt[indexOf(ocean, animal)] = 1;
  }

  const [elders, newborns]: [Animal[], Animal[]] = [[], []];
  for (const [index, animal] of animals.entries()) {
    const { row, col } = ends[index] ?? animal;
    const isOrca = animal.kind === 'orca';
    const hasEarned = isOrca ? preyAt[indexOf(ocean, { row, col })] === 1 : jumped[index];
    if (marked[index] && !hasEarned) continue;
    const towardsBirth = marked[index] ? 0 : (animal.towardsBirth ?? 0) + Number(hasEarned);
    elders.push(
      isOrca
        ? { ...animal, row, col, towardsBirth, hunger: hasEarned ? 0 : (animal.hunger ?? 0) + 1 }
        : { ...animal, row, col, towardsBirth },
    );
    if (!marked[index]) continue;
    newborns.push({
      ...animal,
      id: nextId,
      ...jumpOfNewborn(seed, nextId),
      towardsBirth: 0,
      ...(isOrca && { hunger: 0 }),
    });
    nextId++;
  }
  const isAlive = (animal: Animal): boolean => animal.kind === 'orca' || orcaAt[indexOf(ocean, animal)] === 0;
  return { animals: [...elders, ...newborns].filter(isAlive), nextId };
}

/** What an epoch has done in a living ocean. The starved are given where they stood before it. */
export function lifeEvents(before: Ocean, after: Ocean): { born: Animal[]; starved: Animal[] } {
  const alive = new Set(after.animals.map(({ id }) => id));
  return {
    born: after.animals.filter(({ id }) => id >= (before.nextId ?? Infinity)),
    starved: before.animals.filter(({ id, kind }) => kind === 'orca' && !alive.has(id)),
  };
}
