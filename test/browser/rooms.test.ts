import { createServer } from 'node:http';
import { describe, expect, test } from 'vitest';
import { makeRoom, STEP } from '../support/api.ts';
import {
  atSchool,
  button,
  cell,
  counter,
  counts,
  hasChromium,
  holds,
  launch,
  picture,
  says,
} from '../support/browser.ts';
import { gameChoices, moreControls } from '../support/host.ts';
import { hasNginx, nginxFrom } from '../support/nginx.ts';
import { freePort, serverProcess, sharedServer } from '../support/processes.ts';
import { scan } from '../support/qr.ts';
import { later, times, until } from '../support/scope.ts';

/** Makes a room from the home page, and opens its two links as two players and a spectator. */
async function gather(url: string, game: string) {
  const browser = await launch();
  const host = await browser.visit(url);
  await gameChoices(host, game);
  await button(host, 'Start with friends').click();
  await button(host, 'Share links').click();
  const link = (name: string) => host.getByRole('textbox', { name }).inputValue();
  const [play, watch] = [await link('Play link'), await link('Spectator link')];
  await host.keyboard.press('Escape');
  const pages = [host, await browser.visit(play), await browser.visit(play), await browser.visit(watch)];
  await button(host, 'Start').click();
  await says(host, 'Online: 3 · Watching: 1');
  return { browser, pages, play, everywhere: (check) => Promise.all(pages.map(check)) };
}

