import { freeCellPicker, seededRandom, type Random } from '../../random.ts';
import { Refusal } from '../../refusal.ts';
import type { StartOptions, Parameter } from '../game.ts';
import { LONGEST_JUMP, RATE_BOUNDS, withLife } from './life.ts';
import { DEFAULT_SIZE, OCEAN_LIMITS, type Animal, type Ocean } from './state.ts';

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

const MOST_ANIMALS = OCEAN_LIMITS.oceanSide ** 2;

/** The numbers of the preset `living`. */
export const OCEAN_PARAMETERS = {
  size: { bounds: [2, OCEAN_LIMITS.oceanSide], usual: DEFAULT_SIZE.rows, about: 'the rows, and the columns' },
  orcas: { bounds: [0, MOST_ANIMALS], usual: 16, about: 'the first orcas' },
  seaLions: { bounds: [0, MOST_ANIMALS], usual: 80, about: 'the first sea lions' },
  pupEvery: { bounds: RATE_BOUNDS, usual: 5, about: "a sea lion's jumps for each pup" },
  calfEvery: { bounds: RATE_BOUNDS, usual: 2, about: "an orca's catches for each calf" },
  starveAfter: { bounds: RATE_BOUNDS, usual: 10, about: 'the epochs that an orca lasts without a catch' },
} as const satisfies Record<string, Parameter>;

function livingOcean({ randomSeed, seed = randomSeed, parameters, limits }: StartOptions): Ocean {
  const given = (name: keyof typeof OCEAN_PARAMETERS): number =>
    parameters?.[name] ?? OCEAN_PARAMETERS[name].usual;
  const [size, orcas, seaLions] = [given('size'), given('orcas'), given('seaLions')];
  const { oceanSide } = { ...OCEAN_LIMITS, ...limits };
  if (size > oceanSide) throw new Refusal('bad-request', `size: this server's limit is ${oceanSide}.`);
  if (orcas + seaLions > size * size)
    throw new Refusal(
      'bad-request',
      `orcas and seaLions: ${orcas + seaLions} animals do not fit into a size of ${size}×${size}.`,
    );
  const life = {
    pupEvery: given('pupEvery'),
    calfEvery: given('calfEvery'),
    starveAfter: given('starveAfter'),
  };
  return withLife(randomOcean(seededRandom(seed), orcas, seaLions, { rows: size, cols: size }), life, seed);
}

/** The oceans that come with the game. Only `random` and `living` heed the seed. */
export const OCEAN_PRESETS: Readonly<Record<string, (options: StartOptions) => Ocean>> = {
  default: () => randomOcean(seededRandom(1)),
  tiny: () => TINY,
  crowded: () => randomOcean(seededRandom(1), 25, 75),
  random: ({ seed, randomSeed }) => randomOcean(seededRandom(seed ?? randomSeed)),
  living: livingOcean,
};
