import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { describe, expect, test } from 'vitest';
import { startGame } from '../../shared/games/registry.ts';
import { atSchool, button, cell, counts, hasChromium, holds, launch, says } from '../support/browser.ts';
import { freePort, serverProcess, sharedServer } from '../support/processes.ts';
import { later, ROOT, until } from '../support/scope.ts';

const HEADINGS = 'kind,row,col,dRow,dCol';
const input = (name: string) => `${ROOT}/test/fixtures/inputs/${name}`;

async function workbench(game: string, options?: object, flags?: string[]) {
  const page = await (
    await launch()
  ).visit(atSchool((await (flags ? serverProcess(flags) : sharedServer())).url), options);
  const card = page.locator('gr-game-card');
  const choose = async () => {
    if ((await card.count()) === 0)
      await page.getByRole('region', { name: game }).getByRole('button', { name: '…' }).click();
    await card.waitFor();
  };
  const open = async () => {
    await choose();
    await card.getByRole('button', { name: '…' }).click();
  };
  await choose();
  const start = page.locator('gr-scenario-editor').getByRole('button', { name: 'Start with a class' });
  return { page, card, open, start };
}

describe.skipIf(!hasChromium)('your own scenario', () => {
  test('a paste shows its problems, and a picked file its preview, before the room is made', async () => {
    const { page, open, start } = await workbench('Ocean');
    await open();
    await page.getByLabel('Or paste it').fill(readFileSync(input('ocean-counted-from-one.json'), 'utf8'));
    await says(page, 'rows run from 0 to 19');
    expect(await start.isDisabled()).toBe(true);
    await page.getByLabel('Choose a file').setInputFiles(input('ocean-notepad-utf16.json'));
    await holds(page, { row: 19, col: 7 }, 'orca');
    await start.click();
    await button(page, 'Start').click();
    await counts(page, 'Orcas', 2);
  });

  test("a file is dropped on a game's card, and its problems come in the page's language", async () => {
    const { page, card } = await workbench('Caccia alle gemme', { locale: 'it' });
    const dataTransfer = await page.evaluateHandle(
      (text) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], 'map.txt'));
        return transfer;
      },
      readFileSync(input('jewels-short-row.txt'), 'utf8'),
    );
    await card.locator('section').dispatchEvent('drop', { dataTransfer });
    await says(page, 'linea 3: Questa riga ha 9 caselle invece di 10.');
  });

  test('a URL is read if its site allows it, and otherwise explained', async () => {
    const port = await freePort();
    const feed = createServer((request, response) => {
      if (request.url === '/open') response.setHeader('access-control-allow-origin', '*');
      response.end(readFileSync(input('ocean-php-feed.json')));
    }).listen(port, '127.0.0.1');
    later(() => feed.close());
    const { page, open } = await workbench('Ocean');
    await open();
    const load = async (path) => {
      await page.getByLabel('Or give its address').fill(`http://feed.test:${port}/${path}`);
      await button(page, 'Load').click();
    };
    await load('closed');
    await says(page, /CORS.*paste its text here/);
    await load('open');
    await holds(page, { row: 4, col: 5 }, 'sea lion');
  });

  test('an ocean is drawn without JSON', async () => {
    const { page, open, start } = await workbench('Ocean');
    await open();
    await button(page, 'Empty the board').click();
    await cell(page, { row: 9, col: 9 }).click();
    await button(page, 'orca').click();
    await cell(page, { row: 2, col: 2 }).click();
    await page.getByLabel('Jump down').fill('-3');
    await button(page, 'Erase').click();
    await cell(page, { row: 9, col: 9 }).click();
    await start.click();
    await button(page, 'Start').click();
    await button(page, 'Next epoch').click();
    await holds(page, { row: 19, col: 3 }, 'orca');
    await counts(page, 'Sea lions', 0);
  });

  test('a jump that was typed and not entered is that of the next animal', async () => {
    const { page, open, start } = await workbench('Ocean');
    await open();
    await button(page, 'Empty the board').click();
    await button(page, 'orca').click();
    await page.getByLabel('Jump down').fill('4');
    await cell(page, { row: 2, col: 2 }).click();
    await start.click();
    await button(page, 'Start').click();
    await button(page, 'Next epoch').click();
    await holds(page, { row: 6, col: 3 }, 'orca');
  });

  test('an export keeps its own rules, whichever scenario was picked before it', async () => {
    const { page, card, open, start } = await workbench('Jewel Collector');
    await card.getByLabel('Scenario').selectOption({ label: 'Starter' });
    await open();
    const game = { ...startGame('jewels', { preset: 'course' }, 1), energy: 17 };
    await page.getByLabel('Or paste it').fill(JSON.stringify(game));
    await start.click();
    await button(page, 'Start').click();
    await counts(page, 'Energy', 17);
  });

  test.each(['at once', 'after a reload'])(
    'an export keeps its own rules %s, whichever the draft has',
    async (when) => {
      const { page, open, start } = await workbench('Jewel Collector');
      await open();
      await page.locator('gr-scenario-editor').getByLabel('Rules').selectOption({ label: 'Classic' });
      if (when === 'after a reload') await page.reload().then(open);
      await page
        .getByLabel('Or paste it')
        .fill(JSON.stringify({ ...startGame('jewels', {}, 1), energy: 17 }));
      await page.reload().then(open);
      await start.click();
      await button(page, 'Start').click();
      await counts(page, 'Energy', 17);
    },
  );

  test.each(['at once', 'after a reload'])(
    'a file with no size is 20 by 20 %s, whatever the draft is',
    async (when) => {
      const { page, open } = await workbench('Ocean');
      await open();
      await page.getByLabel('Or paste it').fill(`Size 30x40\n${HEADINGS}\norca,29,39,1,1`);
      await until(async () => (await page.getByLabel('Columns', { exact: true }).inputValue()) === '40');
      if (when === 'after a reload') await page.reload().then(open);
      await page.getByLabel('Choose a file').setInputFiles(input('ocean-clean.json'));
      await page.locator('dialog .counters div', { hasText: /Orcas\s*2/ }).waitFor();
      expect(await page.getByLabel('Rows', { exact: true }).inputValue()).toBe('20');
      expect(await page.getByLabel('Columns', { exact: true }).inputValue()).toBe('20');
    },
  );

  test("a file that is too large for 20 by 20 takes the draft's size only when it is asked to", async () => {
    const { page, open } = await workbench('Ocean');
    await open();
    await page.getByLabel('Rows', { exact: true }).fill('30');
    await page.keyboard.press('Enter');
    await page.getByLabel('Or paste it').fill(`${HEADINGS}\norca,25,1,1,1`);
    await says(page, 'rows run from 0 to 19');
    await button(page, 'Load it on 30 rows and 20 columns').click();
    await holds(page, { row: 25, col: 1 }, 'orca');
  });

  test('the same map is pasted a second time', async () => {
    const { page, open } = await workbench('Jewel Collector');
    await open();
    const box = page.getByLabel('Or paste it');
    await box.fill('ME --\n-- JB');
    for (const key of ['a', 'c']) await box.press(`ControlOrMeta+${key}`);
    await cell(page, { row: 0, col: 1 }).click();
    await holds(page, { row: 0, col: 1 }, 'red');
    for (const key of ['a', 'v']) await box.press(`ControlOrMeta+${key}`);
    await holds(page, { row: 0, col: 1 }, 'empty');
  });

  test('a jewel map is painted, with a warning while it cannot be won', async () => {
    const { page, open, start } = await workbench('Jewel Collector');
    await open();
    await button(page, 'Empty the board').click();
    await says(page, 'No jewels were found');
    await cell(page, { row: 9, col: 0 }).dragTo(cell(page, { row: 9, col: 1 }));
    await says(page, 'No winning route');
    await button(page, 'tree').click();
    await cell(page, { row: 1, col: 1 }).click();
    await page.getByText('No winning route').waitFor({ state: 'detached' });
    await start.click();
    await button(page, 'Start').click();
    await counts(page, 'Energy', 5);
    await holds(page, { row: 9, col: 1 }, 'red jewel');
  });

  test("the starter map under energy rules is warned of, and a server's operator key is asked for", async () => {
    const { page, card } = await workbench('Jewel Collector', {}, ['--operator-key', 'sesame']);
    await card.getByLabel('Scenario').selectOption({ label: 'Starter' });
    await card.getByText('Options').click();
    await card.getByLabel('Rules').selectOption({ label: 'Energy and levels' });
    await says(page, 'No winning route');
    page.on('dialog', (question) => question.accept('sesame'));
    await card.getByRole('button', { name: 'Start with a class' }).click();
    await button(page, 'Start').click();
    await counts(page, 'Energy', 5);
  });
});
