import type { Cell } from '../../grid.ts';
import { isCollectable, ITEMS, type Item } from './items.ts';
import { beside, DIRECTIONS, type PlacedItem } from './state.ts';

/** An empty cell in the text form. */
export const EMPTY_SYMBOL = '--';

/** A square matrix of items: the scratch copy of a state, on which a command is tried. */
export class JewelMap {
  readonly #matrix: (Item | undefined)[][] = [];
  #jewels = 0;

  constructor(
    readonly size: number,
    items: readonly PlacedItem[],
  ) {
    for (let row = 0; row < size; row++) this.#matrix.push(Array<Item | undefined>(size).fill(undefined));
    for (const placed of items) this.add(placed, ITEMS[placed.kind]);
  }

  /** How many jewels are still to be collected. */
  get jewels(): number {
    return this.#jewels;
  }

  contains({ row, col }: Cell): boolean {
    return row >= 0 && row < this.size && col >= 0 && col < this.size;
  }

  at(cell: Cell): Item | undefined {
    return this.contains(cell) ? this.#matrix[cell.row]?.[cell.col] : undefined;
  }

  add(cell: Cell, item: Item): void {
    this.#put(cell, item);
  }

  remove(cell: Cell): void {
    this.#put(cell, undefined);
  }

  /** The items on the four cells that share a side with this one. */
  around(centre: Cell): { cell: Cell; item: Item }[] {
    const found = [];
    for (const direction of DIRECTIONS) {
      const cell = beside(centre, direction);
      const item = this.at(cell);
      if (item) found.push({ cell, item });
    }
    return found;
  }

  /** The symbols of all cells, row by row. */
  symbols(): string[][] {
    return this.#matrix.map((row) => row.map((item) => item?.symbol ?? EMPTY_SYMBOL));
  }

  #put(cell: Cell, item: Item | undefined): void {
    const row = this.#matrix[cell.row];
    if (!row || !this.contains(cell)) throw new RangeError('The cell is off the map.');
    const old = row[cell.col];
    if (old && isCollectable(old)) this.#jewels--;
    if (item && isCollectable(item)) this.#jewels++;
    row[cell.col] = item;
  }
}
