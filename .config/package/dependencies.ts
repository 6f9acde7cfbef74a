import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Target } from './targets.ts';

const LICENCE = /^(licen[sc]e|copying|notice)/i;
/** No running program reads these. Windows takes long over each file that it unpacks. */
const UNREAD = /\.([cm]?ts|map|md|markdown)$/i;
const CPP_RUNTIME = 'vcruntime140.dll';

/** Installs what the server needs on a system, as the lock file has it, and removes what no running program reads. */
export async function installDependencies(root: string, app: string, { os, cpu }: Target): Promise<void> {
  for (const file of ['package.json', 'package-lock.json']) cpSync(join(root, file), join(app, file));
  const system = [`--os=${os}`, `--cpu=${cpu}`, ...(os === 'linux' ? ['--libc=glibc'] : [])];
  const quietly = ['--no-audit', '--no-fund', '--prefer-offline'];
  await execa(
    'npm',
    ['ci', '--prefix', app, '--omit=dev', '--ignore-scripts', '--no-bin-links', ...system, ...quietly],
    { cwd: app },
  );
  rmSync(join(app, 'package-lock.json'));
  const modules = join(app, 'node_modules');
  rmSync(join(modules, '@libsql/linux-x64-musl'), { recursive: true, force: true });
  for (const entry of readdirSync(modules, { recursive: true, withFileTypes: true }))
    if (entry.isFile() && UNREAD.test(entry.name) && !LICENCE.test(entry.name))
      rmSync(join(entry.parentPath, entry.name));
}

/** SQLite's binding needs this, and a fresh Windows lacks it. It is found beside the binding. */
export async function addCppRuntime(app: string, scratch: string): Promise<void> {
  const source =
    process.platform === 'win32'
      ? join(process.env['SystemRoot'] ?? '', 'System32')
      : join(scratch, 'runtime');
  if (!existsSync(source))
    await execa('micromamba', [
      'create',
      '-y',
      '-p',
      source,
      '--platform',
      'win-64',
      '-c',
      'conda-forge',
      '--no-deps',
      'vc14_runtime',
    ]).catch((cause: unknown) => {
      throw new Error(`Away from Windows, micromamba has to be on the path, to fetch ${CPP_RUNTIME}.`, {
        cause,
      });
    });
  cpSync(join(source, CPP_RUNTIME), join(app, 'node_modules/@libsql/win32-x64-msvc', CPP_RUNTIME));
}

/** A package's name, version and licence, with that licence's text if it brings one. */
function licenceOf(folder: string): string {
  const { name, version, license }: Record<string, string> = JSON.parse(
    readFileSync(join(folder, 'package.json'), 'utf8'),
  );
  const texts = readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isFile() && LICENCE.test(entry.name) ? readFileSync(join(folder, entry.name), 'utf8').trim() : [],
  );
  return [`## ${name} - ${version} (${license})`, ...texts].join('\n\n');
}

/** Those of all the packages that have been installed. */
export function installedLicences(app: string): string[] {
  const { packages }: { packages: object } = JSON.parse(
    readFileSync(join(app, 'node_modules/.package-lock.json'), 'utf8'),
  );
  return Object.keys(packages)
    .map((path) => join(app, path))
    .filter(existsSync)
    .map(licenceOf);
}
