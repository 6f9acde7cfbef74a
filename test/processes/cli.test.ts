import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startGame } from '../../shared/games/registry.ts';
import { call, makeRoom, STEP } from '../support/api.ts';
import { CLI, freePort, gridroom, serverProcess, start } from '../support/processes.ts';
import { onPath } from '../support/programs.ts';
import { later, ROOT, tempFolder, until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

const input = (name: string) => join(ROOT, 'test/fixtures/inputs', name);
const json = async (args: string[], options?: object) =>
  JSON.parse((await gridroom([...args, '--json'], options)).stdout);

test('--version and --help', async () => {
  expect((await gridroom(['--version'])).stdout.trim()).toBe(
    JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).version,
  );
  expect((await gridroom(['--help'])).stdout).toMatch(
    /serve[^]*run[^]*create[^]*join[^]*backup[^]*move-to-postgres/,
  );
});

describe('variables', () => {
  const withVariables = (variables) => ({ env: { ...process.env, ...variables } });

  test('an empty one is no setting', async () => {
    const { url } = await serverProcess(
      [],
      withVariables({ GRIDROOM_OPERATOR_KEY: '', GRIDROOM_RETENTION_DAYS: '' }),
    );
    expect((await call(url, 'api/rooms', { body: { game: 'ocean' } })).status).toBe(201);
  });

  test.each([
    [{ PORT: 'abc' }, 'PORT is invalid'],
    [{ GRIDROOM_OPERATOR_KEY: 'open sesame' }, 'without spaces'],
  ])('%j stops the server from starting', async (variables, cause) => {
    const run = await gridroom(
      ['serve', '--host', '127.0.0.1', '--data', tempFolder()],
      withVariables(variables),
    );
    expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  });

  test('the SQLite file is not passed off as a backup of PostgreSQL', async () => {
    const { data } = await testRoom().then(({ server }) => server);
    const variables = withVariables({ GRIDROOM_DATABASE_URL: 'postgres://127.0.0.1/gridroom' });
    const run = await gridroom(['backup', join(tempFolder(), 'copy.db'), '--data', data], variables);
    expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining('pg_dump') });
  });
});

describe('run', () => {
  test('a line with figures that was not understood is named on standard error', async () => {
    const file = join(tempFolder(), 'map.txt');
    writeFileSync(file, 'Red (1, 1)\nand 3 trees anywhere\n');
    const run = await gridroom(['run', 'jewels', file, '--seed', '1', '--json']);
    expect(run.stderr).toMatch(/^Warning: line 2: .*and 3 trees anywhere/);
    expect(JSON.parse(run.stdout).items).toHaveLength(1);
  });

  test('an ocean prints as a grid, or as its populations', async () => {
    const run = async (...flags) =>
      (await gridroom(['run', 'ocean', '--preset', 'tiny', '--epochs', '1', ...flags])).stdout;
    expect(await run()).toBe(
      's.....\n..O...\n......\n..O...\n..s...\n......\nEpoch 1 | Orcas 2 | Sea lions 2 | Obstacles 0\n',
    );
    expect(await run('--csv')).toBe('epoch,orcas,sea_lions,obstacles\n0,2,3,0\n1,2,2,0\n');
  });

  test('a file, standard input and a URL give the same ocean', async () => {
    const file = input('ocean-notepad-utf16.json');
    const port = await freePort();
    const feed = createServer((request, response) =>
      response.writeHead(request.url === '/feed' ? 200 : 404).end(readFileSync(file)),
    );
    feed.listen(port, '127.0.0.1');
    later(() => feed.close());
    const expected = startGame('ocean', { scenario: readFileSync(file, 'utf16le') }, 0);
    for (const source of [file, '-', `http://127.0.0.1:${port}/feed`]) {
      expect(await json(['run', 'ocean', source, '--epochs', '0'], { input: readFileSync(file) })).toEqual(
        expected,
      );
    }
    expect((await gridroom(['run', 'ocean', `http://127.0.0.1:${port}/gone`])).stderr).toContain(
      'answered 404',
    );
  });

  test('a long run reports its progress on standard error, and ends quietly when its reader goes', async () => {
    const run = start(process.execPath, [CLI, 'run', 'ocean', '--epochs', '1000000000', '--csv']);
    await until(() => /^Epoch \d+ of 1000000000 \(0%\)\n/.test(run.stderr));
    run.child.stdout.destroy();
    expect((await run.ended).status).toBe(0);
  });

  test('jewels prints the map after each key, and reports and skips a refused one', async () => {
    const { status, stdout, stderr } = await gridroom(['run', 'jewels', '--keys', 'wDs g?']);
    expect(stdout.match(/Energy \d+ .*/g).map((line) => line.match(/\d+/g).join())).toEqual([
      '5,0,0',
      '4,0,0',
      '3,0,0',
      '8,1,10',
      '8,1,10',
    ]);
    expect([status, stderr]).toEqual([0, expect.stringMatching(/^Key 1 .*out-of-bounds.*\nKey 5 .*"\?"/)]);
    expect(await json(['run', 'jewels', '--rules', 'classic'], { input: 'ds\ng\n' })).toMatchObject({
      energy: null,
      bag: { value: 10 },
    });
    expect((await gridroom(['run', 'jewels', '--preset', 'starter', '--keys', ''])).stderr).toContain(
      'no winning route',
    );
  });

  test.each([
    [['run', 'ocean', input('ocean-empty-cell.csv')], 'line 3: delta_riga'],
    [['run', 'ocean', 'nowhere.json'], 'Cannot read nowhere.json: there is no such file'],
    [['run', 'ocean', '--epochs', 'many'], 'whole number'],
    [['run', 'jewels', '--preset', 'x', '--keys', 'd'], 'no preset "x"'],
    [['run', 'chess'], 'unknown command'],
    [['join', 'ACD234'], 'not a link'],
    [['serve', '--host', '127.0.0.1', '--database-url', 'mysql://x'], 'begins with postgres://'],
  ])('%j exits 1 with its cause', async (args, cause) => {
    expect(await gridroom(args)).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining(cause) });
  });

  test("a file's terminal escapes are spelled out in the message", async () => {
    expect(
      (await gridroom(['run', 'jewels', '-', '--keys', 'd'], { input: 'Red (1,1)\n\x1b[2J (2,2)' })).stderr,
    ).toContain('"\\u001b[2J');
  });
});

