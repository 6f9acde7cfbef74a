// `npm run soak [-- SEED]`: the convergence test, for long.
import { cleanUp } from '../support/scope.ts';
import { storm } from './storm.ts';

/** The second half of the calm may use this much more memory than the first, for the heap's own breathing. */
const FLAT = 1.15;

try {
  const result = await storm({
    seed: Number(process.argv[2] ?? 1),
    commands: 100_000,
    kills: 50,
    calm: 100_000,
    report: console.error,
  });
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
