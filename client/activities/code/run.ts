import { FIRST_HEADING, type Pose } from '../../../shared/activities/code/driver.ts';
import { runProgram } from '../../../shared/activities/code/interpreter.ts';
import type { Program, Statement } from '../../../shared/activities/code/program.ts';
import type { Jewels } from '../../../shared/games/jewels/state.ts';
import { endingOfPython } from './python/error-words.ts';
import type { PythonResult, Variables } from './python/runtime.ts';
import { endingText } from './block-words.ts';

/** Blocks, or Python with the seat of whoever wrote it. */
export type Runnable = { readonly program: Program } | { readonly source: string; readonly author: string };

/** One step of a run, in either language. */
export interface Step extends Pose {
  readonly statement?: Statement;
  readonly line?: number;
  /** Set if it only thinks, so that a long run need not dwell on it. */
  readonly isIdle?: boolean;
  /** How many characters have been printed. */
  readonly printed?: number;
  readonly variables?: Variables;
}

/** A program's whole run on one map. */
export interface Run {
  readonly steps: readonly Step[];
  readonly ending: PythonResult['ending'];
  /** Why it has ended so, in the page's language. */
  readonly explain: () => string;
  readonly printed: string;
  /** The line of an error. */
  readonly wrongLine?: number | undefined;
}

/** What blocks do on a map. */
export function runOfBlocks(program: Program, map: Jewels): Run {
  const steps: Step[] = [];
  const ending = runProgram(program, map, (step) => steps.push(step));
  return { steps, ending, printed: '', explain: () => endingText(ending, steps.at(-1)?.statement) };
}

/** What Python has done on a map. A line with several actions is a step for each. */
export function runOfPython(result: PythonResult, map: Jewels): Run {
  const { ending, poses, printed, error } = result;
  let pose: Pose = { robot: map.robot, heading: FIRST_HEADING, energy: map.energy, taken: [] };
  let [done, shown]: [number, Variables] = [0, []];
  const steps = result.steps.flatMap(([line, actions, printedSoFar, variables]): Step[] => {
    const own = poses.slice(done, actions);
    const about = { line, printed: printedSoFar, variables: (shown = variables ?? shown) };
    [done, pose] = [actions, own.at(-1) ?? pose];
    return own.length > 0
      ? own.map((each) => ({ ...each, ...about }))
      : [{ ...pose, taken: [], ...about, isIdle: true }];
  });
  return {
    steps,
    ending,
    printed,
    wrongLine: ending === 'error' ? error?.line : undefined,
    explain: () => endingOfPython(result),
  };
}
