// `npm run bench [-- PART… CONTENDER…]`. The parts are A, B, C, D, growth and nodes; with none, all run.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { cleanUp } from '../support/scope.ts';
import { fanOut, WORKLOADS } from './fan-out.ts';
import { growth } from './growth.ts';
import { nodes } from './nodes.ts';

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

const words = process.argv.slice(2);
const contenders = words.filter((word) =>
  Object.values(WORKLOADS).some((work) => work.contenders.includes(word)),
);
const parts = {
  ...Object.fromEntries(Object.keys(WORKLOADS).map((name) => [name, () => fanOut(name, contenders)])),
  growth,
  nodes,
};
const asked = words.filter((word) => !contenders.includes(word));

// Suspended servers would outlive an interruption.
process.on('SIGINT', () => void cleanUp().finally(() => process.exit(130)));
console.log(`Node ${process.versions.node} on ${cpus().length} cores of ${cpus()[0].model}`);
try {
  for (const name of asked.length > 0 ? asked : Object.keys(parts)) {
    if (!(name in parts))
      throw new Error(`There is no part "${name}". Try ${Object.keys(parts).join(', ')}.`);
    await parts[name]();
  }
} finally {
  await cleanUp();
}
