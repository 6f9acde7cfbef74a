import { readFileSync } from 'node:fs';
import { loadPyodide } from 'pyodide';
import { PYODIDE_OPTIONS, startRuntime } from '../../client/activities/code/python/runtime.ts';
import * as counting from '../../shared/activities/code/challenges/counting.ts';
import * as energy from '../../shared/activities/code/challenges/energy.ts';
import * as functions from '../../shared/activities/code/challenges/functions.ts';
import * as lists from '../../shared/activities/code/challenges/lists.ts';
import * as logic from '../../shared/activities/code/challenges/logic.ts';
import * as loops from '../../shared/activities/code/challenges/loops.ts';
import * as search from '../../shared/activities/code/challenges/search.ts';
import * as turning from '../../shared/activities/code/challenges/turning.ts';

const EXPORTS = { ...counting, ...energy, ...functions, ...lists, ...logic, ...loops, ...search, ...turning };

/** The reference solution of a built-in challenge, in Python. */
export const pythonSolution = (name: string): string =>
  EXPORTS[`${name.replace(/-(.)/g, (_, letter) => letter.toUpperCase())}Solution`];

let runtime: Promise<ReturnType<typeof startRuntime>> | undefined;

/** Real Pyodide with the pages' own runner, in this process. */
export function realPython() {
  const runner = readFileSync(
    new URL('../../client/activities/code/python/runner.py', import.meta.url),
    'utf8',
  );
  return (runtime ??= loadPyodide(PYODIDE_OPTIONS).then((pyodide) => startRuntime(pyodide, runner)));
}

export const wallFollower = (side: string, other: string) => `\
while jewels_left():
    if free("${side}"):
        turn("${side}")
    while not free("ahead"):
        turn("${other}")
    forward()
    use()
`;

const slip = (name: string, right: string, wrong: string) => [
  name,
  pythonSolution(name).replace(right, wrong),
];

/** For each challenge that takes Python alone, a likely mistake that clears many maps of its family. */
export const NEARLY_RIGHT_PYTHON: Record<string, string> = Object.fromEntries([
  slip('repair', 'while not beside("jewel"):', 'for _ in range(8):\n    use()'),
  slip('mirror', 'range(steps)', 'range(min(steps, 8))'),
  slip(
    'tally',
    'move("east")\n    if beside("jewel")',
    'move("east")\n    if free("east") and beside("jewel")',
  ),
  slip('twice', 'range(steps)', 'range(max(steps, 3))'),
  slip('crossing', 'while free("south"):', 'for _ in range(4):\n    use()'),
  slip('signpost', 'while free("north") and free("south")', 'while free("north")'),
  slip(
    'ponds',
    'while not beside("jewel"):\n',
    'for _ in range(7):\n        if beside("jewel"):\n            break\n',
  ),
  slip('paces', 'range(steps)', 'range(min(steps, 7))'),
  slip('centre', 'width // 2', 'min(width // 2, 4)'),
  slip('echo', 'way = []\nfor _ in range(6)', 'way = ["east"]\nmove("east")\nfor _ in range(5)'),
  slip('harvest', 'position()[1] > col', 'position()[1] > max(col, 1)'),
  slip('shortest-way', '"north": (-1, 0), ', ''),
  slip('grand-tour', 'while jewels_left():', 'while jewels_left() and energy() > 12:'),
]);
