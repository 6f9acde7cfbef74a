import { isCollectable, TREE } from '../../games/jewels/items.ts';
import { JewelMap } from '../../games/jewels/map.ts';
import { costOfEntering, MOVE_COST, Robot } from '../../games/jewels/robot.ts';
import { beside, type Direction, type Jewels } from '../../games/jewels/state.ts';
import type { Cell } from '../../grid.ts';
import { PROGRAM_LIMITS, type Program, type Statement, type Test, type Way } from './program.ts';

/** How a run ends. With `unfinished`, the program was over and jewels were left. */
export type Ending = 'won' | 'occupied' | 'out-of-bounds' | 'out-of-energy' | 'too-long' | 'unfinished';

/** One step of a run: an action, or one look at a test or a count. */
export interface RunStep {
  readonly statement: Statement;
  /** Where the robot stands after it. */
  readonly robot: Cell;
  readonly heading: Direction;
  readonly energy: number | null;
  /** The cells that it has emptied. */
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

/** Runs statements on the game's own robot. Each method gives the ending, if the run has come to one. */
class Interpreter {
  readonly #robot: Robot;
  #heading = FIRST_HEADING;
  #steps = 0;

  constructor(
    map: Jewels,
    private readonly onStep: ((step: RunStep) => void) | undefined,
  ) {
    this.#robot = new Robot(new JewelMap(map.size, map.items), map);
  }

  run(program: Program): Ending | undefined {
    for (const statement of program) {
      const ending = this.#execute(statement);
      if (ending) return ending;
    }
    return undefined;
  }

  #execute(statement: Statement): Ending | undefined {
    switch (statement.do) {
      case 'move':
        return this.#move(statement, statement.direction);
      case 'forward':
        return this.#move(statement, this.#heading);
      case 'use':
        return this.#step(statement, this.#robot.canUse ? this.#robot.use() : []);
      case 'turn':
        this.#heading = this.#direction(statement.side);
        return this.#step(statement);
      case 'repeat':
        return this.#loop(statement, (done) => done < statement.times);
      case 'while':
        return this.#loop(statement, () => this.#holds(statement.test));
      case 'if':
        return (
          this.#step(statement) ??
          this.run(this.#holds(statement.test) ? statement.body : (statement.otherwise ?? []))
        );
    }
  }

  /** Every look at the condition is a step, so that even an empty loop runs into the limit. */
  #loop(
    statement: Statement & { readonly body: Program },
    goesOn: (done: number) => boolean,
  ): Ending | undefined {
    for (let done = 0; ; done++) {
      const atCondition = this.#step(statement);
      if (atCondition || !goesOn(done)) return atCondition;
      const inBody = this.run(statement.body);
      if (inBody) return inBody;
    }
  }

  #move(statement: Statement, direction: Direction): Ending | undefined {
    const { map, cell } = this.#robot;
    if (this.#isFree(direction)) return this.#step(statement, this.#robot.move(direction), direction);
    this.#step(statement, [], direction);
    return map.contains(beside(cell, direction)) ? 'occupied' : 'out-of-bounds';
  }

  #step(statement: Statement, taken: readonly Cell[] = [], moved?: Direction): Ending | undefined {
    const { cell: robot, energy, map } = this.#robot;
    this.onStep?.({ statement, robot, heading: this.#heading, energy, taken, moved });
    if (map.jewels === 0) return 'won';
    if (energy === 0) return 'out-of-energy';
    return ++this.#steps >= PROGRAM_LIMITS.steps ? 'too-long' : undefined;
  }

  #direction(way: Way): Direction {
    if (way === 'ahead') return this.#heading;
    if (way === 'left') return ANTICLOCKWISE[this.#heading];
    return way === 'right' ? CLOCKWISE[this.#heading] : way;
  }

  #isFree(direction: Direction): boolean {
    const { map, cell } = this.#robot;
    const target = beside(cell, direction);
    return map.contains(target) && !map.at(target)?.blocks;
  }

  #holds(test: Test): boolean {
    const { map, cell, energy } = this.#robot;
    switch (test.is) {
      case 'free':
        return this.#isFree(this.#direction(test.direction));
      case 'safe': {
        const direction = this.#direction(test.direction);
        return this.#isFree(direction) && costOfEntering(map, beside(cell, direction)) === MOVE_COST;
      }
      case 'beside':
        return map
          .around(cell)
          .some(({ item }) => (test.thing === 'tree' ? item === TREE : isCollectable(item)));
      case 'jewels-left':
        return map.jewels > 0;
      case 'energy-below':
        return energy !== null && energy < test.amount;
      case 'not':
        return !this.#holds(test.test);
    }
  }
}

/** Runs a program on a map. It always ends. The last step that is reported is the one at which it did. */
export function runProgram(program: Program, map: Jewels, onStep?: (step: RunStep) => void): Ending {
  return new Interpreter(map, onStep).run(program) ?? 'unfinished';
}
