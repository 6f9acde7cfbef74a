// `npm run soak [-- SEED [COMMANDS [KILLS]]]`: the convergence test, for long.
import { cleanUp } from '../support/scope.ts';
import { storm } from './storm.ts';

/** The second half of the calm may use this much more memory than the first, for the heap's own breathing. */
const FLAT = 1.15;
/** Commands after the last kill. A new process's memory rises for tens of thousands, which in fewer looks like a leak. */
const CALM = 100_000;

const [seed = 1, commands = 150_000, kills = 100] = process.argv.slice(2).map(Number);

try {
  const result = await storm({ seed, commands, kills, calm: CALM, report: console.error });
  console.log(result);
  const [early, late] = [result.memory.slice(0, 5), result.memory.slice(5)].map((half) => Math.max(...half));
  const isSound =
    result.contradictions.length === 0 &&
    result.diverged === 0 &&
    !result.refused.internal &&
    late <= early * FLAT;
  console.log(isSound ? 'The soak passed.' : 'THE SOAK FAILED.');
  process.exitCode = isSound ? 0 : 1;
} finally {
  await cleanUp();
}
