import { createServer } from 'node:http';
import { describe, expect, test } from 'vitest';
import { move, place, STEP } from '../support/api.ts';
import {
  atSchool,
  button,
  cell,
  counts,
  hasChromium,
  holds,
  launch,
  says,
  SMALL_PHONE,
} from '../support/browser.ts';
import { classroom, emptyClassroom } from '../support/classroom.ts';
import { fromMenu, gameChoices, moreControls, startActivity } from '../support/host.ts';
import { freePort, sharedServer } from '../support/processes.ts';
import { later, times, until } from '../support/scope.ts';

const TINY = { game: 'ocean', preset: 'tiny' };

/** A double click as a hand makes it: slow enough for the page to have changed under the second half. */
async function doubleClick(page, target, changed: () => Promise<unknown>) {
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    if (clickCount === 1) await changed();
  }
}

/** The room's commands are applied in order, so after this one every earlier one of the page has its answer. */
const settled = (page) =>
  page.evaluate(() => document.querySelector<any>('.page').session.send({ type: 'pause' }));

describe.skipIf(!hasChromium)('a double click', () => {
  test('on a rewind, on Reveal and on a cell does each once', async () => {
    const { room, host } = await classroom(TINY);
    for (const _ of times(4, Number)) await room.send(STEP);
    await counts(host, 'Epoch', 4);
    await moreControls(host);
    await host.getByRole('slider').fill('2');
    await doubleClick(host, button(host, 'Rewind everyone to here'), () =>
      button(host, 'Undo the rewind').waitFor(),
    );
    await doubleClick(host, cell(host, { row: 0, col: 5 }), () =>
      holds(host, { row: 0, col: 5 }, 'obstacle'),
    );
    await startActivity(host, 'Predict');
    await doubleClick(host, button(host, 'Reveal'), () => button(host, 'Back to the board').waitFor());
    await settled(host);
    expect((await room.state()).state).toMatchObject({ epoch: 5, obstacles: [{ row: 0, col: 5 }] });
  });

  test('on Run leaves the board running, while the pad takes every press', async () => {
    const { room, visit } = await emptyClassroom(TINY);
    const page = await visit('play');
    await room.send({ type: 'start-activity', activity: 'rescue', from: 'present', epochs: 10 });
    await doubleClick(page, button(page, 'Run'), () => button(page, 'Pause').waitFor());
    await says(page, 'Your best:');

    const jewels = await classroom({ game: 'jewels' });
    await button(jewels.host, 'East').dblclick();
    await holds(jewels.host, { row: 0, col: 2 }, 'robot');
  });

  test('by touch is dropped too, where the browser counts no taps', async () => {
    const { room, visit } = await emptyClassroom({ ...TINY, mode: 'friends' });
    const phone = await visit('play', SMALL_PHONE);
    const clicks = await button(phone, 'Play').evaluate((target) => {
      let count = 0;
      target.addEventListener('click', () => count++);
      for (const _ of [1, 2]) {
        target.dispatchEvent(new PointerEvent('pointerdown', { pointerType: 'touch', bubbles: true }));
        target.dispatchEvent(new MouseEvent('click', { detail: 1, bubbles: true, cancelable: true }));
      }
      return count;
    });
    expect(clicks).toBe(1);
    await until(async () => (await room.state()).state.epoch > 0);
  });

  test("on the editor's Start makes one room, however slow the server and the hand", async () => {
    const page = await (await launch()).visit((await sharedServer()).url);
    const asked = [];
    await page.route('**/api/rooms', (route) => void asked.push(route));
    await gameChoices(page, 'Ocean');
    await button(page, 'Load or draw your own…').click();
    for (const _ of [1, 2])
      await page.locator('gr-scenario-editor').getByRole('button', { name: 'Start with a class' }).click();
    await (await until(() => asked[0])).continue();
    await button(page, 'Start').waitFor();
    expect(asked).toHaveLength(1);
    await page.goBack();
    await page.locator('.hosted').getByRole('link', { name: 'Ocean' }).waitFor();
  });
});

