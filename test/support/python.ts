import { readFileSync } from 'node:fs';
import { loadPyodide } from 'pyodide';
import { PYODIDE_OPTIONS, startRuntime } from '../../client/python/runtime.ts';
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
  const runner = readFileSync(new URL('../../client/python/runner.py', import.meta.url), 'utf8');
  return (runtime ??= loadPyodide(PYODIDE_OPTIONS).then((pyodide) => startRuntime(pyodide, runner)));
}
