import type { PyodideAPI } from 'pyodide';
import { Driver, type Ending, type Pose } from '../../../../shared/activities/code/driver.ts';
import type { Way } from '../../../../shared/activities/code/program.ts';
import { PYTHON_LIMITS } from '../../../../shared/activities/code/python-source.ts';
import { isCollectable, type Item } from '../../../../shared/games/jewels/items.ts';
import { DIRECTIONS, type Jewels } from '../../../../shared/games/jewels/state.ts';
import type { Cell } from '../../../../shared/grid.ts';

/** A program, and the map to run it on. Only a traced run has steps. */
export interface PythonRequest {
  readonly source: string;
  readonly map: Jewels;
  readonly isTraced: boolean;
  /** Given where other robots stand on the map, as water. The program's `choose()` then gives one command. */
  readonly rivals?: readonly Cell[];
}

/** An error in a program. `kind` picks its sentence, and `message` is Python's own, if it has one. */
export interface PythonError {
  readonly kind: string;
  readonly word: string;
  readonly suggestion: string;
  readonly line: number;
  readonly message: string;
}

/** A program's variables, each with its value in few letters. */
export type Variables = readonly (readonly [name: string, value: string])[];

/** What the Python half makes of a run. */
interface Report {
  /** Each line that has run, with the actions and the printed characters so far, and the variables if they have changed. */
  readonly steps: readonly (readonly [
    line: number,
    actions: number,
    printed: number,
    variables: Variables | null,
  ])[];
  readonly printed: string;
  readonly stopped: '' | 'too-long' | 'printing';
  readonly error: PythonError | null;
  /** The line that ran last. */
  readonly line: number;
}

/** A whole run. With `timed-out`, its worker had to be ended, and nothing else is known of it. */
export interface PythonResult extends Omit<Report, 'stopped'> {
  readonly ending: Ending | 'error' | 'printing' | 'timed-out';
  readonly route: string;
  /** The robot after each of its actions. */
  readonly poses: readonly Pose[];
}

/** How Pyodide is to be started, wherever its files come from. A program is given nothing of JavaScript, and sets have one order. */
export const PYODIDE_OPTIONS = {
  jsglobals: {},
  env: { PYTHONHASHSEED: '0' },
  stdout: () => {},
  stderr: () => {},
};

const WAYS: readonly Way[] = [...DIRECTIONS, 'ahead', 'left', 'right'];

function cellName(item: Item | undefined): string {
  if (!item) return 'free';
  return isCollectable(item) ? 'jewel' : item.kind === 'radioactive' ? 'radiation' : item.kind;
}

/** Answers one call of the robot. An action gives whether the run is over. */
function answer(
  driver: Driver,
  call: string,
  word: string,
  onAction: (pose: Pose) => boolean,
  rivals: readonly Cell[] = [],
): boolean | number | string {
  const { map, cell, energy } = driver.robot;
  const way = WAYS.find((each) => each === word) ?? 'ahead';
  const sides = Array.from({ length: map.size }, (_, index) => index);
  switch (call) {
    case 'move':
      return onAction(driver.move(way));
    case 'turn':
      return onAction(driver.turn(way === 'left' ? way : 'right'));
    case 'use':
      return onAction(driver.use());
    case 'free':
      return driver.isFree(way);
    case 'safe':
      return driver.isSafe(way);
    case 'beside':
      return driver.isBeside(word === 'tree' ? word : 'jewel');
    case 'jewels':
      return map.jewels;
    case 'energy':
      return energy ?? Infinity;
    case 'position':
      return JSON.stringify([cell.row, cell.col]);
    case 'values':
      return JSON.stringify(
        sides.flatMap((row) =>
          sides.flatMap((col) => {
            const item = map.at({ row, col });
            return item && isCollectable(item) ? [[row, col, item.points]] : [];
          }),
        ),
      );
    default: {
      const rows = sides.map((row) => sides.map((col) => cellName(map.at({ row, col }))));
      for (const { row, col } of rivals) rows[row]?.splice(col, 1, 'robot');
      return JSON.stringify(rows);
    }
  }
}

/** Sets a Pyodide up with the text of `runner.py`, and gives the way to run programs on the game's own robot. */
export function startRuntime(pyodide: PyodideAPI, runner: string): (request: PythonRequest) => PythonResult {
  pyodide.runPython(runner);
  const run: (...given: unknown[]) => string = pyodide.globals.get('run');
  return ({ source, map, isTraced, rivals }) => {
    const driver = new Driver(map);
    const poses: Pose[] = [];
    const endingSoFar = (): Ending | undefined =>
      driver.ending ?? (driver.route.length >= PYTHON_LIMITS.actions ? 'too-long' : undefined);
    const onAction = (pose: Pose): boolean => {
      if (isTraced) poses.push(pose);
      return !!rivals || !!endingSoFar();
    };
    const ask = (call: string, word: string): unknown => answer(driver, call, word, onAction, rivals);
    const { stopped, ...report }: Report = JSON.parse(
      run(source, ask, JSON.stringify(PYTHON_LIMITS), isTraced, !!rivals),
    );
    const ending = endingSoFar() ?? (report.error ? 'error' : stopped || 'unfinished');
    return { ...report, ending, route: driver.route, poses };
  };
}
