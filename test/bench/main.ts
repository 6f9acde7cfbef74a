// `npm run bench`. docs/performance.md has its options and its method.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { cleanUpAll } from '../support/scope.ts';
import { arena } from './arena.ts';
import { classrooms } from './classrooms.ts';
import { crowd } from './crowd.ts';
import { month, projector } from './exhibit.ts';
import { fanOut, WARM_UP_SECONDS, WORKLOADS } from './fan-out.ts';
import { growth } from './growth.ts';
import { joining } from './joining.ts';
import { nodes } from './nodes.ts';
import { slowDisk } from './slow-disk.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    measure: { type: 'string' },
    rounds: { type: 'string' },
    seconds: { type: 'string' },
    quick: { type: 'boolean' },
  },
});
const FULL = { measure: 'time,memory', rounds: 5, seconds: 10, warmUp: WARM_UP_SECONDS, skip: [] };
/** Its rounds end before the first ping and before the compiler is done, so its figures are only for tuning. */
const QUICK = {
  parts: ['A', 'B', 'C', 'crowd', 'nodes'],
  measure: 'time',
  rounds: 3,
  seconds: 4,
  warmUp: 4,
  skip: ['colyseus-at-once', 'socket.io', 'floor'],
};
const plan = { ...(values.quick ? QUICK : FULL), ...values };
const options = {
  ...plan,
  only: values.only?.split(','),
  measures: plan.measure.split(','),
  rounds: Number(plan.rounds),
  seconds: Number(plan.seconds),
};
const parts = {
  ...Object.fromEntries(Object.keys(WORKLOADS).map((name) => [name, () => fanOut(name, options)])),
  classrooms: () => classrooms(options),
  'slow-disk': () => slowDisk(options),
  arena: () => arena(options),
  joining: () => joining(options),
  crowd,
  growth,
  nodes,
  month,
  projector,
};

/** The exhibit's two parts take an hour and a half between them. */
const USUAL = Object.keys(parts).filter((name) => name !== 'month' && name !== 'projector');
const asked = positionals.length > 0 ? positionals : (plan.parts ?? USUAL);

if (asked.some((name) => name in WORKLOADS || name === 'classrooms')) {
  if (parseInt(process.versions.node) < 22) {
    console.error(
      'Colyseus needs Node 22 or later, and all contenders run on one Node. Run the benchmark with that.',
    );
    process.exit(1);
  }
  if (!existsSync(join(import.meta.dirname, 'node_modules'))) {
    execFileSync(process.execPath, [process.env.npm_execpath, 'ci'], {
      cwd: import.meta.dirname,
      stdio: ['ignore', 2, 2],
    });
  }
}

// An interruption leaves no server or data folder behind.
process.on('SIGINT', () => void cleanUpAll().finally(() => process.exit(130)));
console.log(`Node ${process.versions.node} on ${cpus().length} cores of ${cpus()[0].model}`);
try {
  for (const name of asked) {
    if (!(name in parts))
      throw new Error(`There is no part "${name}". Try ${Object.keys(parts).join(', ')}.`);
    await parts[name]();
  }
} finally {
  await cleanUpAll();
}
