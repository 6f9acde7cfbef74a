import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { call, STEP } from '../support/api.ts';
import { button, cell, hasChromium, holds, launch, PHONE, says } from '../support/browser.ts';
import { extent } from '../support/extent.ts';
import { fromMenu, startActivity } from '../support/host.ts';
import { copyWithPlugIns, REGISTRY_LINES } from '../support/plug-ins.ts';
import { serverProcess, start } from '../support/processes.ts';
import { later, outcome, ROOT, tempFolder, until } from '../support/scope.ts';

/** The first holds the plug-ins and all the registries. */
const PROJECTS = extent({ usual: ['.'], long: ['.', 'server'] });

const tsc = (cwd: string, ...flags: string[]) =>
  start(process.execPath, [join(ROOT, 'node_modules/@typescript/native/bin/tsc'), ...flags], { cwd }).ended;

describe('with a third game and a sixth activity', () => {
  const copy = mkdtempSync(join(tmpdir(), 'gridroom-'));
  const cli = join(copy, 'dist/server/cli/main.js');
  const serve = (flags = []) => serverProcess(flags, { cli });
  afterAll(() => rmSync(copy, { recursive: true, force: true }));
  beforeAll(async () => {
    copyWithPlugIns(copy);
    const { status, stderr } = await start(process.execPath, ['.config/build.js'], { cwd: copy }).ended;
    expect(status, stderr).toBe(0);
  }, 300_000);

  async function connectTo(link: string) {
    const { connect } = await import(pathToFileURL(join(copy, 'dist/client/sdk/index.js')).href);
    const connection = await connect(link);
    later(() => connection.close());
    return connection;
  }

  test.each(PROJECTS)('the project at %s passes the type checker', async (project) => {
    expect(await tsc(copy, '-p', project)).toMatchObject({ status: 0, stdout: '' });
  });

  test('the game is read from a scenario, played over sockets, rewound and charted', async () => {
    const room = await (await serve()).room({ game: 'lamps', scenario: 'hall\nkitchen', mode: 'friends' });
    const [player, spectator] = [await connectTo(room.links.play), await connectTo(room.links.watch)];
    for (const command of [{ type: 'light' }, { type: 'light' }, { type: 'switch-off', col: 0 }])
      await player.send(command);
    await until(() => spectator.seq === player.seq);
    expect(spectator.state).toMatchObject({ turn: 2, lit: [false, true] });
    expect(await outcome(player.send(STEP))).toBe('wrong-game');
    expect((await room.get('history.csv')).text).toBe('turn,lit\n0,0\n1,1\n2,2\n');
    await player.send({ type: 'reset' });
    expect(player.state.lit).toEqual([false, false]);
  });

  test('the activity runs the shared board by its own clock, and scores the players', async () => {
    const room = await (await serve()).room({ game: 'lamps' });
    const [idle, keen] = [await connectTo(room.links.play), await connectTo(room.links.play)];
    await room.send({ type: 'start-activity', activity: 'blackout' });
    await until(() => keen.state.lit[0]);
    await keen.send({ type: 'switch-off', col: 0 });
    await room.send({ type: 'finish-activity' });
    expect((await room.get('results')).body.results).toMatchObject([
      { seat: keen.seat, rank: 1, score: 1 },
      { seat: idle.seat, rank: 2, score: null },
    ]);
  });

  test('the activity waits while frozen, and then ends itself', async () => {
    const room = await (await serve()).room({ game: 'lamps' });
    await room.send({ type: 'freeze', frozen: true });
    await room.send({ type: 'start-activity', activity: 'blackout', turns: 2 });
    const spectator = room.socket('watch');
    await spectator.first('beat');
    expect((await room.state()).state.turn).toBe(0);
    await room.send({ type: 'freeze', frozen: false });
    await until(() => JSON.stringify(spectator.all('delta')).includes('activity-finished'));
    expect(
      spectator
        .all('delta')
        .flat(2)
        .filter(({ type }) => type === 'lit'),
    ).toHaveLength(2);
  });

  test("the game's own limit is a flag, and the game runs on the command line", async () => {
    const { url } = await serve(['--limit-lamp-count', '1']);
    expect((await call(url, 'api/rooms', { body: { game: 'lamps', scenario: 'a\nb' } })).code).toBe(
      'bad-scenario',
    );
    const { stdout } = await start(process.execPath, [cli, 'run', 'lamps', '--epochs', '2']).ended;
    expect(stdout).toBe('**.\nTurn 2\n');
  });

  test.skipIf(!hasChromium)('both are offered and played in the pages', async () => {
    const browser = await launch();
    const host = await browser.visit((await serve()).url);
    await button(host, 'Play Lamps').click();
    await fromMenu(host, 'Share links');
    const phone = await browser.visit(
      await host.getByRole('textbox', { name: 'Play link' }).inputValue(),
      PHONE,
    );
    await host.keyboard.press('Escape');
    await button(host, 'Light one').click();
    await holds(phone, { row: 0, col: 0 }, 'lamp');
    await startActivity(host, 'Blackout');
    await says(phone, 'Be the first to switch off each lamp.');
    const results = (await host.getByRole('link', { name: 'Projector' }).getAttribute('href')).replace(
      /screen\?room=(\w+)#.*/,
      'api/rooms/$1/results',
    );
    const key = await host.evaluate(() => history.state);
    await cell(phone, { row: 0, col: 0 }).tap();
    await until(async () => (await call(results, '', { key })).body.results[0].score === 1);
    await button(host, 'Stop').click();
    await host.getByRole('row', { name: '1 Koala 1' }).waitFor();
    await phone.locator('.podium').getByText('Koala').waitFor();
  });
});

test('the compiler names a missing line, a missing part, and a part or a board of the wrong game', async () => {
  const copy = tempFolder();
  const {
    'shared/activities/registry.ts': _,
    'client/activities/registry.ts': __,
    ...others
  } = REGISTRY_LINES;
  copyWithPlugIns(copy, others);
  const change = (file: string, from: RegExp, to: string) =>
    writeFileSync(join(copy, file), readFileSync(join(copy, file), 'utf8').replace(from, to));
  change('shared/games/lamps/game.ts', /light: commandSchema.*/, '');
  change(
    'client/games/lamps/view.ts',
    /editor: .*/,
    "editor: new Lazy(async () => (await import('../ocean/editor.ts')).oceanEditor),",
  );
  writeFileSync(
    join(copy, 'shared/games/mixed-up.ts'),
    `import type { Board } from './models.ts';
import { GAMES } from './registry.ts';
export const step = (jewels: Board<'jewels'>): unknown => GAMES.ocean.decide(jewels, { type: 'step' }, {});`,
  );
  const { stdout } = await tsc(copy);
  expect(stdout).toMatch(
    /^shared\/games\/mixed-up.ts.*'Jewels' is missing the following properties from type 'Ocean'/m,
  );
  expect(stdout).toMatch(/^shared\/activities\/registry.ts.*'blackout' is missing/m);
  expect(stdout).toMatch(/^client\/activities\/registry.ts.*'blackout' is missing/m);
  expect(stdout).toMatch(/^shared\/games\/lamps\/game.ts.*'light' is missing/m);
  expect(stdout).toMatch(/^client\/games\/lamps\/view.ts.*GameEditor<Ocean>/m);
});
