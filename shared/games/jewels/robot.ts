import { cellName, type Cell } from '../../grid.ts';
import { Refusal } from '../../refusal.ts';
import { isCollectable, isRechargeable, RADIOACTIVE, type Item } from './items.ts';
import type { JewelMap } from './map.ts';
import { beside, type Bag, type Direction, type Position } from './state.ts';

/** The robot in the text form. */
export const ROBOT_SYMBOL = 'ME';

/** The energy of a move that meets no radiation. */
export const MOVE_COST = 1;
const RADIATION_BESIDE = 10;
const RADIATION_UNDERFOOT = 30;

/** The move would leave the map. */
export class OutOfBounds extends Refusal {
  constructor(direction: Direction) {
    super('out-of-bounds', `The robot cannot go ${direction}: the map ends there.`);
  }
}

/** The move would end on something that blocks. */
export class Occupied extends Refusal {
  constructor(cell: Cell, item: Item) {
    super('occupied', `The robot cannot go to ${cellName(cell)}: it is occupied (${item.kind}).`);
  }
}

/** No usable item shares a side with the robot. */
export class NothingToUse extends Refusal {
  constructor() {
    super('nothing-to-use', 'There is nothing to use beside the robot.');
  }
}

/** The energy that it takes to move onto a cell. */
export function costOfEntering(map: JewelMap, cell: Cell): number {
  const sources = map.around(cell).filter(({ item }) => item === RADIOACTIVE).length;
  return MOVE_COST + sources * RADIATION_BESIDE + (map.at(cell) === RADIOACTIVE ? RADIATION_UNDERFOOT : 0);
}

/** The robot on a map. Both of its actions return the cells that they emptied, or throw and change nothing. */
export class Robot {
  cell: Cell;
  energy: number | null;
  bag: Bag;

  constructor(
    readonly map: JewelMap,
    { robot, energy, bag }: Omit<Position, 'items'>,
  ) {
    this.cell = robot;
    this.energy = energy;
    this.bag = bag;
  }

  move(direction: Direction): Cell[] {
    const target = beside(this.cell, direction);
    if (!this.map.contains(target)) throw new OutOfBounds(direction);
    const item = this.map.at(target);
    if (item?.blocks) throw new Occupied(target, item);

    if (this.energy !== null) this.energy = Math.max(0, this.energy - costOfEntering(this.map, target));
    this.cell = target;
    this.map.remove(target);
    return item ? [target] : [];
  }

  /** Without energy, a tree is only an obstacle. */
  get #usable(): { cell: Cell; item: Item }[] {
    return this.map
      .around(this.cell)
      .filter(({ item }) => isCollectable(item) || (isRechargeable(item) && this.energy !== null));
  }

  get canUse(): boolean {
    return this.#usable.length > 0;
  }

  /** Uses every usable item beside the robot. */
  use(): Cell[] {
    const usable = this.#usable;
    if (usable.length === 0) throw new NothingToUse();

    const collected: Cell[] = [];
    for (const { cell, item } of usable) {
      if (isRechargeable(item) && this.energy !== null) this.energy += item.charge;
      if (isCollectable(item)) {
        this.bag = { count: this.bag.count + 1, value: this.bag.value + item.points };
        this.map.remove(cell);
        collected.push(cell);
      }
    }
    return collected;
  }
}
