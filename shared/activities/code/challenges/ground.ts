import { beginJewels } from '../../../games/jewels/presets.ts';
import {
  beside,
  HOME,
  type Direction,
  type ItemKind,
  type Jewels,
  type PlacedItem,
} from '../../../games/jewels/state.ts';
import { cellAt, contains, indexOf, type Cell, type Size } from '../../../grid.ts';
import type { Random } from '../../../random.ts';

const JEWELS: readonly ItemKind[] = ['red', 'green', 'blue'];

/** A map in the making. It begins as water, and the robot's way is dug out of it. */
export class Ground {
  readonly #cells: (ItemKind | undefined)[];
  /** Where the digging has got to. */
  end: Cell;

  constructor(
    readonly random: Random,
    readonly size: number,
    readonly start: Cell = HOME,
  ) {
    this.#cells = Array<ItemKind>(size * size).fill('water');
    this.put(start, undefined);
    this.end = start;
  }

  isWater(cell: Cell): boolean {
    return contains(this.#size, cell) && this.#cells[indexOf(this.#size, cell)] === 'water';
  }

  put(cell: Cell, kind: ItemKind | undefined): this {
    this.#cells[indexOf(this.#size, cell)] = kind;
    return this;
  }

  dig(direction: Direction, cells = 1): this {
    for (let dug = 0; dug < cells; dug++) this.put((this.end = beside(this.end, direction)), undefined);
    return this;
  }

  /** Takes away all the water from a cell to the south-east corner. In the open, a wall leads nowhere. */
  open(from: Cell = HOME): this {
    for (let row = from.row; row < this.size; row++)
      for (let col = from.col; col < this.size; col++) this.put({ row, col }, undefined);
    return this;
  }

  /** Puts a jewel on a cell. Under energy rules none is blue, since that would recharge the robot. */
  jewel(cell: Cell, colours = JEWELS.length): this {
    return this.put(cell, JEWELS[this.random(0, colours - 1)]);
  }

  /** Turns some of the water into trees, which under classic rules are only scenery. */
  plant(): this {
    for (const [index, kind] of this.#cells.entries())
      if (kind === 'water' && this.random(1, 5) === 1) this.#cells[index] = 'tree';
    return this;
  }

  /** The finished map. With energy it has the energy rules, and is their only level. */
  map(energy: number | null = null): Jewels {
    const items: PlacedItem[] = [];
    // A round draws hundreds of maps, and `flatMap` with a spread would take most of that time.
    this.#cells.forEach((kind, index) => {
      const { row, col } = cellAt(this.#size, index);
      if (kind) items.push({ kind, row, col });
    });
    const layout = { size: this.size, items, robot: this.start, energy };
    return { ...beginJewels(layout, energy === null ? 'classic' : 'energy', 0), lastLevel: 1 };
  }

  /** The finished map, with energy for so many moves and no more. */
  mapFor(moves: number): Jewels {
    return this.map(moves + 1);
  }

  get #size(): Size {
    return { rows: this.size, cols: this.size };
  }
}
