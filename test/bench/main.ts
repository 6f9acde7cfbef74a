// `npm run bench`. docs/performance.md has its options and its method.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { cleanUpAll } from '../support/scope.ts';
import { fanOut, WORKLOADS } from './fan-out.ts';
import { growth } from './growth.ts';
import { nodes } from './nodes.ts';

const { values, positionals: asked } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    measure: { type: 'string', default: 'time,memory' },
    rounds: { type: 'string', default: '5' },
    seconds: { type: 'string', default: '10' },
  },
});
const options = {
  only: values.only?.split(','),
  measures: values.measure.split(','),
  rounds: Number(values.rounds),
  seconds: Number(values.seconds),
};
const parts = {
  ...Object.fromEntries(Object.keys(WORKLOADS).map((name) => [name, () => fanOut(name, options)])),
  growth,
  nodes,
};

if (asked.length === 0 || asked.some((name) => name in WORKLOADS)) {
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
  for (const name of asked.length > 0 ? asked : Object.keys(parts)) {
    if (!(name in parts))
      throw new Error(`There is no part "${name}". Try ${Object.keys(parts).join(', ')}.`);
    await parts[name]();
  }
} finally {
  await cleanUpAll();
}
