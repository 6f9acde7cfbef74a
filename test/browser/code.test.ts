import { describe, expect, test } from 'vitest';
import { judge } from '../../shared/activities/code/judge.ts';
import { roundMaps } from '../../shared/activities/code/maps.ts';
import { countBlocks } from '../../shared/activities/code/program.ts';
import { begin, FINISH } from '../support/api.ts';
import { button, hasChromium, LAPTOP, PHONE, says } from '../support/browser.ts';
import { classroom } from '../support/classroom.ts';
import { go, JEWELS_LEFT, loop, SHORT_SIGHTED, SOLUTIONS, submit, USE } from '../support/code.ts';
import { times, until } from '../support/scope.ts';

const offered = (page, type: string) => page.locator(`.blocklyFlyout .blocklyBlock.${type}`).first();
const placed = (page, type: string) => page.locator(`.blocklySvg .blocklyBlock.${type}`).last();
const boxOf = (block) => block.locator('> .blocklyPath').first().boundingBox();
const verdict = (page, text) => page.locator('.bench [role=status]', { hasText: text }).waitFor();
const workOf = (page, challenge) =>
  page.evaluate(
    (name) => document.querySelector<any>('.page').session.connection.access.work[name],
    challenge,
  );
const challengeList = (page) => page.getByRole('combobox', { name: 'Challenge' });
const challengeOnServer = (page) =>
  page.evaluate(() => document.querySelector<any>('.page').session.connection.access.progress?.on);
const hasStatus = (page, status: string) =>
  page.waitForFunction(
    (wanted) => document.querySelector<any>('.page').session.connection.status === wanted,
    status,
  );
const blockCount = (page, count: number) => says(page, new RegExp(`Blocks: ${count} ·`));

/** Goes to a challenge, and waits until its editor is open. */
async function changeTo(page, challenge: string, title: string) {
  await challengeList(page).selectOption({ label: title });
  await page.waitForFunction((name) => {
    const editor = document.querySelector<any>('gr-block-editor');
    return editor.key === name && editor.querySelector('.blocklyBlock.start');
  }, challenge);
}

/** Drags a block out of its group with a finger, and puts its top left corner below another block, or inside it. */
async function drag(page, group: string, type: string, target: string, where: 'below' | 'inside') {
  await page.getByRole('treeitem', { name: group }).tap();
  await offered(page, type).waitFor();
  const [from, to] = [await boxOf(offered(page, type)), await boxOf(placed(page, target))];
  const grip = { x: from.x + 14, y: from.y + 14 };
  const goal =
    where === 'below' ? { x: to.x + 14, y: to.y + to.height + 10 } : { x: to.x + 25, y: to.y + 48 };
  const finger = await page.context().newCDPSession(page);
  const touch = (kind, ...touchPoints) =>
    finger.send('Input.dispatchTouchEvent', { type: kind, touchPoints });
  await touch('touchStart', grip);
  await touch('touchMove', { x: grip.x, y: grip.y - 30 });
  for (const step of times(8, (index) => (index + 1) / 8))
    await touch('touchMove', {
      x: grip.x + (goal.x - grip.x) * step,
      y: grip.y - 30 + (goal.y - grip.y + 30) * step,
    });
  // A finger that is lifted at speed flings, and the browser then takes the next tap for stopping that.
  await page.waitForTimeout(150);
  await touch('touchMove', { x: goal.x + 1, y: goal.y });
  await touch('touchEnd');
  await page.locator('.blocklyDragging').waitFor({ state: 'detached' });
}

