import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, makeRoom } from '../support/api.ts';
import { IS_LONG } from '../support/extent.ts';
import { start } from '../support/processes.ts';
import { onPath } from '../support/programs.ts';
import { ROOT, tempFolder } from '../support/scope.ts';

const LONG = 600_000;
const NPM = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ['npm'];

async function run([command, ...args]: string[], cwd: string) {
  // Under `npm test`, npm's own variables would point the inner npm at this checkout.
  const env = Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => /^npm_(?!config_(registry|cafile))/.test(name))
      .map((name) => [name, undefined]),
  );
  // These would only ask the registry for advice, also in the install that npm starts for a git URL.
  Object.assign(env, { npm_config_audit: 'false', npm_config_update_notifier: 'false' });
  const { status, stdout, stderr } = await start(command, args, { cwd, env, input: '' }).ended;
  expect(status, `${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** The source as a fresh clone has it: nothing installed, nothing built. */
function freshCopy() {
  const copy = tempFolder();
  const filter = (path: string) =>
    !/^[\\/](\.git|dist|test|docs|release)$|node_modules|generated/.test(path.slice(ROOT.length));
  cpSync(ROOT, copy, { recursive: true, filter });
  return copy;
}

async function expectToWork(installed: string, project?: string) {
  const home = tempFolder();
  const env = { HOME: home, XDG_DATA_HOME: home, LOCALAPPDATA: home };
  const server = start(
    process.execPath,
    [join(installed, 'dist/server/cli/main.js'), 'serve', '--host', '127.0.0.1', '--port', '0'],
    { env, cwd: home },
  );
  const [, url, data] = await server.printed(/running at (\S+)[^]*Data: (.*)\n/);
  expect([data.startsWith(home), existsSync(join(data, 'gridroom.db'))]).toEqual([true, true]);

  expect((await call(url, 'play')).text).toMatch(/<script[^>]* src="\.\/assets\//);
  for (const asset of readdirSync(join(installed, 'dist/pages/assets')).filter((name) =>
    /\.(js|css)$/.test(name),
  )) {
    expect((await call(url, `assets/${asset}`)).status).toBe(200);
  }
  // A scenario is read in a worker, which has to load from the package.
  const { links } = await makeRoom(url, { game: 'ocean', scenario: 'row,col,kind,dRow,dCol\n0,0,orca,1,1' });
  if (!project) return;
  writeFileSync(
    join(project, 'bot.mts'),
    `import { connect, type Room } from 'gridroom/client';
    const room: Room = await connect(${JSON.stringify(links.host)});
    await room.send({ type: 'step' });
    // @ts-expect-error The types know the commands.
    await room.send({ type: 'dance' }).catch(() => {});
    if (room.state.game === 'ocean') console.log('epoch', room.state.epoch);
    room.close();`,
  );
  await run(
    [
      process.execPath,
      join(ROOT, 'node_modules/@typescript/native/bin/tsc'),
      '--strict',
      '--module',
      'nodenext',
      'bot.mts',
    ],
    project,
  );
  expect(await run([process.execPath, 'bot.mjs'], project)).toBe('epoch 1\n');
  expect(await run([...NPM, 'exec', '--no', '--', 'gridroom', '--version'], project)).toMatch(
    /^\d+\.\d+\.\d+/,
  );
}

async function installInProject(source: string) {
  // In a dot folder, as under npx.
  const project = join(tempFolder(), '.hidden');
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{"private": true}');
  await run([...NPM, 'install', '--prefer-offline', source], project);
  await expectToWork(join(project, 'node_modules/gridroom'), project);
}

async function gitUrl() {
  const repository = freshCopy();
  const identity = [
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.invalid',
    '-c',
    'commit.gpgsign=false',
  ];
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    [...identity, 'commit', '-qm', 'Copy'],
  ])
    await run(['git', ...args], repository);
  return `git+file://${repository}`;
}

test(
  'installed from a tarball, it serves its pages, and its client imports with types',
  async () => {
    const copy = freshCopy();
    // With a current build in place, packing does not build again. The long run builds from nothing.
    for (const built of IS_LONG ? [] : ['dist', 'client/locales/generated'])
      cpSync(join(ROOT, built), join(copy, built), { recursive: true });
    await run([...NPM, 'pack', '--prefer-offline'], copy);
    await installInProject(
      join(
        copy,
        readdirSync(copy).find((name) => name.endsWith('.tgz')),
      ),
    );
  },
  LONG,
);

test.skipIf(!IS_LONG || !onPath(['git']))(
  'installed from a git URL, it does the same',
  async () => {
    await installInProject(await gitUrl());
  },
  LONG,
);

test.skipIf(!IS_LONG || !onPath(['git']))(
  'installed globally from a git URL, it serves its pages',
  async () => {
    const prefix = tempFolder();
    await run(
      [
        ...NPM,
        'install',
        '--global',
        '--install-links',
        '--prefer-offline',
        '--prefix',
        prefix,
        await gitUrl(),
      ],
      prefix,
    );
    await expectToWork(join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/gridroom'));
  },
  LONG,
);
