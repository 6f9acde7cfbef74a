import { expect, test } from 'vitest';
import { call, makeRoom, STEP } from '../support/api.ts';
import { HEAVY_SCENARIOS, largeOcean } from '../support/heavy.ts';
import { serverProcess, start } from '../support/processes.ts';
import { later, outcome, ROOT, tempFolder, times } from '../support/scope.ts';

const withSmallHeap = (flags = []) => serverProcess(flags, { nodeFlags: ['--max-old-space-size=256'] });

test('with a heap of 128 MB, each heavy scenario is read or refused, and the server lives', async () => {
  const { url } = await serverProcess([], { nodeFlags: ['--max-old-space-size=128'] });
  for (const [name, [scenario, code]] of Object.entries(HEAVY_SCENARIOS))
    expect((await call(url, 'api/rooms', { body: { game: 'ocean', scenario } })).code, name).toBe(code);
});

test('a body of 8 MB of empty objects is refused, and the server lives', async () => {
  const server = await withSmallHeap();
  const body = `{"game":"ocean","scenario":[${'{},'.repeat(2_790_000)}{}]}`;
  expect((await call(server.url, 'api/rooms', { body })).code).toBe('too-large');
  expect((await server.room({ game: 'ocean', scenario: largeOcean(10) })).id).toBeTruthy();
});

test('hundreds of rewinds of the largest board fit in a small heap, and so does replaying them', async () => {
  const server = await withSmallHeap();
  const room = await server.room({ game: 'ocean', scenario: largeOcean(10_000) });
  await room.send(STEP);
  for (const _ of times(5, Number))
    await Promise.all(times(50, (index) => room.send({ type: 'rewind', to: index % 2 })));
  const before = await room.state();
  await server.kill();
  await server.start();
  expect(await room.state()).toEqual(before);
});

test('a job that needs too much memory is refused by name, and the next one is served', async () => {
  const server = await serverProcess(['--limit-job-memory-bytes', `${40 * 2 ** 20}`]);
  const body = `{"game":"ocean","scenario":[${'{},'.repeat(1_300_000)}{}]}`;
  expect((await call(server.url, 'api/rooms', { body })).body.error).toEqual({
    code: 'too-large',
    message: expect.stringContaining('40 MB'),
  });
  expect((await server.room({ game: 'ocean', scenario: largeOcean(10) })).id).toBeTruthy();
});

test('the development server runs jobs too', async () => {
  const tsx = `${ROOT}/node_modules/tsx/dist/cli.mjs`;
  const flags = ['--host', '127.0.0.1', '--port', '0', '--data', tempFolder()];
  const dev = start(process.execPath, [tsx, 'server/cli/dev.ts', ...flags], { cwd: ROOT });
  later(() => dev.stop('SIGTERM'));
  const [, url] = await dev.printed(/running at (\S+)/);
  const room = await makeRoom(url, { game: 'jewels', scenario: 'ME JR\n-- --' });
  expect(await outcome(room.send({ type: 'hint' }))).toBe('accepted');
});
