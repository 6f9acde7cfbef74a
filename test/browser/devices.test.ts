import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { button, counts, hasChromium, launch, says, SMALL_PHONE } from '../support/browser.ts';
import { classroom, emptyClassroom } from '../support/classroom.ts';
import { gameChoices, moreControls } from '../support/host.ts';
import { sharedServer } from '../support/processes.ts';

const TINY = { game: 'ocean', preset: 'tiny' };

async function prepared(prepare: (page) => Promise<unknown>, options = {}) {
  const room = await (await sharedServer()).room({ ...TINY, mode: 'friends' });
  const page = await (await launch()).visit('about:blank', options);
  await prepare(page);
  return { room, page };
}

describe.skipIf(!hasChromium)('another browser', () => {
  test('without the features that came after iOS 15.0, the board and its dialogs work', async () => {
    const { room, page } = await prepared(async (blank) => {
      await blank.route('**/*.css', async (route) => {
        const body = (await (await route.fetch()).text()).replaceAll('svh', 'unknown');
        await route.fulfill({ body, contentType: 'text/css' });
      });
      await blank.addInitScript(() => {
        for (const name of ['at', 'findLast', 'toSorted', 'toReversed', 'with'])
          Reflect.deleteProperty(Array.prototype, name);
        for (const name of ['show', 'showModal', 'close', 'open']) delete HTMLDialogElement.prototype[name];
        delete Object.hasOwn;
        delete window.HTMLDialogElement;
        const { supports } = CSS;
        CSS.supports = (...args) => !args.join().includes('svh') && supports(...args);
      });
    }, SMALL_PHONE);
    await page.goto(room.links.play);
    await page.getByRole('gridcell', { name: 'Row 0, column 0' }).tap();
    await page.getByRole('gridcell', { name: 'obstacle placed by Koala' }).waitFor();
    const modern = await (await launch()).visit(room.links.play, SMALL_PHONE);
    await modern.getByRole('gridcell', { name: 'obstacle placed by Koala' }).waitFor();
    const boardOn = (shown) => shown.locator('gr-board .frame').boundingBox();
    expect(await boardOn(page)).toEqual(await boardOn(modern));
    await page.locator('.me').tap();
    await page.getByRole('textbox', { name: 'Name' }).fill('Ana');
    await button(page, 'Rename').tap();
    await page.locator('dialog').waitFor({ state: 'detached' });
    await says(page, 'Ana');
  });

  test.for([
    ['is too old', (page) => page.addInitScript(() => (CSS.supports = () => false))],
    [
      'cannot parse the scripts',
      (page) => page.route('**/*.js', (route) => route.fulfill({ body: '', contentType: 'text/javascript' })),
    ],
  ] as const)('one that %s gets a sentence and a Retry', async ([, prepare]) => {
    const { room, page } = await prepared(prepare);
    await page.goto(room.links.play);
    await says(page, 'iOS 15, Chrome 90, Firefox 102');
    expect(await button(page, /^Retry/).isVisible()).toBe(true);
  });

  test.for(['**/assets/*', '**/assets/player-*'])(
    'when %s fails to load, Retry opens the same link',
    async (assets) => {
      const { room, page } = await prepared((blank) => blank.route(assets, (route) => route.abort()));
      await page.goto(room.links.play);
      await says(page, 'Gridroom has not loaded');
      await page.unroute(assets);
      await button(page, /^Retry/).click();
      await says(page, 'Koala');
    },
  );

  test('an editor that fails to load says so', async () => {
    const { room, page } = await prepared((blank) =>
      blank.route('**/scenario-editor-*.js', (route) => route.abort()),
    );
    await page.goto(room.url);
    await gameChoices(page, 'Ocean');
    await button(page, 'Load or draw your own…').click();
    await says(page, 'A part of this page did not load.');
  });

  test('with a language of C, the chart is drawn', async () => {
    const { room, page } = await prepared((blank) =>
      blank.addInitScript(() => {
        Object.defineProperty(Navigator.prototype, 'language', { get: () => 'C' });
        Object.defineProperty(Navigator.prototype, 'languages', { get: () => ['C'] });
      }),
    );
    await page.goto(room.links.host);
    await button(page, 'Next epoch').click();
    await page.locator('gr-chart canvas').waitFor();
  });

  test('shortcuts work on a Cyrillic layout, and not inside a list', async () => {
    const { room, host } = await classroom(TINY);
    await moreControls(host);
    await host.keyboard.press('Tab');
    await host.getByLabel('Speed').press('f');
    await host.evaluate(() => dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyN', key: 'т' })));
    await counts(host, 'Epoch', 1);
    expect((await room.join('watch')).room.settings.frozen).toBe(false);
  });

  test('the projector asks to stay awake, and again when its tab comes back', async () => {
    const { room, page } = await prepared((blank) =>
      blank.addInitScript(() => {
        const request = navigator.wakeLock?.request.bind(navigator.wakeLock);
        window.asked = [];
        if (request) navigator.wakeLock.request = (type) => window.asked.push(type) && request(type);
      }),
    );
    await page.goto(room.links.screen);
    await says(page, 'Players here');
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    expect(await page.evaluate(() => window.asked)).toEqual(['screen', 'screen']);
  });
});

describe.skipIf(!hasChromium)('links and files', () => {
  test('a link opens its room after a chat program, or pasted into the code box', async () => {
    const { room, page } = await prepared(async () => {});
    const { url, code, links } = room;
    for (const link of [
      `${links.play}.`,
      links.play.replace('#', '%23'),
      `${url}join/#${code}`,
      `${url}join%23${code}`,
      `${links.watch})`,
    ]) {
      await page.goto('about:blank');
      await page.goto(link);
      await counts(page, 'Epoch', 0);
    }
    for (const pasted of [`Join us at ${links.play}, now!`, `${url}join#${code}`]) {
      await page.goto(url);
      await page.getByRole('textbox', { name: 'Got a code?' }).fill(pasted);
      await page.keyboard.press('Enter');
      await says(page, 'Koala');
    }
    await page.goto(`${url}join/`);
    await says(page, 'This link is incomplete');
  });

  test.for([
    ['en-GB', 'Results (CSV)', 'Predict', ','],
    ['pt-BR', 'Resultados (CSV)', 'Previsão', ';'],
  ])(
    'in %s a saved table is named for its room, activity and day, and suits Excel there',
    async ([locale, label, activity, separator]) => {
      const { room, visit } = await emptyClassroom({ ...TINY, title: '8A / João?' });
      const { seat } = await room.join('play');
      await room.send({ type: 'rename', seat, name: 'João' });
      await room.send({ type: 'start-activity', activity: 'predict' });
      await room.send({ type: 'finish-activity' });
      const host = await visit('host', { locale });
      const [file] = await Promise.all([host.waitForEvent('download'), button(host, label).click()]);
      expect(file.suggestedFilename()).toMatch(
        new RegExp(`^8A-João-${activity}-\\d{4}-\\d\\d-\\d\\d\\.csv$`),
      );
      const text = readFileSync(await file.path(), 'utf8');
      expect(text).toMatch(new RegExp(`^\ufeffseat${separator}name.*\n${seat}${separator}João${separator}`));
    },
  );
});
