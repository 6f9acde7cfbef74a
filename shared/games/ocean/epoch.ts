import { indexOf } from '../../grid.ts';
import { packBits } from '../../bits.ts';
import { birthEvery } from './life.ts';
import {
  landingOf,
  type Animal,
  type EpochDelta,
  type LivingEpochDelta,
  type Obstacle,
  type Ocean,
} from './state.ts';

/** What came of one animal's turn. Animals are given as they stood when the epoch began. */
export type Turn =
  | { readonly outcome: 'moved'; readonly animal: Animal; readonly gaveBirth: boolean }
  | { readonly outcome: 'ate'; readonly animal: Animal; readonly prey: Animal; readonly gaveBirth: boolean }
  | { readonly outcome: 'blocked'; readonly animal: Animal; readonly by: Animal | Obstacle }
  | { readonly outcome: 'eaten-first'; readonly animal: Animal };

const NEWBORN = -1;

/** Tells the two things apart that a cell can hold. */
export function isAnimal(thing: Animal | Obstacle): thing is Animal {
  return 'kind' in thing;
}

/** The rules of the ocean: each animal's one turn, in the order in which they are taken. */
export function takeTurns(ocean: Ocean): Turn[] {
  const cells: (Animal | Obstacle | undefined)[] = [];
  cells.length = ocean.rows * ocean.cols;
  for (const obstacle of ocean.obstacles) cells[indexOf(ocean, obstacle)] = obstacle;
  for (const animal of ocean.animals) cells[indexOf(ocean, animal)] = animal;

  // Row by row, left to right, by where they stand now: landing further on earns no second turn.
  const queue = cells.filter((thing) => thing !== undefined && isAnimal(thing));

  return queue.map((animal): Turn => {
    const from = indexOf(ocean, animal);
    if (cells[from] !== animal) return { outcome: 'eaten-first', animal };

    const to = indexOf(ocean, landingOf(ocean, animal));
    const there = cells[to];
    const isPrey = there && isAnimal(there) && animal.kind === 'orca' && there.kind === 'sea-lion';
    // A jump that ends on its own cell is blocked too, by the animal itself.
    if (there && !isPrey) return { outcome: 'blocked', animal, by: there };

    const isCounted = ocean.life !== undefined && (isPrey || animal.kind === 'sea-lion');
    const gaveBirth = !!isCounted && (animal.towardsBirth ?? 0) + 1 >= birthEvery(ocean.life, animal);
    // A newborn takes its cell at once. It is not in the queue, and gets its id when the epoch is carried out.
    cells[from] = gaveBirth ? { ...animal, id: NEWBORN } : undefined;
    cells[to] = animal;
    return isPrey
      ? { outcome: 'ate', animal, prey: there, gaveBirth }
      : { outcome: 'moved', animal, gaveBirth };
  });
}

/** Whether a turn is an orca's last, because it has gone too long without a catch. */
export function starves({ life }: Ocean, { animal, outcome }: Turn): boolean {
  return (
    !!life && animal.kind === 'orca' && outcome !== 'ate' && (animal.hunger ?? 0) + 1 >= life.starveAfter
  );
}

/** The next epoch. Placed obstacles melt once they have stood through `melt` epochs. */
export function decideEpoch(
  ocean: Ocean,
  melt: number | null = null,
  turns = takeTurns(ocean),
): EpochDelta | LivingEpochDelta {
  const jumpedFrom = new Uint8Array(ocean.rows * ocean.cols);
  const markedAt = new Uint8Array(ocean.rows * ocean.cols);
  const eaten: number[] = [];
  for (const turn of turns) {
    if (turn.outcome === 'ate') eaten.push(turn.prey.id);
    if (('gaveBirth' in turn && turn.gaveBirth) || starves(ocean, turn))
      markedAt[indexOf(ocean, turn.animal)] = 1;
    if (turn.outcome === 'ate' || turn.outcome === 'moved') jumpedFrom[indexOf(ocean, turn.animal)] = 1;
  }
  const melted = ocean.obstacles
    .filter(({ since }) => melt !== null && since !== undefined && ocean.epoch + 1 - since >= melt)
    .map(({ row, col }) => ({ row, col }));
  const bitsOf = (cells: Uint8Array): string =>
    packBits(ocean.animals.map((animal) => cells[indexOf(ocean, animal)] === 1));
  const [jumped, melting] = [bitsOf(jumpedFrom), melted.length > 0 && { melted }];
  if (ocean.life) return { type: 'living-epoch', jumped, marked: bitsOf(markedAt), ...melting };
  return { type: 'epoch', jumped, ...(eaten.length > 0 && { eaten }), ...melting };
}
