// Run by `npm test`: finds or installs the programs that the tests need, and says what is skipped without them.
import { spawnSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CONDA_PREFIX, onPath, program, PROGRAMS } from './programs.ts';
import { ROOT } from './scope.ts';

function run(command: string, ...args: string[]) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const { status, error } = spawnSync(command, args, {
    env,
    stdio: ['ignore', 'inherit', 'inherit'],
    timeout: 900_000,
  });
  if (status !== 0)
    throw new Error(`"${command} ${args.join(' ')}" failed: ${error?.message ?? `status ${status}`}`);
}

function withApt(name: string) {
  // Debian starts a server as it installs it, on every interface, unless this file forbids it.
  const policy = '/usr/sbin/policy-rc.d';
  const isOurs = !existsSync(policy);
  if (isOurs) writeFileSync(policy, '#!/bin/sh\nexit 101\n', { mode: 0o755 });
  try {
    run('apt-get', 'update', '-qq');
    run(
      'apt-get',
      'install',
      '-y',
      '-qq',
      '--no-install-recommends',
      ...name.split(' '),
      ...(name.startsWith('chromium') ? ['fonts-dejavu-core'] : []),
    );
  } finally {
    if (isOurs) rmSync(policy);
  }
}

function installers({ debian, conda }: { debian?: string; conda?: string }) {
  const verb = existsSync(CONDA_PREFIX) ? 'install' : 'create';
  const playwright = join(ROOT, 'node_modules/playwright-core/cli.js');
  return [
    debian && process.getuid?.() === 0 && onPath(['apt-get']) && (() => withApt(debian)),
    debian?.startsWith('chromium') && (() => run(process.execPath, playwright, 'install', 'chromium')),
    conda &&
      onPath(['micromamba']) &&
      (() => run('micromamba', verb, '-y', '-p', CONDA_PREFIX, '-c', 'conda-forge', conda)),
  ].filter((installer) => typeof installer === 'function');
}

for (const name of Object.keys(PROGRAMS) as (keyof typeof PROGRAMS)[]) {
  const { setting, neededFor } = PROGRAMS[name];
  if ('isForLongRun' in PROGRAMS[name] && !process.argv.includes('--long')) continue;
  let reason = 'installing it takes root with apt, or micromamba';
  for (const install of installers(PROGRAMS[name])) {
    if (program(name)) break;
    console.log(`Installing ${name} for ${neededFor}`);
    try {
      install();
    } catch (error) {
      reason = (error as Error).message;
    }
  }
  const found = program(name);
  if (found && !existsSync(found)) throw new Error(`${setting} names ${found}, which does not exist.`);
  if (found) continue;
  console.error(
    `SKIPPING ${neededFor}: ${name} was not found, and ${reason}. Install it, or name it in ${setting}.`,
  );
  if (process.env.CI === 'true') process.exitCode = 1;
}