async function atWork(challenges: string[], options: object = PHONE) {
  const { room, visit, host, browser } = await classroom({ game: 'jewels' });
  const page = await visit('play', options);
  await page.locator('gr-board').waitFor();
  const loadsBlockly = (each) =>
    each.evaluate(() =>
      performance.getEntriesByType('resource').some(({ name }) => name.includes('workbench')),
    );
  expect(await loadsBlockly(page)).toBe(false);
  await room.send(begin('code', { challenges, seed: SHORT_SIGHTED.seed }));
  await placed(page, 'start').waitFor();
  expect([await loadsBlockly(page), await loadsBlockly(host), [...browser.foreign]]).toEqual([
    true,
    false,
    [],
  ]);
  const load = async (program) => {
    await page.evaluate(
      (command) => document.querySelector<any>('.page').session.send(command),
      submit(challenges[0], program, { draft: true }),
    );
    await until(
      async () => (await page.locator('.blocklySvg .blocklyBlock').count()) === countBlocks(program) + 1,
    );
  };
  return { room, visit, host, page, load };
}

describe.skipIf(!hasChromium)('Code', () => {
  test('a phone drags blocks together and solves a challenge, and the class sees the program and the finale', async () => {
    const { host, visit, page: phone } = await atWork(['corridor', 'corner']);
    await drag(phone, 'Loops', 'while', 'start', 'below');
    await drag(phone, 'Actions', 'move', 'while', 'inside');
    for (const lit of ['while', 'move']) {
      await button(phone, 'One step').tap();
      await phone.locator(`.blocklyBlock.${lit} > .lit`).waitFor();
    }
    await button(phone, 'Run').tap();
    await verdict(phone, 'The program ended after “while free east”, and a jewel is left.');
    await drag(phone, 'Actions', 'use', 'while', 'below');

    await says(phone, 'Blocks: 3');
    await phone.reload();
    await placed(phone, 'use').waitFor();
    await button(phone, 'Python').tap();
    expect(await phone.locator('.listing pre').allTextContents()).toEqual([
      'while free("east"):',
      '    move("east")',
      'use()',
    ]);
    await button(phone, 'Run').tap();
    await verdict(phone, 'Solved on every map! Blocks: 3. Par: 3.');

    const screen = await visit('screen');
    await host.locator('.student', { hasText: 'Koala' }).click();
    await screen.locator('.listing li', { hasText: 'while free east' }).waitFor();
    await button(host, 'Back to the class').click();
    await button(host, 'Run a finale…').click();
    await button(host, '3. Corridor').click();
    await screen.locator('.roll .won', { hasText: 'Koala' }).waitFor();
    await button(host, 'Back to the class').click();
    await button(phone, 'Next challenge').tap();
    await screen.locator('.challenges li', { hasText: /Corner.*Koala/s }).waitFor();
  });

  test('on a phone every block is in sight, also when it is turned, and a freeze closes an open list', async () => {
    const { room, page, load } = await atWork(['expedition'], {
      ...PHONE,
      viewport: { width: 320, height: 568 },
      locale: 'pt-BR',
    });
    const areInSight = async () => {
      const editor = await page.locator('gr-block-editor').boundingBox();
      for (const block of await page.locator('.blocklyFlyout .blocklyBlock').all()) {
        const { x, y, width, height } = await boxOf(block);
        expect(x + width).toBeLessThanOrEqual(editor.x + editor.width);
        expect(y + height).toBeLessThanOrEqual(editor.y + editor.height);
      }
    };
    for (const [group, type] of [
      ['Ações', 'forward'],
      ['Laços', 'while'],
      ['Escolhas', 'if-else'],
    ]) {
      await page.getByRole('treeitem', { name: group }).tap();
      await offered(page, type).waitFor();
      await areInSight();
    }
    await page.setViewportSize({ width: 1024, height: 500 });
    await page.getByRole('treeitem').first().waitFor({ state: 'detached' });
    await offered(page, 'forward').waitFor();
    await areInSight();

    await load([{ do: 'turn', side: 'left' }]);
    await page
      .locator('gr-block-editor .blocklySvg .blocklyBlock.turn .blocklyDropdownField')
      .first()
      .click();
    await page.locator('.blocklyDropDownDiv .blocklyMenu').waitFor();
    await room.send({ type: 'freeze', frozen: true });
    await page.locator('.blocklyDropDownDiv .blocklyMenu').waitFor({ state: 'hidden' });
  });

  test('the focus outlasts a freeze, and “/” works wherever that key lies', async () => {
    const { room, page } = await atWork(['first-steps'], LAPTOP);
    await page.keyboard.press('Tab');
    await button(page, 'Run').focus();
    await room.send({ type: 'freeze', frozen: true });
    await page.locator('main:focus').waitFor();
    await room.send({ type: 'freeze', frozen: false });
    await button(page, 'Run').and(page.locator(':focus')).waitFor();
    await placed(page, 'start').dispatchEvent('keydown', {
      key: '/',
      code: 'Digit7',
      keyCode: 55,
      shiftKey: true,
    });
    await page.getByRole('dialog', { name: 'Keyboard' }).waitFor();
  });

  test('a keyboard alone builds a program', async () => {
    const { page } = await atWork(['first-steps'], LAPTOP);
    await button(page, 'Python').focus();
    await until(async () => {
      await page.keyboard.press('Tab');
      return page.evaluate(() => !!document.activeElement.closest('.blocklySvg'));
    });
    for (const key of ['t', 'Enter', 'Enter', 't', 'ArrowDown', 'Enter', 'Enter']) {
      await page.keyboard.press(key);
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    }
    await until(async () => (await workOf(page, 'first-steps'))?.program.length === 2);
    expect((await workOf(page, 'first-steps')).program).toEqual([go('east'), USE]);
    await page.keyboard.press('/');
    await page.locator('dialog li', { hasText: 'Go to the blocks on offer' }).waitFor();
  });

  test('a failure names its block, an unseen map is brought up, and the teacher sees who is stuck', async () => {
    const { page, host, load } = await atWork(['corridor']);
    for (const [program, text] of [
      [[go('north')], '“move north” failed: something is in the way.'],
      [[USE, go('west')], '“move west” failed: the map ends there.'],
      [[USE], 'The program ended after “use”'],
      [[loop(JEWELS_LEFT)], 'It ran too long'],
      [SHORT_SIGHTED.program, /It does not work on this map\. The program ended/],
    ]) {
      expect(await host.locator('.stuck').count()).toBe(0);
      await load(program);
      await button(page, 'Run').press('Enter');
      await verdict(page, text);
    }
    await button(page, 'Map 4/4').waitFor();
    await host.locator('.stuck', { hasText: 'Koala' }).waitFor();
  });

  test("blocks that were placed during an outage reach the server, but give way to another device's, and a freeze hides them", async () => {
    const { room, page } = await atWork(['corridor']);
    await page.context().setOffline(true);
    await drag(page, 'Actions', 'use', 'start', 'below');
    await page.context().setOffline(false);
    await until(async () => (await workOf(page, 'corridor'))?.program.length === 1);
    await page.context().setOffline(true);
    await drag(page, 'Actions', 'move', 'use', 'below');
    const token = await page.evaluate(() => document.querySelector<any>('.page').session.connection.token);
    await room.send(submit('corridor', SOLUTIONS.corridor), token);
    await page.context().setOffline(false);
    await placed(page, 'while').waitFor();
    await page.reload();
    await placed(page, 'while').waitFor();
    expect((await workOf(page, 'corridor')).program).toEqual(SOLUTIONS.corridor);
    await room.send({ type: 'freeze', frozen: true });
    await placed(page, 'use').waitFor({ state: 'hidden' });
    expect(await button(page, 'Run').isDisabled()).toBe(true);
    await room.send({ type: 'freeze', frozen: false });
    await page.locator('.language select').selectOption('it');
    await placed(page, 'use').getByText('usa').waitFor();
  });

  describe('blocks that were cut before a change of challenge', () => {
    async function afterCutting() {
      const { page, load } = await atWork(['corridor', 'corner'], LAPTOP);
      await load(SOLUTIONS.corridor);
      await placed(page, 'while').click({ position: { x: 14, y: 14 } });
      await page.keyboard.press('Control+x');
      await blockCount(page, 1);
      await changeTo(page, 'corner', '4. Corner');
      return page;
    }
    const looseOf = async (page, challenge) => until(async () => (await workOf(page, challenge))?.loose[0]);

    test('are pasted there with the keyboard', async () => {
      const page = await afterCutting();
      await placed(page, 'start').click();
      await page.keyboard.press('Control+v');
      expect(await looseOf(page, 'corner')).toEqual([SOLUTIONS.corridor[0]]);
    });

    test('are pasted from the menu, back where they came from', async () => {
      const page = await afterCutting();
      await changeTo(page, 'corridor', '3. Corridor');
      await placed(page, 'use').click({ button: 'right' });
      await page.getByRole('menuitem', { name: /Paste/ }).click();
      expect(await looseOf(page, 'corridor')).toEqual([SOLUTIONS.corridor[0]]);
    });

    test('come back with Undo, also in another language', async () => {
      const page = await afterCutting();
      await changeTo(page, 'corridor', '3. Corridor');
      await until(async () => (await workOf(page, 'corridor')).program.length === 1);
      await page.locator('.language select').selectOption('it');
      await placed(page, 'use').getByText('usa').waitFor();
      await button(page, 'Annulla').click();
      await until(async () => (await workOf(page, 'corridor')).program.length > 1);
      expect(await workOf(page, 'corridor')).toEqual({ program: SOLUTIONS.corridor, loose: [] });
    });
  });

  describe('a change of challenge during an outage', () => {
    async function changedOffline() {
      const { room, page } = await atWork(['corridor', 'corner']);
      await until(async () => (await challengeOnServer(page)) === 'corridor');
      await page.context().setOffline(true);
      await hasStatus(page, 'stale');
      await changeTo(page, 'corner', '4. Corner');
      return { room, page };
    }

    test('reaches the server afterwards', async () => {
      const { page } = await changedOffline();
      await page.context().setOffline(false);
      await until(async () => (await challengeOnServer(page)) === 'corner');
    });

    test('outlasts the page, and a freeze', async () => {
      const { room, page } = await changedOffline();
      const [url, context] = [page.url(), page.context()];
      await page.close();
      await room.send({ type: 'freeze', frozen: true });
      await context.setOffline(false);
      const again = await context.newPage();
      await again.goto(url);
      await again.locator('.bench option:checked', { hasText: '4. Corner' }).waitFor({ state: 'attached' });
      await room.send({ type: 'freeze', frozen: false });
      await until(async () => (await challengeOnServer(again)) === 'corner');
    });
  });

  test("the map of a failure in an earlier round is not offered, since it is not one of this round's", async () => {
    const { room, page } = await atWork(['maze'], LAPTOP);
    const program = [USE];
    const token = await page.evaluate(() => document.querySelector<any>('.page').session.connection.token);
    const { seed } = judge({ challenge: 'maze', program, roundSeed: SHORT_SIGHTED.seed });
    expect(roundMaps('maze', 77).map((map) => map.seed)).not.toContain(seed);
    await room.send(submit('maze', program), token);
    await room.send(FINISH);
    await room.send(begin('code', { challenges: ['maze'], seed: 77 }));
    await page.waitForFunction(() => document.querySelector<any>('gr-workbench')?.round.seed === 77);
    expect(await button(page, /^Map /).textContent()).toContain('Map 1/3');
  });

  test('too many loose blocks from elsewhere are named as the reason why nothing is saved', async () => {
    const { page } = await atWork(['corridor'], LAPTOP);
    await page.evaluate(
      (loose) =>
        document
          .querySelector('gr-block-editor')
          .dispatchEvent(new CustomEvent('edit', { detail: { program: [], loose } })),
      times(16, () => times(10, () => USE)),
    );
    await verdict(page, 'There are too many blocks to save. Remove some.');
  });
});
