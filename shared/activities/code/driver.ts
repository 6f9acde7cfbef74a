import { isCollectable, TREE } from '../../games/jewels/items.ts';
import { JewelMap } from '../../games/jewels/map.ts';
import { costOfEntering, MOVE_COST, Robot } from '../../games/jewels/robot.ts';
import { beside, KEYS, LETTERS, type Direction, type Jewels } from '../../games/jewels/state.ts';
import type { Cell } from '../../grid.ts';
import type { Way } from './program.ts';

/** How a run ends. With `unfinished`, the program was over and jewels were left. */
export type Ending = 'won' | 'occupied' | 'out-of-bounds' | 'out-of-energy' | 'too-long' | 'unfinished';

/** How the robot stands after a step. */
export interface Pose {
  readonly robot: Cell;
  readonly heading: Direction;
  readonly energy: number | null;
  /** The cells that the step has emptied. */
  readonly taken: readonly Cell[];
  /** The way in which the robot has moved, or was refused. */
  readonly moved?: Direction | undefined;
}

const CLOCKWISE: Readonly<Record<Direction, Direction>> = {
  north: 'east',
  east: 'south',
  south: 'west',
  west: 'north',
};
const ANTICLOCKWISE: Readonly<Record<Direction, Direction>> = {
  north: 'west',
  west: 'south',
  south: 'east',
  east: 'north',
};

/** The way in which the robot faces when a program begins. */
export const FIRST_HEADING: Direction = 'east';

/** What a program can do with the game's own robot, in any language. */
export class Driver {
  /** The keys of its moves, a refused one included, and of the uses that found something. */
  route = '';
  readonly robot: Robot;
  #heading = FIRST_HEADING;
  #refusal: Ending | undefined;

  constructor(map: Jewels) {
    this.robot = new Robot(new JewelMap(map.size, map.items), map);
  }

  /** How the run has ended, if the robot has ended it. */
  get ending(): Ending | undefined {
    const { map, energy } = this.robot;
    return this.#refusal ?? (map.jewels === 0 ? 'won' : energy === 0 ? 'out-of-energy' : undefined);
  }

  /** The robot as it stands, after a step that did nothing else. */
  pose(taken: readonly Cell[] = [], moved?: Direction): Pose {
    return { robot: this.robot.cell, heading: this.#heading, energy: this.robot.energy, taken, moved };
  }

  move(way: Way): Pose {
    const { map, cell } = this.robot;
    const direction = this.#direction(way);
    this.route += LETTERS[direction];
    if (this.isFree(direction)) return this.pose(this.robot.move(direction), direction);
    this.#refusal = map.contains(beside(cell, direction)) ? 'occupied' : 'out-of-bounds';
    return this.pose([], direction);
  }

  use(): Pose {
    if (!this.robot.canUse) return this.pose();
    this.route += LETTERS.use;
    return this.pose(this.robot.use());
  }

  turn(side: 'left' | 'right'): Pose {
    this.#heading = this.#direction(side);
    return this.pose();
  }

  isFree(way: Way): boolean {
    const { map, cell } = this.robot;
    const target = beside(cell, this.#direction(way));
    return map.contains(target) && !map.at(target)?.blocks;
  }

  isSafe(way: Way): boolean {
    const { map, cell } = this.robot;
    return this.isFree(way) && costOfEntering(map, beside(cell, this.#direction(way))) === MOVE_COST;
  }

  isBeside(thing: 'jewel' | 'tree'): boolean {
    const { map, cell } = this.robot;
    return map.around(cell).some(({ item }) => (thing === 'tree' ? item === TREE : isCollectable(item)));
  }

  #direction(way: Way): Direction {
    if (way === 'ahead') return this.#heading;
    if (way === 'left') return ANTICLOCKWISE[this.#heading];
    return way === 'right' ? CLOCKWISE[this.#heading] : way;
  }
}

/** Plays a route through the rules, up to where they end it. */
export function playRoute(route: string, map: Jewels): Driver {
  const driver = new Driver(map);
  for (const key of route) {
    const command = KEYS.get(key);
    if (driver.ending) break;
    if (command?.type === 'move') driver.move(command.direction);
    else driver.use();
  }
  return driver;
}