test('create makes a room from a file and prints its links', async () => {
  const server = await testServer();
  const create = (file) => gridroom(['create', 'ocean', input(file), '--server', server.url.slice(0, -1)]);
  const { stdout } = await create('ocean-italian-spreadsheet.csv');
  expect(stdout).toMatch(/^host +http.*\nplay +http.*\nscreen +http.*\nwatch +http.*\ncode +\w{6}\n$/);
  expect((await gridroom(['join', /^host +(.*)/.exec(stdout)[1]], { input: 'n' })).stdout).toContain(
    'Epoch 1 | Orcas 2',
  );
  expect(await create('ocean-two-on-a-cell.json')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('(3, 3)'),
  });
});

describe('join', () => {
  test('through pipes it is plain text: it plays the keys that it is given, and otherwise watches', async () => {
    const room = await testRoom({ game: 'jewels', title: '\x1b[2J3B' });
    const watcher = start(process.execPath, [CLI, 'join', room.links.watch], { input: '' });
    await watcher.printed(/Watching/);
    expect(await gridroom(['join', room.links.play], { input: 'wdsg' })).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('the map ends'),
    });
    await watcher.printed(/Bag total value: 10/);
    await room.delete();
    expect(await watcher.ended).toMatchObject({ status: 1, stderr: expect.stringContaining('deleted') });
    expect([watcher.stdout.includes('\x1b'), watcher.stdout.startsWith('\\u001b[2J3B')]).toEqual([
      false,
      true,
    ]);
  });
});

describe.skipIf(process.platform !== 'linux' || !onPath(['script']))('on a terminal', () => {
  /** Runs `gridroom` on a real pseudo-terminal, between two readings of the terminal's settings. */
  function onTerminal(args: string, env = {}) {
    const script = join(tempFolder(), 'run.sh');
    writeFileSync(script, `stty -g; '${process.execPath}' '${CLI}' ${args}; echo "status $?"; stty -g`);
    return start('script', ['-qec', `sh '${script}'`, '/dev/null'], { env: { TERM: 'xterm', ...env } });
  }
  async function expectRestored(run) {
    const { stdout } = await run.ended;
    const lines = stdout.trim().split(/\r?\n/);
    expect(lines.slice(-2)).toEqual(['status 0', lines[0]]);
    expect(stdout.lastIndexOf('\x1b[?25h\x1b[?1049l')).toBeGreaterThan(stdout.lastIndexOf('\x1b[?1049h'));
  }

  test('jewels takes single keys, in colour', async () => {
    const run = onTerminal('run jewels');
    await run.printed(/Energy 5/);
    run.child.stdin.write('d\x1b[Bg');
    await run.printed(/Energy 8 \| Bag total items: 1/);
    run.child.stdin.write('q');
    await expectRestored(run);
    expect(run.stdout).toContain('\x1b[31mJR');
  });

  test('the server logs plain lines', async () => {
    const run = onTerminal(`serve --host 127.0.0.1 --port 0 --data '${tempFolder()}'`, { NO_COLOR: '1' });
    await makeRoom((await run.printed(/running at (\S+)/))[1]);
    await run.printed(/INFO: Room made/);
    run.child.stdin.write('\x03');
    await run.printed(/Shutting down/);
  });

  test('two obstacles side by side have the colour of one', async () => {
    const file = join(tempFolder(), 'ocean.json');
    const obstacles = [0, 1].map((col) => ({ row: 0, col }));
    writeFileSync(file, JSON.stringify({ game: 'ocean', size: 2, animals: [], obstacles }));
    expect((await onTerminal(`run ocean '${file}'`).ended).stdout).toContain('\x1b[31m#\x1b[39m\x1b[31m#');
  });

  test('join places an obstacle at its cursor, honours NO_COLOR, and gives the terminal back after Ctrl-C', async () => {
    const room = await testRoom({ game: 'ocean', preset: 'tiny' });
    const run = onTerminal(`join '${room.links.play}'`, { NO_COLOR: '1' });
    await run.printed(/You are Koala/);
    run.child.stdin.write('dd ');
    await run.printed(/\.\.#\.\.\. </);
    await room.send(STEP);
    await run.printed(/Epoch 1/);
    run.child.stdin.write('\x03');
    await expectRestored(run);
    expect(run.stdout.split('\x1b').some((rest) => /^\[\d+m/.test(rest))).toBe(false);
  });
});

test('the bot in the docs plays a live room', async () => {
  const room = await testRoom({ game: 'ocean', preset: 'tiny' });
  const bot = start(process.execPath, [join(ROOT, 'docs/bot.js'), room.links.play]);
  await bot.printed(/Epoch 0: occupied/);
  await room.send(STEP);
  await bot.printed(/Epoch 1: blocked \(1, 3\)/);
  expect((await room.state()).state.obstacles).toContainEqual(expect.objectContaining({ row: 1, col: 3 }));
});