describe.skipIf(!hasChromium)('the grey pad', () => {
  async function pressEast(page) {
    await page.locator('.pad.waiting').waitFor();
    await button(page, 'East').click();
    await page.keyboard.press('d');
    await settled(page);
  }

  test.each(['host', 'play'])('sends nothing from the %s page while the solver plays', async (role) => {
    const { room, browser } = await emptyClassroom({ game: 'jewels', mode: 'friends' });
    const page = await browser.visit('about:blank');
    const frames = [];
    page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => frames.push(payload)));
    page.on('request', (request) => frames.push(request.postData()));
    await page.goto(atSchool(room.links[role]));
    await room.send({ type: 'play', epochsPerSecond: 0.1 });
    await pressEast(page);
    await until(() => frames.join().includes('"pause"'));
    expect(frames.join()).not.toContain('"move"');
  });

  test('moves nothing while the viewer looks at the past', async () => {
    const { room, host } = await classroom({ game: 'jewels' });
    await room.send(move('east'));
    await holds(host, { row: 0, col: 1 }, 'robot');
    await moreControls(host);
    await host.getByRole('slider').fill('0');
    await pressEast(host);
    expect((await room.state()).state.robot).toEqual({ row: 0, col: 1 });
  });
});

describe.skipIf(!hasChromium)('what a click took away', () => {
  test('the host looks into an earlier run, steps there in private, and takes the class back to it', async () => {
    const { room, visit, host } = await classroom(TINY);
    const phone = await visit('play', SMALL_PHONE);
    await counts(phone, 'Epoch', 0);
    for (const command of [...times(8, () => STEP), { type: 'reset' }]) await room.send(command);
    await says(phone, 'The board was taken to epoch 0.');
    for (const _ of times(20, Number)) await room.send(STEP);
    await counts(host, 'Epoch', 20);
    expect(await button(host, 'Undo the rewind').count()).toBe(0);

    await moreControls(host);
    await host.getByLabel('Earlier runs').selectOption({ label: 'Run 1 · to epoch 8' });
    await counts(host, 'Epoch', 8);
    await host.getByRole('slider').fill('5');
    await button(host, 'Next epoch').click();
    await counts(host, 'Epoch', 6);
    expect((await room.state()).state.epoch).toBe(20);
    await button(host, 'Rewind everyone to here').click();
    await counts(phone, 'Epoch', 6);
  });

  test('a clearing is announced and undone', async () => {
    const { room, visit, host } = await classroom(TINY);
    const phone = await visit('play', SMALL_PHONE);
    await room.send(place({ row: 0, col: 0 }));
    await holds(phone, { row: 0, col: 0 }, 'obstacle');
    await fromMenu(host, 'Settings');
    await button(host, 'Clear all obstacles').click();
    await says(phone, 'The host has cleared obstacles away.');
    await button(host, 'Undo the clearing').click();
    await holds(phone, { row: 0, col: 0 }, 'obstacle');
  });

  test('a driver undoes their own retry, whose button keeps no focus', async () => {
    const { room, visit } = await emptyClassroom({ game: 'jewels' });
    const page = await visit('play');
    await says(page, 'Your turn to drive!');
    await room.send(move('east'));
    await button(page, 'Retry the level').click();
    await holds(page, { row: 0, col: 0 }, 'robot');
    expect(await page.evaluate(() => document.activeElement.localName)).toBe('body');
    await button(page, 'Undo').click();
    await holds(page, { row: 0, col: 1 }, 'robot');
  });

  test('a room that is hidden keeps its key, and one that is deleted is closed to its students', async () => {
    const { server, room, host } = await classroom({ ...TINY, title: '8A' });
    await counts(host, 'Epoch', 0);
    await host.goto(atSchool(server.url));
    await button(host, 'Hide or delete…').click();
    await button(host, 'Hide it from the list').click();
    await host.getByText('Hidden rooms').click();
    await host.getByRole('link', { name: '8A' }).click();
    await counts(host, 'Epoch', 0);
    await host.goto(atSchool(server.url));
    await button(host, 'Hide or delete…').click();
    await button(host, 'Delete the room').click();
    await host.getByText('Your rooms').waitFor({ state: 'detached' });
    expect((await room.get('state')).code).toBe('room-not-found');
  });
});

