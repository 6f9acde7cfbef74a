import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { create } from 'tar';
import { describe, expect, test } from 'vitest';
import { freePort, start } from '../support/processes.ts';
import { onPath, program } from '../support/programs.ts';
import { later, oncePerFile, tempFolder, until } from '../support/scope.ts';
import { packageFor, teachFrom, unpacked } from '../support/zip.ts';

/** The release workflow names the zip of the system that it runs on. */
const GIVEN = process.env.GRIDROOM_TEST_ZIP;
const { launcher, data } = {
  win32: { launcher: 'Gridroom.cmd', data: 'gridroom/Data' },
  darwin: { launcher: 'Gridroom.command', data: 'Library/Application Support/gridroom' },
}[process.platform] ?? { launcher: 'Gridroom', data: '.local/share/gridroom' };
const IS_WINDOWS = process.platform === 'win32';
const canMake = !GIVEN && process.platform === 'linux' && process.arch === 'x64';

/** Stands in for Node's downloads, with this machine's Node. */
async function mirror(change = (sum: string) => sum) {
  const folder = tempFolder();
  const name = 'node-v22.22.2-linux-x64';
  mkdirSync(join(folder, name, 'bin'), { recursive: true });
  symlinkSync(process.execPath, join(folder, name, 'bin/node'));
  writeFileSync(join(folder, name, 'LICENSE'), 'The licence in the download');
  const archive = await create({ cwd: folder, follow: true, gzip: { level: 0 } }, [name]).concat();
  const sums = `${change(createHash('sha256').update(archive).digest('hex'))}  ${name}.tar.gz\n`;
  const files = { '/v22.22.2/SHASUMS256.txt': sums, [`/v22.22.2/${name}.tar.gz`]: archive };
  const server = createServer((request, response) => response.end(files[request.url]));
  const port = await freePort();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  later(() => server.close());
  return { NODEJS_ORG_MIRROR: `http://127.0.0.1:${port}` };
}

const theZip = oncePerFile(async () => {
  if (GIVEN) return resolve(GIVEN);
  const { zip, stderr } = await packageFor('linux-x64', [], await mirror());
  expect(stderr).toBe('');
  return zip;
});

/** A new user, who has the system's own tools and no Node. Their browser only notes what it is to open. */
function newUser() {
  const [home, tools] = [tempFolder(), tempFolder()];
  const browser = join(tools, 'browser');
  const env = {
    HOME: home,
    XDG_DATA_HOME: undefined,
    LOCALAPPDATA: home,
    BROWSER: browser,
    DISPLAY: undefined,
  };
  if (IS_WINDOWS) return { home, env: { ...env, PATH: `${process.env.SystemRoot}\\System32` } };
  for (const tool of 'sh dirname readlink uname xattr open sed grep cut tr which basename'.split(' '))
    if (onPath([tool])) symlinkSync(onPath([tool]), join(tools, tool));
  writeFileSync(browser, '#!/bin/sh\necho "$1" >> "$HOME/opened"\n', { mode: 0o755 });
  return { home, env: { ...env, PATH: tools, WAYLAND_DISPLAY: undefined, XDG_CURRENT_DESKTOP: undefined } };
}

describe.skipIf(!program('unzip') || !(GIVEN || canMake))('the zip', { timeout: 600_000 }, () => {
  test('runs with no Node on the path, opens the owner’s page, and loses nothing when it is killed', async () => {
    const { home, env } = newUser();
    const node = (folder: string) => join(folder, IS_WINDOWS ? 'app/node.exe' : 'app/node');
    const zip = await theZip();
    const { url, owner } = await teachFrom(await unpacked(zip), await unpacked(zip), {
      data: join(home, data),
      bot: IS_WINDOWS ? 'bot.cmd' : 'bot.sh',
      launch: (folder, flags) =>
        IS_WINDOWS
          ? start(process.env.ComSpec, ['/c', launcher, ...flags], { env, cwd: folder, input: '' })
          : start(join(folder, launcher), flags, { env, cwd: home }),
      gridroom: (folder, args) =>
        start(node(folder), ['app/dist/server/cli/main.js', ...args], { env, cwd: folder }),
      kill: (pid) => process.kill(pid, 'SIGKILL'),
    });
    if (process.platform !== 'linux') return;
    const opened = () => readFileSync(join(home, 'opened'), 'utf8').trim().split('\n');
    expect(await until(() => opened().length === 3 && opened())).toEqual(
      Array(3).fill(`${url}owner#${owner}`),
    );
  });

  test.skipIf(!canMake)('has the launcher, the licences and nothing for developers', async () => {
    const zip = await theZip();
    const folder = await unpacked(zip);
    expect([zip.split('/').at(-1), statSync(zip).size <= 70e6]).toEqual([
      `${folder.split('/').at(-1)}.zip`,
      true,
    ]);
    expect(readdirSync(folder).sort()).toEqual(['Gridroom', 'Licences.txt', 'Read me.txt', 'app']);
    expect(
      readdirSync(join(folder, 'app/node_modules')).filter((name) =>
        /^(vite|typescript|blockly)$/.test(name),
      ),
    ).toEqual([]);
    expect(readFileSync(join(folder, 'Licences.txt'), 'utf8')).toMatch(
      /The licence in the download[^]*## express [^]*## blockly [^]*## pyodide /,
    );
  });

  test.skipIf(!canMake || !onPath(['script']))('keeps its window open on an error', async () => {
    const env = { ...newUser().env, SHELL: '/bin/sh' };
    const cwd = await unpacked(await theZip());
    const window = start(onPath(['script']), ['-qec', './Gridroom --port none', '/dev/null'], { env, cwd });
    await window.printed(/Give a whole number[^]*Press Enter to close/);
    expect(window.hasEnded).toBe(false);
    window.child.stdin.write('\n');
    expect((await window.ended).status).toBe(1);
  });

  test.skipIf(!canMake)('is not made from a damaged download, or with another system’s Node', async () => {
    const damaged = await packageFor('linux-x64', [], await mirror((sum) => `${sum.slice(1)}0`));
    expect(damaged).toMatchObject({
      status: 1,
      zip: undefined,
      stderr: expect.stringMatching(/published checksum/),
    });
    const wrong = await packageFor('win-x64', ['--node', process.execPath]);
    expect(wrong).toMatchObject({
      status: 1,
      zip: undefined,
      stderr: expect.stringMatching(/not a Node for win-x64/),
    });
  });
});
