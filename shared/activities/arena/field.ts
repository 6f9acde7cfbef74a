import type { Arena } from '../../games/arena/state.ts';
import { beside, DIRECTIONS } from '../../games/jewels/state.ts';
import { cellAt, contains, indexOf, type Cell, type Size } from '../../grid.ts';
import type { Random } from '../../random.ts';

const [FREE, ITEM, ROBOT] = [0, 1, 2];
const TRIES = 30;
const AROUND = [-1, 0, 1].flatMap((row) => [-1, 0, 1].map((col) => ({ row, col })));

/** Which cells of an arena are taken. It finds places for what is new, and tells who is walled in. */
export class Field {
  readonly #size: Size;
  readonly #cells: Uint8Array;

  constructor({ size, items, robots }: Pick<Arena, 'size' | 'items' | 'robots'>) {
    this.#size = { rows: size, cols: size };
    this.#cells = new Uint8Array(size * size);
    for (const item of items) this.take(item, 'item');
    for (const robot of robots) this.take(robot, 'robot');
  }

  isFree(cell: Cell): boolean {
    return this.#at(cell) === FREE;
  }

  take(cell: Cell, by: 'item' | 'robot'): void {
    this.#cells[indexOf(this.#size, cell)] = by === 'item' ? ITEM : ROBOT;
  }

  /**
   * Takes a free cell with nothing around it, so that items never make a wall and no jewel falls into a lap. On a crowded map
   * it takes one that touches no item, and at worst any.
   */
  place(
    random: Random,
    by: 'item' | 'robot',
    isWanted: (cell: Cell) => boolean = () => true,
  ): Cell | undefined {
    const around = ({ row, col }: Cell): (number | undefined)[] =>
      AROUND.map((step) => this.#at({ row: row + step.row, col: col + step.col }));
    const fits = (cell: Cell, taboo: readonly number[]): boolean =>
      this.isFree(cell) && isWanted(cell) && !around(cell).some((thing) => taboo.includes(thing ?? FREE));
    const pick = (): Cell | undefined => {
      for (let tries = 0; tries < TRIES; tries++) {
        const cell = cellAt(this.#size, random(0, this.#cells.length - 1));
        if (fits(cell, [ITEM, ROBOT])) return cell;
      }
      const all = Array.from(this.#cells, (_, index) => cellAt(this.#size, index));
      for (const taboo of [[ITEM, ROBOT], [ITEM], []]) {
        const cells = all.filter((cell) => fits(cell, taboo));
        if (cells.length > 0) return cells[random(0, cells.length - 1)];
      }
      return undefined;
    };
    const cell = pick();
    if (cell) this.take(cell, by);
    return cell;
  }

  /** Tells whether a cell, or one beside it, belongs to the largest stretch of free ground. */
  openGround(): (cell: Cell) => boolean {
    const stretchOf = new Map<number, Cell[]>();
    let largest: Cell[] = [];
    for (const [start, thing] of this.#cells.entries()) {
      if (thing !== FREE || stretchOf.has(start)) continue;
      const stretch = [cellAt(this.#size, start)];
      stretchOf.set(start, stretch);
      for (const cell of stretch)
        for (const next of DIRECTIONS.map((direction) => beside(cell, direction))) {
          if (!this.isFree(next) || stretchOf.has(indexOf(this.#size, next))) continue;
          stretchOf.set(indexOf(this.#size, next), stretch);
          stretch.push(next);
        }
      if (stretch.length > largest.length) largest = stretch;
    }
    const isOn = (cell: Cell): boolean =>
      contains(this.#size, cell) && stretchOf.get(indexOf(this.#size, cell)) === largest;
    return (cell) => DIRECTIONS.some((direction) => isOn(beside(cell, direction)));
  }

  #at(cell: Cell): number | undefined {
    return contains(this.#size, cell) ? this.#cells[indexOf(this.#size, cell)] : undefined;
  }
}
