import type { Cell, Size } from '../../grid.ts';

/** Orcas eat sea lions. */
export type Species = 'orca' | 'sea-lion';

/** An animal makes the same jump, `dRow` down and `dCol` right, all its life. */
export interface Animal extends Cell {
  readonly id: number;
  readonly kind: Species;
  readonly dRow: number;
  readonly dCol: number;
  /** In a living ocean: a sea lion's jumps, or an orca's catches, towards its next young. */
  readonly towardsBirth?: number;
  /** In a living ocean: an orca's epochs without a catch. */
  readonly hunger?: number;
}

/** A blocked cell. Those that came with the scenario have no author and never melt. */
export interface Obstacle extends Cell {
  /** The seat that placed it, or `host`. */
  readonly by?: string;
  /** The epoch at which it was placed. */
  readonly since?: number;
}

/** The rates of a living ocean. */
export interface Life {
  /** A sea lion leaves a pup at every so many jumps. */
  readonly pupEvery: number;
  /** An orca leaves a calf at every so many catches. */
  readonly calfEvery: number;
  /** An orca starves after so many epochs without a catch. */
  readonly starveAfter: number;
}

/** A grid that wraps on both axes, with at most one thing in a cell. */
export interface Ocean extends Size {
  readonly game: 'ocean';
  readonly epoch: number;
  readonly animals: readonly Animal[];
  readonly obstacles: readonly Obstacle[];
  /** With this, animals are born and starve, and the ocean has the next two fields too. */
  readonly life?: Life;
  /** Decides the jumps of newborns. */
  readonly seed?: number;
  /** The id of the next newborn. */
  readonly nextId?: number;
}

/** `present` says what the clicker wanted, so that two clicks on one empty cell make one obstacle. */
export type OceanCommand =
  | { readonly type: 'step' }
  | { readonly type: 'obstacle'; readonly row: number; readonly col: number; readonly present: boolean };

/** One epoch. Everyone knows the jumps, so it is enough to say who made theirs. */
export interface EpochDelta {
  readonly type: 'epoch';
  /** A bit for each animal, in the order of `animals`. */
  readonly jumped: string;
  readonly eaten?: readonly number[];
  readonly melted?: readonly Cell[];
}

/** One epoch of a living ocean. Whoever ends on the cell of an orca has been eaten. */
export interface LivingEpochDelta extends Omit<EpochDelta, 'type' | 'eaten'> {
  readonly type: 'living-epoch';
  /** A bit for each animal: it has left a young one behind, or, if it is an orca that caught nothing, has starved. */
  readonly marked: string;
}

/** An edit. With neither field, the ocean already was as the author wanted it. */
export interface ObstaclesDelta {
  readonly type: 'obstacles';
  readonly placed?: Obstacle;
  readonly lifted?: readonly Cell[];
}

/** A change to an ocean. */
export type OceanDelta = EpochDelta | LivingEpochDelta | ObstaclesDelta;

/** The size of an ocean whose scenario names none. */
export const DEFAULT_SIZE: Size = { rows: 20, cols: 20 };

/** Where an animal's jump ends, across the edges if need be. */
export function landingOf({ rows, cols }: Size, { row, col, dRow, dCol }: Animal): Cell {
  return { row: (row + (dRow % rows) + rows) % rows, col: (col + (dCol % cols) + cols) % cols };
}

/** How many of a species are alive. */
export function population(ocean: Ocean, kind: Species): number {
  return ocean.animals.reduce((count, animal) => count + (animal.kind === kind ? 1 : 0), 0);
}

/** The ocean's own limit: the most rows, and the most columns. */
export const OCEAN_LIMITS = { oceanSide: 100 };
