import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Work } from '../shared/work.ts';

const SLICE_MS = 4;

/** Gives a function to await inside a long loop. Every few milliseconds it lets the other rooms go first. */
export function breather(): () => Promise<void> | undefined {
  let since = performance.now();
  return () => {
    if (performance.now() - since < SLICE_MS) return undefined;
    return nextTurn().then(() => void (since = performance.now()));
  };
}

/** Does long work in slices. */
export async function inSlices<Result>(work: Work<Result>): Promise<Result> {
  const breathe = breather();
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    await breathe();
  }
}
