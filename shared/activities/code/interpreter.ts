import type { Jewels } from '../../games/jewels/state.ts';
import { Driver, type Ending, type Pose } from './driver.ts';
import { PROGRAM_LIMITS, type Program, type Statement, type Test } from './program.ts';

/** One step of a run: an action, or one look at a test or a count. */
export interface RunStep extends Pose {
  readonly statement: Statement;
}

/** Runs blocks. Each method gives the ending, if the run has come to one. */
class Interpreter {
  #steps = 0;

  constructor(
    private readonly driver: Driver,
    private readonly onStep: ((step: RunStep) => void) | undefined,
  ) {}

  run(program: Program): Ending | undefined {
    for (const statement of program) {
      const ending = this.#execute(statement);
      if (ending) return ending;
    }
    return undefined;
  }

  #execute(statement: Statement): Ending | undefined {
    const { driver } = this;
    switch (statement.do) {
      case 'move':
        return this.#step(statement, driver.move(statement.direction));
      case 'forward':
        return this.#step(statement, driver.move('ahead'));
      case 'use':
        return this.#step(statement, driver.use());
      case 'turn':
        return this.#step(statement, driver.turn(statement.side));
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

  #step(statement: Statement, pose?: Pose): Ending | undefined {
    this.onStep?.({ statement, ...(pose ?? this.driver.pose()) });
    return this.driver.ending ?? (++this.#steps >= PROGRAM_LIMITS.steps ? 'too-long' : undefined);
  }

  #holds(test: Test): boolean {
    const { driver } = this;
    switch (test.is) {
      case 'free':
        return driver.isFree(test.direction);
      case 'safe':
        return driver.isSafe(test.direction);
      case 'beside':
        return driver.isBeside(test.thing);
      case 'jewels-left':
        return driver.robot.map.jewels > 0;
      case 'energy-below':
        return (driver.robot.energy ?? Infinity) < test.amount;
      case 'not':
        return !this.#holds(test.test);
    }
  }
}

/** Runs a program on a map. It always ends. The last step that is reported is the one at which it did. */
export function runProgram(
  program: Program,
  map: Jewels,
  onStep?: (step: RunStep) => void,
  driver = new Driver(map),
): Ending {
  return new Interpreter(driver, onStep).run(program) ?? 'unfinished';
}
