import { expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../server/limits/limits.ts';
import { readNewRoom } from '../../server/workers/jobs.ts';
import { WorkerPool } from '../../server/workers/pool.ts';
import { nextMove } from '../../shared/games/registry.ts';
import { call, makeRoom, STEP } from '../support/api.ts';
import { IS_LONG } from '../support/extent.ts';
import { HEAVY_SCENARIOS, largeOcean } from '../support/heavy.ts';
import { serverProcess, start } from '../support/processes.ts';
import { later, outcome, ROOT, tempFolder, times } from '../support/scope.ts';
import { SILENT } from '../support/server.ts';

const withSmallHeap = () => serverProcess([], { nodeFlags: ['--max-old-space-size=128'] });

test('with a heap of 128 MB, each heavy scenario is read or refused, and the server lives', async () => {
  const { url } = await withSmallHeap();
  for (const [name, [scenario, code]] of Object.entries(HEAVY_SCENARIOS))
    expect((await call(url, 'api/rooms', { body: { game: 'ocean', scenario } })).code, name).toBe(code);
});

test.each([
  ['empty objects', `[${'{},'.repeat(2_790_000)}{}]`],
  ['open brackets', '['.repeat(8_000_000)],
  ['numbers', `[${'0.1,'.repeat(2_000_000)}1]`],
  ['names', `{${times(490_000, (index) => `"${index.toString(36)}_":1`).join()}}`],
])('a body of millions of %s is refused, and the server lives', async (_what, scenario) => {
  const server = await withSmallHeap();
  const { code } = await call(server.url, 'api/rooms', { body: `{"game":"ocean","scenario":${scenario}}` });
  expect(code).toMatch(/^(too-large|bad-scenario)$/);
  expect((await server.room({ game: 'ocean', scenario: largeOcean(10) })).id).toBeTruthy();
});

test('a job that needs too much memory is refused by name, and the next one is served', async () => {
  const pool = new WorkerPool({ ...DEFAULT_LIMITS, workers: 1, jobMemoryBytes: 48 * 2 ** 20 }, SILENT);
  later(() => pool.close());
  const scenario = `row,col,kind,dRow,dCol\n${'1,1,0,1,1\n'.repeat(300_000)}`;
  const reading = pool.run('room', readNewRoom, JSON.stringify({ game: 'ocean', scenario }), 1, {
    ...DEFAULT_LIMITS,
    scenarioRows: Infinity,
  });
  await expect(reading).rejects.toMatchObject({
    code: 'too-large',
    message: expect.stringContaining('48 MB'),
  });
  expect(await pool.run('room', nextMove, largeOcean(10))).toEqual(STEP);
});

test.runIf(IS_LONG)(
  'hundreds of rewinds of the largest board fit in a small heap, and so does replaying them',
  async () => {
    const server = await withSmallHeap();
    const room = await server.room({ game: 'ocean', scenario: largeOcean(10_000) });
    await room.send(STEP);
    for (const _ of times(5, Number))
      await Promise.all(times(50, (index) => room.send({ type: 'rewind', to: index % 2 })));
    const before = await room.state();
    await server.kill();
    await server.start();
    expect(await room.state()).toEqual(before);
  },
);

test.runIf(IS_LONG)('the development server runs jobs too', async () => {
  const tsx = `${ROOT}/node_modules/tsx/dist/cli.mjs`;
  const flags = ['--host', '127.0.0.1', '--port', '0', '--data', tempFolder()];
  const dev = start(process.execPath, [tsx, 'server/cli/dev.ts', ...flags], { cwd: ROOT });
  later(() => dev.stop('SIGTERM'));
  const [, url] = await dev.printed(/running at (\S+)/);
  const room = await makeRoom(url, { game: 'jewels', scenario: 'ME JR\n-- --' });
  expect(await outcome(room.send({ type: 'hint' }))).toBe('accepted');
});
