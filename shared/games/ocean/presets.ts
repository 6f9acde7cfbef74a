import { freeCellPicker, seededRandom, type Random } from '../../random.ts';
import type { StartOptions } from '../game.ts';
import { DEFAULT_SIZE, type Animal, type Ocean } from './state.ts';

const LONGEST_JUMP = 3;

function randomJump(random: Random): Pick<Animal, 'dRow' | 'dCol'> {
  const jump = { dRow: random(-LONGEST_JUMP, LONGEST_JUMP), dCol: random(-LONGEST_JUMP, LONGEST_JUMP) };
  return jump.dRow === 0 && jump.dCol === 0 ? randomJump(random) : jump;
}

/** Scatters animals with short jumps. They must fit. */
export function randomOcean(random: Random, orcas = 8, seaLions = 40, size = DEFAULT_SIZE): Ocean {
  const pickCell = freeCellPicker(random, size);
  const animals = Array.from({ length: orcas + seaLions }, (_, index): Animal => ({
    id: index + 1,
    kind: index < orcas ? 'orca' : 'sea-lion',
    ...pickCell(),
    ...randomJump(random),
  }));
  return { game: 'ocean', epoch: 0, ...size, animals, obstacles: [] };
}

/**
 * Its first epoch is a lesson. In row 1 the orca goes first and eats its neighbour. In row 3 the sea lion
 * goes first and escapes. The last sea lion leaves by one corner and comes back by the opposite one.
 */
const TINY: Ocean = {
  game: 'ocean',
  epoch: 0,
  rows: 6,
  cols: 6,
  animals: [
    { id: 1, kind: 'orca', row: 1, col: 1, dRow: 0, dCol: 1 },
    { id: 2, kind: 'sea-lion', row: 1, col: 2, dRow: 1, dCol: 0 },
    { id: 3, kind: 'sea-lion', row: 3, col: 2, dRow: 1, dCol: 0 },
    { id: 4, kind: 'orca', row: 3, col: 3, dRow: 0, dCol: -1 },
    { id: 5, kind: 'sea-lion', row: 5, col: 5, dRow: 1, dCol: 1 },
  ],
  obstacles: [],
};

/** The oceans that come with the game. Only `random` heeds the seed. */
export const OCEAN_PRESETS: Readonly<Record<string, (options: StartOptions) => Ocean>> = {
  default: () => randomOcean(seededRandom(1)),
  tiny: () => TINY,
  crowded: () => randomOcean(seededRandom(1), 25, 75),
  random: ({ seed, randomSeed }) => randomOcean(seededRandom(seed ?? randomSeed)),
};
