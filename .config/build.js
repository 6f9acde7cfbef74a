// Builds dist/. npm runs this on install and before packing, so it may rely on nothing but Node.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');

function node(script, args, env = process.env) {
  const { status } = spawnSync(process.execPath, [script, ...args], {
    cwd: root,
    env,
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
}

function tool(name, ...args) {
  const folder = join(root, 'node_modules', name);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  node(join(folder, typeof bin === 'string' ? bin : Object.values(bin)[0]), args);
}

// A global install from git runs this without the development dependencies.
if (!existsSync(join(root, 'node_modules', 'vite'))) {
  const flags = ['--include=dev', '--ignore-scripts', '--no-save', '--global=false', '--location=project'];
  node(process.env.npm_execpath, ['install', ...flags, '--prefix', root]);
}

rmSync(join(root, 'dist'), { recursive: true, force: true });
tool('@lit/localize-tools', 'build', '--config', '.config/lit-localize.json');
tool('typescript', '-p', '.config/tsconfig.build.json');
tool('vite', 'build', '--logLevel', 'warn');
chmodSync(join(root, 'dist/server/cli/main.js'), 0o755);
