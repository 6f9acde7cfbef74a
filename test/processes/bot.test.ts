import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { activityOf, begin, FINISH } from '../support/api.ts';
import { CLI, sharedServer, start } from '../support/processes.ts';
import { program } from '../support/programs.ts';
import { later, ROOT, tempFolder, until } from '../support/scope.ts';

async function seated(command: string[], flags: string[] = []) {
  const room = await (await sharedServer()).room({ game: 'jewels' });
  await room.send({ type: 'configure', typedNames: true });
  const host = await room.join('host');
  const bot = start(process.execPath, [
    CLI,
    'bot',
    room.link('play'),
    '--name',
    'Ada',
    ...flags,
    '--',
    ...command,
  ]);
  // Killed outright, it could not end the program that it has started.
  later(() => bot.stop('SIGTERM'));
  await bot.printed(/Seated as Ada\./);
  return { room, host, bot };
}

const node = (source: string) => [process.execPath, '-e', source];

test.skipIf(!program('python'))(
  'the Python starter is online under its name, and wins one Race after another',
  async () => {
    const { room, host, bot } = await seated([program('python'), join(ROOT, 'docs/bot.py')]);
    const seat = await until(() =>
      Object.keys(host.access.names).find((id) => host.access.names[id] === 'Ada'),
    );
    await until(() => host.presence.online.includes(seat));
    for (const [count, level] of [1, 3].entries()) {
      await room.send(begin('race', { seed: 8, level }));
      await until(() => bot.stdout.split('Commands: ').length > count + 1, 60_000);
      expect(activityOf(host).puzzle.level).toBe(level);
      await room.send(FINISH);
      expect((await room.get('results')).body.results[0]).toMatchObject({
        seat,
        name: 'Ada',
        score: expect.any(Number),
      });
    }
    expect(bot.stderr).toBe('');
  },
);

test.skipIf(!program('python'))(
  'the same starter plays an Arena, where it is marked as a program',
  async () => {
    const { room, host, bot } = await seated([program('python'), join(ROOT, 'docs/bot.py')]);
    await until(() => host.presence.players === 1);
    await room.send(begin('arena', { seed: 1 }));
    const robot = () => host.state.robots?.find(({ seat }) => seat !== null);
    await until(() => robot()?.bag.count >= 2, 60_000);
    expect(robot().isProgram).toBe(true);
    await room.send(FINISH);
    const [, value] = await bot.printed(/Bag total value: (\d+)/);
    expect((await room.get('results')).body.results[0]).toMatchObject({ name: 'Ada', score: Number(value) });
    expect(bot.stderr).toBe('');
  },
);

test('in an Arena a program is told which robot is its own, and a long line is paced', async () => {
  const source = `process.stdin.once('data', (line) => {
    console.error(String(line).trim());
    console.log((JSON.parse(line).robot.row > 0 ? 'ws' : 'sw').repeat(4));
  })`;
  const { room, host, bot } = await seated(node(source));
  await until(() => host.presence.players === 1);
  await room.send(begin('arena', { seed: 1 }));
  const own = await until(() => host.state.robots?.find(({ seat, commands }) => seat && commands === 8));
  const told = JSON.parse(bot.stderr.split('\n')[0]);
  expect(told).toMatchObject({
    game: 'arena',
    robot: { seat: own.seat, row: own.row, col: own.col },
    energy: 20,
  });
});

test.for([
  [
    'crashes',
    'process.stdin.on("data", () => { console.error("my own words"); process.exit(3) })',
    /my own words\n.*exited with status 3/s,
  ],
  ['hangs', 'console.log("w"); setInterval(() => {}, 1000)', /printed no line in 2 seconds/],
  [
    'prints nonsense',
    'console.log("Hello\\u001b[2J"); process.stdin.resume()',
    /printed "Hello.*where a line of the keys w a s d g/,
  ],
  ['only walks into the edge', 'process.stdin.on("data", () => console.log("w"))', /20 lines in a row/],
])(
  'a program that %s gets a clear message, and the seat waits for the next Race',
  async ([, source, message]: any) => {
    const { room, bot } = await seated(node(source), ['--timeout', '2']);
    await room.send(begin('race', { seed: 8 }));
    await until(() => message.test(bot.stderr));
    expect(bot.stderr).not.toContain('\u001b');
    await room.send(FINISH);
    expect((await room.get('results')).body.results[0]).toMatchObject({ tookPart: true, mark: 0 });
    await room.send(begin('race', { seed: 8 }));
    await bot.printed(/has begun[^]*has begun/);
  },
);

function script(content: string, mode = 0o755) {
  const file = join(tempFolder(), 'bot.sh');
  writeFileSync(file, content, { mode });
  return file;
}

test.for([
  ['is mistyped', () => ['no-such-program'], /Cannot start "no-such-program": there is no such program/],
  ['has CRLF', () => [script('#!/usr/bin/env sh\r\ncat\r\n')], /its lines end in CRLF/],
  ['is not executable', () => [script('#!/bin/sh\ncat\n', 0o644)], /not executable\. Run chmod/],
  ['lacks its interpreter', () => [script('#!/bin/none\n')], /names "\/bin\/none", which is not there/],
  ['names a file that is not there', () => ['sh', 'none.sh'], /none\.sh.*exited with status \d+ before/s],
] as const)('a command that %s fails at launch, and takes no seat', async ([, command, cause]) => {
  const room = await (await sharedServer()).room({ game: 'jewels' });
  const { ended } = start(process.execPath, [CLI, 'bot', room.link('play'), ...command()]);
  expect(await ended).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(cause) });
  expect((await room.join('screen')).room.seats).toEqual([]);
});

test.for(['its timeout', 'the bot'])('a hung program behind a start script ends with %s', async (cause) => {
  const hung = 'read state; sleep 100 & echo "child $!" >&2; echo w; wait';
  const { room, bot } = await seated(
    [script(`#!/bin/sh\n${hung}\n`)],
    ['--timeout', cause === 'the bot' ? '60' : '1'],
  );
  await room.send(begin('race', { seed: 8 }));
  const [, pid] = await until(() => /child (\d+)/.exec(bot.stderr));
  // Where nothing collects an orphan's status, it stays as a zombie.
  const isRunning = () =>
    /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout);
  if (cause === 'the bot') {
    expect(isRunning()).toBe(true);
    await bot.stop('SIGINT');
  }
  await until(() => !isRunning());
});

test('a slow start is waited for, the program keeps its own flags without --, and a refused name says what to turn on', async () => {
  const room = await (await sharedServer()).room({ game: 'jewels', mode: 'class' });
  const slow = script('#!/bin/sh\nread state; sleep 2; echo "flags $*" >&2; echo s; cat >/dev/null\n');
  const bot = start(process.execPath, [
    CLI,
    'bot',
    '--timeout',
    '1',
    room.link('play'),
    '--name',
    'Ada',
    slow,
    '-u',
    '--name',
    'x',
  ]);
  later(() => bot.stop('SIGTERM'));
  await bot.printed(/Seated as/);
  await room.send(begin('race', { seed: 8 }));
  await until(() => bot.stderr.includes('printed no line'));
  expect(bot.stderr).toMatch(
    /"Let players type their own names".*flags -u --name x\n.*no line in 1 second\. Is it stuck/s,
  );
});