describe.skipIf(!hasChromium)('in a browser, on plain HTTP away from localhost', () => {
  test("a list that has the focus leaves the clicker's keys to the page", async () => {
    const room = await makeRoom((await sharedServer()).url);
    const host = await (await launch()).visit(room.links.host);
    await moreControls(host);
    await host.getByLabel('Speed').press('PageDown');
    await counts(host, 'Epoch', 1);
    expect((await room.join('host')).room.settings.epochsPerSecond).toBe(2);
  });

  test('obstacles are placed and lifted together, and a spectator cannot', async () => {
    const { pages, everywhere } = await gather(atSchool((await sharedServer()).url), 'Ocean');
    const [host, ann, bob, spectator] = pages;
    expect(await host.evaluate(() => [isSecureContext, location.hash])).toEqual([false, '']);

    const [first, second, third] = [
      { row: 19, col: 0 },
      { row: 19, col: 19 },
      { row: 0, col: 19 },
    ];
    await Promise.all([cell(ann, first).click(), cell(bob, second).click(), cell(spectator, third).click()]);
    await everywhere((page) => holds(page, first, 'obstacle placed by Vega'));
    await everywhere((page) => holds(page, second, 'obstacle placed by Mango'));
    await cell(ann, second).click();
    await everywhere((page) => holds(page, second, 'empty'));
    await holds(host, third, 'empty');
    await says(spectator, 'Watching');
    expect(await spectator.locator('main button').count()).toBe(0);
  });

  test('everyone has one picture after auto-play, and has it again after kill -9', async () => {
    const server = await serverProcess();
    const { pages, everywhere } = await gather(atSchool(server.url), 'Ocean');
    const [host, ann, bob, spectator] = pages;
    await cell(ann, { row: 19, col: 0 }).click();
    await holds(host, { row: 19, col: 0 }, 'obstacle');
    await button(host, 'Next epoch').click();
    await everywhere((page) => counts(page, 'Sea lions', 39));
    await button(bob, 'Play').click();
    await until(async () => Number(await counter(spectator, 'Epoch').textContent()) >= 3);
    await button(host, 'Pause').click();
    await everywhere((page) => page === spectator || button(page, 'Play').waitFor());
    const before = await picture(host);
    await everywhere((page) => until(async () => (await picture(page)).join() === before.join()));

    await server.kill();
    await everywhere((page) => says(page, 'this picture is stale'));
    await server.start();
    await Promise.all([host.reload(), ann.reload()]);
    await everywhere((page) => page.locator('gr-board.live').waitFor());
    expect(await everywhere(picture)).toEqual(pages.map(() => before));
    await button(ann, 'Reset').click();
    await everywhere((page) => counts(page, 'Epoch', 0));
  });

  test('the robot is driven together on w a s d g, and a spectator cannot', async () => {
    const { pages, everywhere } = await gather(atSchool((await sharedServer()).url), 'Jewel Collector');
    const [host, ann, bob, spectator] = pages;
    await spectator.keyboard.press('s');
    await ann.keyboard.press('w');
    await says(ann, 'The map ends there.');
    await ann.keyboard.press('d');
    await everywhere((page) => holds(page, { row: 0, col: 1 }, 'robot'));
    await bob.keyboard.press('s');
    await everywhere((page) => counts(page, 'Energy', 3));
    await host.keyboard.press('g');
    await everywhere((page) => counts(page, 'Bag value', 10));
    await everywhere((page) => holds(page, { row: 2, col: 1 }, 'empty'));
    await moreControls(host);
    await button(host, 'Hint').click();
    await says(spectator, 'Hint:');
  });

  test('keys go by position, a held direction moves once, a held g repeats, and typing moves nothing', async () => {
    const room = await (await sharedServer()).room({ game: 'jewels', mode: 'friends' });
    const page = await (await launch()).visit(atSchool(room.links.play));
    await page.locator('.me').click();
    await page.getByRole('textbox', { name: 'Name' }).fill('');
    await page.keyboard.type('sad dd');
    await page.keyboard.press('Enter');
    await says(page, 'sad dd');

    const press = (code, key, repeat = false) =>
      page.evaluate((init) => dispatchEvent(new KeyboardEvent('keydown', init)), { code, key, repeat });
    await press('KeyD', 'D');
    for (const _ of times(5, Number)) await press('KeyD', 'D', true);
    await page.keyboard.press('ArrowRight');
    // On AZERTY, the key in the place of A types q.
    for (const [code, key] of [
      ['KeyA', 'q'],
      ['KeyD', 'd'],
    ])
      await press(code, key);
    await counts(page, 'Energy', 1);
    await button(page, 'Retry the level').click();
    for (const key of 'ddds') await page.keyboard.press(key);
    await until(
      async () => (await press('KeyG', 'g', true)) !== undefined && (await room.state()).state.energy >= 10,
    );
    expect((await room.state()).state.robot).toEqual({ row: 1, col: 3 });
  });

  test('the board is one tab stop, and is played by keyboard alone', async () => {
    const room = await (await sharedServer()).room({ game: 'ocean', preset: 'tiny' });
    const page = await (await launch()).visit(atSchool(room.links.play));
    await holds(page, { row: 1, col: 1 }, 'orca');
    const focused = () => page.evaluate(() => document.activeElement.getAttribute('aria-label'));
    for (const key of ['Tab', 'Tab', 'Tab', 'Tab', 'Tab', 'ArrowRight', 'End', 'Enter'])
      await page.keyboard.press(key);
    await until(async () => (await focused()) === 'Row 0, column 5: obstacle placed by Koala');
    for (const key of ['Home', 'ArrowDown', 'ArrowRight', 'Space']) await page.keyboard.press(key);
    await says(page, '(1 + 1) mod 6 = 2');
    await page.keyboard.press('Tab');
    expect(await focused()).toBe('Close');

    await until(
      async () =>
        (await room.send(STEP)) &&
        /Epoch: \d/.test(await page.locator('gr-counters [aria-live]').textContent()),
    );
  });

  test('the spectator link works in a frame on another origin, and a page that can write does not', async () => {
    const room = await (await sharedServer()).room();
    const port = await freePort();
    const frames = ['watch', 'play', 'host', 'screen'].map(
      (role) => `<iframe id="${role}" src="${atSchool(room.links[role])}" width="720" height="560"></iframe>`,
    );
    const blog = createServer((_request, response) =>
      response.setHeader('content-type', 'text/html').end(frames.join('')),
    );
    blog.listen(port, '127.0.0.1');
    later(() => blog.close());
    const browser = await launch();
    const page = await browser.visit(`http://blog.test:${port}/`);
    await room.send(STEP);
    await counts(page.frameLocator('#watch'), 'Epoch', 1);
    await until(() => browser.faults.length === 3);
    expect(browser.faults.splice(0)).toEqual(times(3, () => expect.stringContaining('frame-ancestors')));
  });

  test('a name or a title stays text', async () => {
    const markup = '<img src=x onerror=alert(1)>';
    const room = await (await sharedServer()).room({ game: 'ocean', title: markup });
    await room.send({ type: 'rename', seat: (await room.join('play')).seat, name: markup });
    const page = await (await launch()).visit(room.links.host);
    await page.locator('.roster').getByText(markup).waitFor();
    expect([await page.locator('h1').textContent(), await page.locator('img[src=x]').count()]).toEqual([
      markup,
      0,
    ]);
  });

  test.skipIf(!hasNginx)(
    'under a prefix behind nginx, assets, socket, links and QR code all work',
    async () => {
      const server = await serverProcess(['--trust-proxy', 'loopback']);
      const front = `${await nginxFrom('server.md', { 3000: server.port })}school/sim/`;
      const { browser, pages, play, everywhere } = await gather(atSchool(front), 'Ocean');
      await button(pages[0], 'Next epoch').click();
      await everywhere((page) => counts(page, 'Epoch', 1));
      expect(play).toContain(`${atSchool(front)}play?room=`);

      const scanned = await scan(pages[0].locator('.qr'));
      expect(scanned).toContain(`${atSchool(front)}join#`);
      await says(await browser.visit(scanned), 'Tango');
      const made = await makeRoom(front);
      expect(made.links.watch).toBe(made.link('watch'));
    },
  );
});
