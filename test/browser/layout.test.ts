import { describe, expect, test } from 'vitest';
import { begin, FINISH, freeCells, move, place, STEP } from '../support/api.ts';
import { button, hasChromium, launch, PHONE } from '../support/browser.ts';
import { extent } from '../support/extent.ts';
import { sharedServer } from '../support/processes.ts';
import { times, until } from '../support/scope.ts';

/** Small phones, upright and on their sides, and the frame that the embed's snippet asks for. */
const TIGHTEST = [
  [320, 454],
  [320, 568],
  [568, 320],
];
const SIZES = extent({
  usual: TIGHTEST,
  long: [...TIGHTEST, [375, 553], [360, 560], [667, 375], [720, 560]],
});
/** The lowest upright screen has room for little more than the controls. */
const smallestBoardPx = (width: number, height: number) => (width < height && height < 500 ? 110 : 220);
const LOCALES = extent({ usual: ['it'], long: ['en', 'it', 'pt'] });

/** What is out of view, cut off or covered, of the board, the status and the controls. */
function faultsInView([width, height, smallest]) {
  const faults = [];
  if (document.documentElement.scrollWidth > width) faults.push('the page scrolls sideways');
  const parts =
    '.masthead :is(a, button, select), .in-view :is(.frame, .wall, dd, p, button, input, [role=timer]), .bench :is(button, select, .words, .program)';
  for (const element of document.querySelectorAll(parts)) {
    if (element.closest('.unseen, .wall li, .challenges li, .frozen')) continue;
    const box = element.getBoundingClientRect();
    const name = `${element.localName} "${element.getAttribute('aria-label') ?? element.textContent.trim()}"`;
    if (box.left < -0.5 || box.top < -0.5 || box.right > width + 0.5 || box.bottom > height + 0.5)
      faults.push(`${name} is out of view`);
    if (element.matches('.frame') && box.width < smallest) faults.push(`the board is ${box.width} px`);
    if (!element.matches('button')) continue;
    if (element.scrollWidth > element.clientWidth + 1) faults.push(`${name} is cut`);
    if (Math.min(box.width, box.height) < 43.5) faults.push(`${name} is small`);
    const onTop = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    if (onTop && !element.contains(onTop)) faults.push(`${name} is covered`);
  }
  return faults;
}

const settle = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

describe.skipIf(!hasChromium)('the board, the status and the controls', () => {
  test.for(LOCALES)('are in view without scrolling, in %s', async (locale) => {
    const [server, browser] = [await sharedServer(), await launch()];
    const pages = {};
    for (const role of ['play', 'host', 'watch'])
      pages[role] = await browser.visit('about:blank', { ...PHONE, deviceScaleFactor: 1, locale });
    const found = [];
    let room;
    const enter = async (body) => {
      room = await server.room(body);
      for (const [role, page] of Object.entries<any>(pages)) await page.goto(room.links[role]);
      await pages.play.locator('gr-board').waitFor();
    };
    const measure = async (moment: string, ready = 'gr-board') => {
      const { seq } = await room.state();
      for (const [role, page] of Object.entries<any>(pages)) {
        await page.waitForFunction(
          (last) => document.querySelector<any>('.page').session?.connection.seq >= last,
          seq,
        );
        await page.locator(ready).first().waitFor({ state: 'attached' });
        for (const [width, height] of SIZES) {
          await page.setViewportSize({ width, height });
          await settle(page);
          const faults = await page.evaluate(faultsInView, [width, height, smallestBoardPx(width, height)]);
          found.push(...faults.map((fault) => `${moment}, ${role}, ${width}×${height}: ${fault}`));
        }
      }
    };
    const asPlayer = (command) =>
      pages.play.evaluate((sent) => document.querySelector<any>('.page').session.act(sent), command);

    await enter({ game: 'ocean', mode: 'friends' });
    await room.send({ type: 'configure', melt: 10, budget: 1 });
    for (const _ of times(3, Number)) await room.send(STEP);
    await asPlayer(place(freeCells((await room.state()).state)[0]));
    await pages.watch.getByRole('slider').fill('1');
    await measure('an ocean with rules');
    await room.send({ type: 'start-activity', activity: 'predict' });
    await measure('Predict', '.activity');
    await room.send({ type: 'finish-activity' });
    await room.send({ type: 'start-activity', activity: 'rescue', from: 'present', epochs: 1 });
    await pages.play.locator('.activity .primary').click();
    await until(async () => (await room.get('results')).body.results[0].score !== null);
    await measure('Rescue', '.activity');

    await room.send(FINISH);
    await room.send(begin('guard', { seed: 1, epochsPerSecond: 0.1 }));
    await measure('Guard', '.meter');
    await room.send(FINISH);
    await measure('the end of Guard', '.standings header');

    await enter({ game: 'jewels', mode: 'class' });
    await pages.play.locator('gr-status [role=timer]').waitFor();
    await measure('a turn to drive');
    for (const direction of ['east', 'west', 'east', 'west', 'east']) await room.send(move(direction));
    await measure('a lost game');
    await room.send({ type: 'start-activity', activity: 'race', seed: 1 });
    await room.send({ type: 'freeze', frozen: true });
    await measure('a frozen Race', '.activity');
    await room.send(FINISH);
    await room.send({ type: 'freeze', frozen: false });
    await room.send(begin('code', { seconds: 600 }));
    await pages.play.locator('.blocklyBlock').first().waitFor();
    await measure('Code', '.bench, .challenges');
    expect(found).toEqual([]);
  });

  test('under browser zoom the board grows, and the page scrolls to the controls', async () => {
    const room = await (await sharedServer()).room({ game: 'jewels' });
    const browser = await launch();
    const sizes = [];
    for (const zoom of [1, 1.5, 2, 3]) {
      const viewport = { width: Math.round(1366 / zoom), height: Math.round(650 / zoom) };
      const page = await browser.visit(room.links.play, { viewport, deviceScaleFactor: zoom });
      await button(page, 'South').scrollIntoViewIfNeeded();
      await settle(page);
      sizes.push((await page.locator('gr-board .frame').boundingBox()).width * zoom);
      const scrolls = await page.evaluate(() => document.documentElement.scrollHeight > innerHeight);
      expect(scrolls, `at ${zoom}`).toBe(zoom > 1);
    }
    expect(sizes).toEqual(sizes.toSorted((a, b) => a - b));
    expect(sizes[3]).toBeGreaterThan(sizes[0] * 1.5);
  });

  test('a zoomed view follows the robot', async () => {
    const room = await (
      await sharedServer()
    ).room({ game: 'jewels', rules: 'classic', scenario: 'Size 30\nRed (29, 29)' });
    const page = await (await launch()).visit(room.links.play, PHONE);
    await button(page, 'Zoom').tap();
    for (const _ of times(20, Number)) await room.send(move('east'));
    const robot = page.getByRole('gridcell', { name: 'Row 0, column 20: robot' });
    await until(async () => (await robot.boundingBox()).x < PHONE.viewport.width - 44);
    expect((await robot.boundingBox()).width).toBe(44);
  });
});
