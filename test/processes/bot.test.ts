import { join } from 'node:path';
import { expect, test } from 'vitest';
import { activityOf, begin, FINISH } from '../support/api.ts';
import { CLI, sharedServer, start } from '../support/processes.ts';
import { program } from '../support/programs.ts';
import { later, ROOT, until } from '../support/scope.ts';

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

test.for([
  ['crashes', 'console.error("my own words"); process.exit(3)', /my own words\n.*exited with status 3/s],
  ['hangs', 'setInterval(() => {}, 1000)', /printed no line in 2 seconds/],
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
    await room.send(begin('race', { seed: 8 }));
    await bot.printed(/has begun[^]*has begun/);
  },
);

test('a program that does not exist is named', async () => {
  const { room, bot } = await seated(['no-such-program']);
  await room.send(begin('race', { seed: 8 }));
  expect(await bot.ended).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Cannot start "no-such-program"'),
  });
});
