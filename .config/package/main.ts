// `npm run package`: a zip with one folder that runs by a double click. docs/development.md has its options.
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import AdmZip from 'adm-zip';
import { Command, Option } from 'commander';
import { messageOf } from '../../shared/refusal.ts';
import { addCppRuntime, installDependencies, installedLicences } from './dependencies.ts';
import { givenNode, officialNode, runsOn, type Runtime } from './node.ts';
import { TARGETS, type Target } from './targets.ts';

const ROOT = join(import.meta.dirname, '../..');
const MOST_BYTES = 70_000_000;
/** Every browser takes gzip, so an asset's other two forms would only make the zip a fifth larger. */
const LEFT_OUT = /\.(br|d\.ts)$|source-hash$|assets[\\/].*(?<!\.gz)$/;
const PYODIDE_SOURCE =
  'Pyodide is unchanged. Its source, its licence and those of its parts are at https://github.com/pyodide/pyodide.';
const CPP_RUNTIME =
  '## vcruntime140.dll\n\nThis is a redistributable part of Microsoft Visual C++: https://visualstudio.microsoft.com/license-terms/';

function licences(app: string, node: Runtime, { os }: Target): string {
  return [
    `# Gridroom\n\n${readFileSync(join(ROOT, 'LICENSE'), 'utf8')}`,
    `# Node.js\n\n${node.licence.toString()}`,
    '# In the server',
    ...installedLicences(app),
    readFileSync(join(ROOT, 'dist/server/cli/licences.md'), 'utf8'),
    ...(os === 'win32' ? [CPP_RUNTIME] : []),
    readFileSync(join(ROOT, 'dist/pages/licences.md'), 'utf8'),
    PYODIDE_SOURCE,
  ].join('\n\n');
}

async function fill(folder: string, scratch: string, target: Target, node: Runtime): Promise<void> {
  const [app, isWindows] = [join(folder, 'app'), target.os === 'win32'];
  cpSync(join(ROOT, 'dist'), join(app, 'dist'), {
    recursive: true,
    filter: (path) => !LEFT_OUT.test(relative(ROOT, path)),
  });
  await installDependencies(ROOT, app, target);
  if (isWindows) await addCppRuntime(app, scratch);
  writeFileSync(join(app, isWindows ? 'node.exe' : 'node'), node.program);
  const own = (name: string): string => readFileSync(join(import.meta.dirname, name), 'utf8');
  const texts = {
    [target.launcher]: own(isWindows ? 'launcher.cmd' : 'launcher.sh'),
    'Read me.txt': own('read-me.txt'),
    'Licences.txt': licences(app, node, target),
  };
  for (const [name, text] of Object.entries(texts))
    writeFileSync(join(folder, name), text.replace(/\r?\n/g, isWindows ? '\r\n' : '\n'));
}

/** The launcher and Node are made executable here, since the system on which this runs may have no modes. */
function zipOf(scratch: string, folder: string, programs: readonly string[]): Buffer {
  const zip = new AdmZip();
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile())
      zip.addFile(
        relative(scratch, path).replaceAll('\\', '/'),
        readFileSync(path),
        '',
        programs.includes(path) || statSync(path).mode & 0o100 ? 0o755 : 0o644,
      );
  }
  return zip.toBuffer();
}

async function pack(flags: { target: string; node?: string; out: string }): Promise<void> {
  const target = TARGETS[flags.target];
  if (!target) return;
  const node = flags.node ? givenNode(flags.node) : await officialNode(target);
  if (!runsOn(node.program, target))
    throw new Error(`${flags.node ?? 'The download'} is not a Node for ${flags.target}.`);
  const { version }: { version: string } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const name = `gridroom-${version}-${flags.target}`;
  const scratch = mkdtempSync(join(tmpdir(), 'gridroom-package-'));
  try {
    const folder = join(scratch, name);
    await fill(folder, scratch, target, node);
    const zip = zipOf(scratch, folder, [join(folder, target.launcher), join(folder, 'app/node')]);
    const size = `${(zip.length / 1e6).toFixed(1)} MB`;
    if (zip.length > MOST_BYTES) throw new Error(`The zip has ${size}, and may have ${MOST_BYTES / 1e6}.`);
    mkdirSync(flags.out, { recursive: true });
    writeFileSync(join(flags.out, `${name}.zip`), zip);
    console.log(`${resolve(flags.out, `${name}.zip`)}: ${size}`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

await new Command('npm run package --')
  .addOption(new Option('--target <system>').choices(Object.keys(TARGETS)).makeOptionMandatory())
  .option('--node <path>', 'a Node for that system, in place of the official build')
  .option('--out <folder>', 'where the zip goes', join(ROOT, 'release'))
  .action(pack)
  .parseAsync()
  .catch((error: unknown) => {
    console.error(messageOf(error));
    process.exitCode = 1;
  });
