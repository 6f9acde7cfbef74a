// Builds dist/. npm runs this on install and before packing, so it may rely on nothing but Node.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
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

/** A hash of all that the build reads. */
function sourceHash() {
  const inFolders = ['client', 'server', 'shared', '.config'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)),
  );
  const hash = createHash('sha256');
  for (const file of [
    ...inFolders.sort(),
    'package.json',
    'package-lock.json',
    'tsconfig.json',
    'vite.config.ts',
  ]) {
    const path = join(root, file);
    if (!file.includes('generated') && statSync(path, { throwIfNoEntry: false })?.isFile())
      hash.update(file).update(readFileSync(path));
  }
  return hash.digest('hex');
}

// npm runs this twice when it installs from git, and `npm test` runs it again after `npm install`.
const stamp = join(root, 'dist/source-hash');
const hash = sourceHash();
const isComplete = existsSync(stamp) && existsSync(join(root, 'client/locales/generated'));
if (isComplete && readFileSync(stamp, 'utf8') === hash) process.exit(0);

// A global install from git runs this without the development dependencies.
if (!existsSync(join(root, 'node_modules', 'vite'))) {
  const flags = ['--include=dev', '--ignore-scripts', '--no-save', '--global=false', '--location=project'];
  node(process.env.npm_execpath, ['install', ...flags, '--prefix', root]);
}

rmSync(join(root, 'dist'), { recursive: true, force: true });
tool('@lit/localize-tools', 'build', '--config', '.config/lit-localize.json');
// `npm run check` checks the types.
tool('@typescript/native', '-p', '.config/tsconfig.build.json', '--noCheck');
tool('vite', 'build', '--logLevel', 'warn');
tool('vite', 'build', '--logLevel', 'warn', '--config', '.config/vite.server.ts');
chmodSync(join(root, 'dist/server/cli/main.js'), 0o755);
writeFileSync(stamp, hash);