describe.skipIf(!hasChromium)('the editor', () => {
  async function editor(game: string) {
    const page = await (await launch()).visit(atSchool((await sharedServer()).url));
    const open = async () => {
      if ((await page.locator('gr-game-card').count()) === 0) await gameChoices(page, game);
      await button(page, 'Load or draw your own…').click();
    };
    await open();
    const enter = async (label: string, value: string) => {
      await page.getByLabel(label, { exact: true }).fill(value);
      await page.keyboard.press('Enter');
    };
    return {
      page,
      open,
      enter,
      start: page.locator('gr-scenario-editor').getByRole('button', { name: 'Start with a class' }),
    };
  }

  test('undoes a stroke at once, and keeps its draft through Esc, a reload, a smaller size and a stray Enter', async () => {
    const { page, open, enter } = await editor('Jewel Collector');
    await page.getByLabel('Or paste it').fill('Blue (0, 1)');
    await cell(page, { row: 9, col: 9 }).click();
    await cell(page, { row: 5, col: 0 }).dragTo(cell(page, { row: 5, col: 1 }));
    await holds(page, { row: 5, col: 1 }, 'red');
    await page.keyboard.press('ControlOrMeta+z');
    await holds(page, { row: 5, col: 0 }, 'empty');
    await button(page, 'Redo').click();
    await page.getByLabel('Or paste it').press('Enter');
    for (const size of ['9', '10']) await enter('Size', size);
    await page.keyboard.press('Escape');
    await page.reload();
    await open();
    await holds(page, { row: 9, col: 9 }, 'red');
    await holds(page, { row: 5, col: 1 }, 'red');
    await button(page, 'Discard the draft').click();
    await holds(page, { row: 5, col: 1 }, 'water');
  });

  test("a jump that is typed for the next tool leaves the last animal's alone", async () => {
    const { page, enter, start } = await editor('Ocean');
    for (const name of ['Empty the board', 'orca']) await button(page, name).click();
    await cell(page, { row: 2, col: 2 }).click();
    await button(page, 'sea lion').click();
    await enter('Jump down', '5');
    await cell(page, { row: 9, col: 9 }).click();
    await start.click();
    await button(page, 'Start').click();
    await button(page, 'Next epoch').click();
    await holds(page, { row: 3, col: 3 }, 'orca');
    await holds(page, { row: 14, col: 10 }, 'sea lion');
  });

  test('shows that a URL is loading, and cannot start meanwhile', async () => {
    const port = await freePort();
    const waiting = [];
    const feed = createServer((_request, response) => waiting.push(response)).listen(port, '127.0.0.1');
    later(() => feed.close().closeAllConnections());
    const { page, enter, start } = await editor('Ocean');
    await enter('Or give its address', `http://feed.test:${port}/`);
    await says(page, 'Loading…');
    expect(await start.isDisabled()).toBe(true);
    (await until(() => waiting[0]))
      .setHeader('access-control-allow-origin', '*')
      .end('kind,row,col,dRow,dCol\norca,15,1,1,1');
    await start.click();
    await button(page, 'Start').click();
    await holds(page, { row: 15, col: 1 }, 'orca');
  });

  test('names a line that it did not understand, shows the rules that were chosen, and forgets an emptied game', async () => {
    const { page, start } = await editor('Jewel Collector');
    await page.getByLabel('Or paste it').fill('ME JR\n!! JB\nLevel 4 | Energy 0 | Fuel 3');
    await says(page, /line 3: "Level 4.*was not understood/);
    expect(
      await page.locator('dialog .counters div', { hasText: 'To collect' }).locator('dd').innerText(),
    ).toBe('2');
    const rules = page.locator('gr-scenario-editor').getByLabel('Rules');
    await rules.selectOption({ label: 'Classic' });
    await says(page, 'only the energy rules allow');
    expect(await rules.locator(':checked').innerText()).toBe('Classic');
    await rules.selectOption({ label: 'Energy and levels' });
    await button(page, 'Empty the board').click();
    await cell(page, { row: 1, col: 1 }).click();
    await start.click();
    await button(page, 'Start').click();
    await counts(page, 'Level', 1);
    await counts(page, 'Energy', 5);
  });
});
