import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { IS_LONG } from '../support/extent.ts';
import { start } from '../support/processes.ts';
import { onPath, program } from '../support/programs.ts';
import { later, tempFolder, until } from '../support/scope.ts';
import { packageFor, teachFrom, unpacked } from '../support/zip.ts';

/** Wine 8 lacks the library from which SQLite's binding takes random bytes. */
const BCRYPT_PRIMITIVES = `#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }`;

async function succeeds(command: string, args: string[], options = {}) {
  const { status, stderr } = await start(command, args, { input: '', ...options }).ended;
  expect(status, stderr).toBe(0);
}

/** A fresh Windows 10, in which only a C++ runtime that a program brings along counts. */
async function windows() {
  const prefix = tempFolder();
  const env = {
    ...process.env,
    WINEPREFIX: prefix,
    WINEDEBUG: '-all',
    LC_ALL: 'C.UTF-8',
    DISPLAY: undefined,
  };
  const wine = (...args: string[]) =>
    spawnSync(program('wine'), args, { env, stdio: 'ignore', timeout: 300_000 });
  later(() => wine('wineboot', '--kill', '--shutdown'));
  expect(wine('winecfg', '-v', 'win10').status).toBe(0);
  const [drive, system] = [join(prefix, 'drive_c'), join(prefix, 'drive_c/windows/system32')];
  const library = ['-shared', '-x', 'c', '-', '-o', join(system, 'bcryptprimitives.dll'), '-ladvapi32'];
  await succeeds(program('mingw'), library, { input: BCRYPT_PRIMITIVES });
  rmSync(join(system, 'vcruntime140.dll'));
  let count = 0;

  /** Node cannot write to a pipe of Linux, so its output goes to a file. */
  function run(folder: string, command: string) {
    const name = `run-${++count}`;
    writeFileSync(join(folder, `${name}.cmd`), `@${command} > ${name}.log 2>&1 < nul\r\n`);
    const options = {
      env: { ...env, WINEDLLOVERRIDES: 'vcruntime140=n' },
      cwd: folder,
      stdio: 'ignore',
    } as const;
    spawn(program('wine'), ['cmd', '/c', `${name}.cmd`], options);
    const output = () =>
      existsSync(join(folder, `${name}.log`)) ? readFileSync(join(folder, `${name}.log`), 'utf8') : '';
    const printed = (pattern: RegExp) =>
      until(() => pattern.exec(output()), 90_000).catch(() =>
        expect.fail(`${command} printed no ${pattern}:\n${output()}`),
      );
    return { printed };
  }
  return { drive, wine, run };
}

test.skipIf(!IS_LONG || !program('wine') || !program('mingw') || !onPath(['micromamba']))(
  'under Wine, the zip for Windows teaches a lesson, runs a bot that is a .cmd, and loses nothing when it is killed',
  { timeout: 1_200_000 },
  async () => {
    const conda = join(tempFolder(), 'node');
    await succeeds('micromamba', [
      'create',
      '-y',
      '-p',
      conda,
      '--platform',
      'win-64',
      '-c',
      'conda-forge',
      '--no-deps',
      'nodejs=22',
    ]);
    const { zip, stderr } = await packageFor('win-x64', ['--node', join(conda, 'node.exe')]);
    expect(stderr).toBe('');
    const { drive, wine, run } = await windows();
    const quoted = (args: string[]) => args.map((each) => `"${each}"`).join(' ');
    await teachFrom(await unpacked(zip, drive), await unpacked(zip, join(drive, 'users')), {
      data: join(drive, 'users', userInfo().username, 'AppData/Local/gridroom/Data'),
      bot: 'bot.cmd',
      launch: (folder, flags) => run(folder, `call Gridroom.cmd ${flags.join(' ')}`),
      gridroom: (folder, args) => run(folder, `app\\node app\\dist\\server\\cli\\main.js ${quoted(args)}`),
      kill: (pid) => wine('taskkill', '/f', '/pid', `${pid}`),
    });
  },
);
