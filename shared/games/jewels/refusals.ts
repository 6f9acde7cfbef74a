import { cellName, type Cell } from '../../grid.ts';
import { Refusal } from '../../refusal.ts';
import type { Item } from './item.ts';
import type { Direction } from './state.ts';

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

/** Only `retry` is left. */
export class GameOver extends Refusal {
  constructor(status: 'won' | 'lost') {
    super('game-over', `The game is ${status}. Retry to play the level again.`);
  }
}
