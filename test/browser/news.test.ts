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
import { fromMenu, moreControls } from '../support/host.ts';
import { sharedServer } from '../support/processes.ts';
import { faultyProxy } from '../support/proxy.ts';
import { times, until } from '../support/scope.ts';

const TINY = { game: 'ocean', preset: 'tiny' };
const ONE_ORCA = { size: 6, animals: [{ riga: 0, colonna: 2, tipo: 0, delta_riga: 0, delta_colonna: 1 }] };
const line = (page, name: string, text: string | RegExp) =>
  page.locator(`gr-status .${name}`).getByText(text).waitFor();

describe.skipIf(!hasChromium)('each kind of news', () => {
  test('a tap that was lost is reported until one gets through, and the connection apart from it', async () => {
    const server = await sharedServer();
    const [room, proxy] = [await server.room(TINY), await faultyProxy(server.url)];
    const page = await (await launch()).visit(atSchool(room.via(proxy.url).link('play')), SMALL_PHONE);
    await room.send(STEP);
    await page.locator('gr-timeline').getByText('Live').waitFor();
    proxy.set('lose');
    await cell(page, { row: 5, col: 0 }).tap();
    await says(page, 'this picture is stale');
    await says(page, 'Offline');
    await cell(page, { row: 5, col: 2 }).tap();
    await says(page, 'may not have happened: your tap on (5, 0).');
    proxy.set('none');
    await page.locator('gr-board.live').waitFor();
    expect(await page.locator('gr-status .lost').innerText()).toMatch(
      /^This did not get through: your tap on \(5, 2\)\./,
    );
    await line(page, 'prompt', 'Tap water');
    await cell(page, { row: 5, col: 3 }).tap();
    await page.locator('gr-status .lost').waitFor({ state: 'detached' });
  });

  test('the rules, the repeat and the melting are all told, and the repeat is right after a look back', async () => {
    const { room, visit } = await emptyClassroom({ game: 'ocean', scenario: ONE_ORCA });
    const phone = await visit('play', SMALL_PHONE);
    for (const col of [0, 2, 4]) await cell(phone, { row: 5, col }).tap();
    await holds(phone, { row: 5, col: 4 }, 'obstacle');
    await until(async () => (await room.state()).state.obstacles.length === 3);
    for (const command of [{ type: 'configure', budget: 2 }, STEP]) await room.send(command);
    await counts(phone, 'Epoch', 1);
    await phone.getByRole('slider').fill('0');
    for (const _ of times(12, Number)) await room.send(STEP);
    await phone.locator('input[max="13"]').waitFor();
    await button(phone, 'Back to live').tap();
    await line(phone, 'news', 'repeats itself every 6 epochs');
    await line(phone, 'rules', 'The limit is now 2.');
    for (const command of [{ type: 'configure', melt: 3 }, STEP]) await room.send(command);
    await line(phone, 'news', 'Obstacles that melted after 3 epochs: 3');
    await line(phone, 'rules', 'Your obstacles: 0 of 2. Obstacles melt after 3 epochs.');
  });

  test('radiation, a loss and a hint leave whose turn it is in view, and only the driver is offered Retry', async () => {
    const { room, visit } = await emptyClassroom({
      game: 'jewels',
      scenario: 'ME -- !!\n-- -- --\nJR -- --',
    });
    await room.send({ type: 'configure', driving: 'picked' });
    const driver = await room.join('play');
    const phone = await visit('play', SMALL_PHONE);
    await line(phone, 'prompt', 'Waiting for a driver');
    await phone.locator('.pad.waiting').waitFor();
    for (const command of [{ type: 'pick-driver', seat: driver.seat }, { type: 'hint' }])
      await room.send(command);
    await line(phone, 'news', 'Hint: South');
    await line(phone, 'prompt', 'Koala is driving');
    await driver.send(move('east'));
    await line(phone, 'news', 'The robot is out of energy. Radiation! That step cost 11 energy.');
    await line(phone, 'prompt', 'Koala is driving');
    expect(await button(phone, 'Retry the level').count()).toBe(0);
    for (const command of [{ type: 'retry' }, move('south'), { type: 'use' }]) await driver.send(command);
    await line(phone, 'news', 'Level 1 is cleared!');
    await room.send({ type: 'play', epochsPerSecond: 0.1 });
    await line(phone, 'prompt', 'The solver is playing.');
  });

  test("a freeze shows on the projector during Rescue, stops the phone's timer, and leaves no trace", async () => {
    const { room, visit } = await emptyClassroom(TINY);
    const [phone, screen] = [await visit('play', SMALL_PHONE), await visit('screen')];
    await room.send({ type: 'start-activity', activity: 'rescue', from: 'present' });
    await room.send({ type: 'freeze', frozen: true });
    await screen.locator('gr-wall .frozen').waitFor();
    await button(phone, 'Run').tap();
    await line(phone, 'prompt', 'frozen');
    const [time, watcher] = [await phone.getByRole('timer').innerText(), await room.join('watch')];
    await until(() => watcher.serverTime > watcher.room.frozenAt + 2000);
    expect(await phone.getByRole('timer').innerText()).toBe(time);
    await room.send({ type: 'freeze', frozen: false });
    await line(phone, 'prompt', 'Place obstacles');
    expect(await phone.getByText(/frozen/i).count()).toBe(0);
  });

  test('Predict asks about the animal picked on the projector, counts only those who are in, and keeps a guess while one looks', async () => {
    const { room, visit, host } = await classroom(TINY);
    const [phone, other] = [await visit('play', SMALL_PHONE), await room.join('play')];
    await room.join('play');
    const [screen] = await Promise.all([
      host.context().waitForEvent('page'),
      host.getByRole('link', { name: 'Projector' }).click(),
    ]);
    await cell(screen, { row: 5, col: 5 }).click();
    await button(host, 'Start an activity').click();
    await says(host, 'Predict will ask about the animal at (5, 5).');
    await button(host, 'Predict').click();
    await says(phone, 'The ringed animal is at (5, 5)');
    await cell(phone, { row: 2, col: 2 }).tap();
    await says(phone, 'Your guess: (2, 2)');
    await cell(phone, { row: 1, col: 1 }).tap();
    await line(phone, 'news', 'The animal at (1, 1) jumps by (0, 1).');
    await other.send({ type: 'guess', guess: 'eaten' });
    await room.send({ type: 'remove', seat: other.seat });
    await says(host, 'Guesses so far: 1 of 2');
    await room.send({ type: 'finish-activity' });
    await holds(screen, { row: 2, col: 2 }, 'sea lion, the animal to predict, guesses: 1');

    for (const command of [{ type: 'reset' }, place({ row: 0, col: 0 }), STEP, STEP, STEP])
      await room.send(command);
    await holds(screen, { row: 0, col: 0 }, 'obstacle');
    await counts(screen, 'Epoch', 3);
    expect(await screen.getByRole('gridcell', { name: 'guesses' }).count()).toBe(0);
  });

  test('a setting that is out of range, and a start that is refused, each name their cause', async () => {
    const { room, host } = await classroom({ game: 'ocean', scenario: ONE_ORCA });
    await button(host, 'Start an activity').click();
    await host.getByLabel('Options: Rescue').click();
    await host.getByLabel('Obstacles').fill('12');
    await button(host, 'Rescue').click();
    await host.locator('small[data-text="Give a whole number from 1 to 10."]:visible').waitFor();
    await host.getByLabel('Obstacles').fill('2');
    await host.getByLabel('Use the present board').click();
    await button(host, 'Rescue').click();
    await says(host, 'The present ocean has no sea lions to rescue.');
    expect((await room.get('results')).code).toBe('no-activity');
  });

  test('a fork has a title of its own, and says that the class has stayed behind', async () => {
    const { host } = await classroom({ game: 'ocean', seed: 77, title: '8A' });
    await moreControls(host);
    await says(host, 'Seed of this board: 77');
    await fromMenu(host, 'Settings');
    await button(host, 'Fork a new room from here').click();
    await says(host, '8A (fork at epoch 0)');
    await host.getByRole('link', { name: 'Go back to them' }).click();
    await host.getByRole('heading', { name: '8A', exact: true }).waitFor();
  });

  test('figures and sentences go on changing after a translator has replaced their text', async () => {
    const { room, visit } = await emptyClassroom({ game: 'jewels', mode: 'friends' });
    const page = await visit('play');
    await counts(page, 'Energy', 5);
    await page.evaluate(() => {
      const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      const texts = [];
      while (walker.nextNode()) if (walker.currentNode.textContent.trim()) texts.push(walker.currentNode);
      for (const text of texts)
        text.replaceWith(Object.assign(document.createElement('font'), { textContent: text.data }));
    });
    for (const command of [move('east'), { type: 'freeze', frozen: true }]) await room.send(command);
    await line(page, 'prompt', 'The host has frozen');
    expect((await page.locator('gr-counters dd').allInnerTexts())[1]).toBe('4');
  });
});
