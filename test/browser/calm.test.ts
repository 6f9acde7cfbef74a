import { describe, expect, test } from 'vitest';
import { BUILT_IN_LESSONS } from '../../client/lessons/built-in.ts';
import { newLesson } from '../../shared/room/lesson.ts';
import { begin, FINISH, lessonOf, move, place, roomAt, STEP } from '../support/api.ts';
import { atSchool, button, counter, hasChromium, holds, launch, PHONE, says } from '../support/browser.ts';
import { RACE, STRAIGHT, TWO_JEWELS } from '../support/class.ts';
import { classroom } from '../support/classroom.ts';
import { IS_LONG } from '../support/extent.ts';
import { fromMenu, moreControls } from '../support/host.ts';
import { longNames } from '../support/names.ts';
import { sharedServer } from '../support/processes.ts';
import { until } from '../support/scope.ts';

/** The controls in sight, but for the steps and the names, and those of them that look like the main one. */
function controlsInSight() {
  const all = [
    ...document.querySelectorAll<HTMLElement>('button, a[href], select, input, textarea, summary'),
  ].filter(
    (control) =>
      control.checkVisibility() &&
      control.getBoundingClientRect().top < innerHeight &&
      !control.closest('gr-lesson-strip') &&
      !control.querySelector('.name-tag'),
  );
  const names = (controls) => controls.map((control) => control.ariaLabel ?? control.innerText.trim());
  return {
    all: names(all),
    main: names(
      all.filter(
        (control) =>
          control.matches('.primary, .pad .use') &&
          !(control.matches('.use') && document.querySelector('.primary')),
      ),
    ),
  };
}

async function hosting(body: object) {
  const { room, host, visit } = await classroom(body);
  await room.post('roster', { names: longNames(30) });
  const isCalm = async (seq: number, main: string | RegExp) => {
    await host.waitForFunction(
      (last) => document.querySelector<any>('.page').session?.connection.seq >= last,
      seq,
    );
    await host.evaluate(() => new Promise(requestAnimationFrame));
    const inSight = await host.evaluate(controlsInSight);
    expect(inSight.all.length, inSight.all.join()).toBeLessThanOrEqual(14);
    expect(inSight.main).toEqual([expect.stringMatching(main)]);
    return inSight.all;
  };
  return { room, host, visit, isCalm };
}

describe.skipIf(!hasChromium)('the home page', () => {
  test('gives a stranger a moving ocean in one click', async () => {
    const page = await (await launch()).visit(atSchool((await sharedServer()).url));
    await page.getByRole('heading', { name: /^Gridroom puts a live world/ }).waitFor();
    await button(page, 'Play Ocean').click();
    await counter(page, 'Epoch').filter({ hasText: /[1-9]/ }).waitFor();
    expect((await page.evaluate(controlsInSight)).main).toEqual(['Next epoch']);
  });

  test('gives a lesson in two, whose name the room has only while it lasts', async () => {
    const page = await (await launch()).visit(atSchool((await sharedServer()).url));
    await button(page, /^Guard the herd.*Ages 8–14 · 25 min$/s).click();
    await button(page, 'Start the lesson').click();
    await says(page, 'The orca at (12, 3) is stopped');
    await page.getByRole('heading', { name: 'Guard the herd' }).waitFor();
    await button(page, /^Step 4/).click();
    await page.locator('.lesson-prompt', { hasText: 'When is it worth waiting?' }).waitFor();
    await fromMenu(page, 'End the lesson');
    await button(page, 'End the lesson').click();
    await page.getByRole('heading', { name: 'Ocean' }).waitFor();
    expect(await page.locator('.lesson-prompt, gr-lesson-strip').count()).toBe(0);
  });

  test('no longer lists a room that was deleted elsewhere', async () => {
    const { room, host, server } = await classroom({ game: 'ocean', title: 'Gone' });
    await button(host, 'Next epoch').waitFor();
    await host.goto(atSchool(server.url));
    await host.getByRole('link', { name: /^Gone/ }).waitFor();
    await room.delete();
    await Promise.all([host.waitForResponse((response) => response.status() === 404), host.reload()]);
    await host.getByRole('link', { name: /^Gone/ }).waitFor({ state: 'detached' });
  });
});

describe.skipIf(!hasChromium)('the host has at most 14 controls in sight, and one main one', () => {
  test('in the lobby, in free play and in every activity', async () => {
    const { room, host, isCalm } = await hosting({ game: 'ocean', preset: 'living', seed: 1 });
    await fromMenu(host, 'Invite players');
    await isCalm(0, 'Start');
    await button(host, 'Start').click();
    expect(await isCalm(0, 'Next epoch')).not.toContain('Reset');
    for (const command of [STEP, { type: 'reset' }, STEP, place({ row: 0, col: 1 }), { type: 'clear' }])
      await isCalm(await room.send(command), 'Next epoch');
    for (const activity of ['predict', 'rescue', 'race', 'code']) {
      await isCalm(
        await room.send(begin(activity, { seed: activity === 'predict' ? undefined : 1 })),
        /Finish now|Reveal/,
      );
      await isCalm(await room.send(FINISH), 'Back to the board');
    }
    await room.send({ type: 'dismiss-activity' });
    await room.put('board', { game: 'jewels' });
    await host.locator('.pad').waitFor();
    for (const command of [move('east'), { type: 'retry' }]) await isCalm(await room.send(command), /use/i);
  });

  test.runIf(IS_LONG)('at every step of each kind of built-in lesson', async () => {
    const { room, host, isCalm } = await hosting({ game: 'ocean' });
    for (const lesson of BUILT_IN_LESSONS.filter(({ week = 0 }) => week < 4 || week > 9)) {
      const steps = await lesson.steps();
      await room.put('lesson', newLesson(lesson.title(), steps));
      for (const [step, { notes }] of steps.entries()) {
        const seq = await room.send({ type: 'go-to-step', step });
        await says(host, /Answer: (.*)/.exec(notes)[1]);
        await isCalm(seq, /Next step|Finish now|Reveal|End the lesson/);
      }
    }
  });
});

describe.skipIf(!hasChromium)('the keys', () => {
  test('of a clicker that sends arrows move through a lesson', async () => {
    const { room, host } = await classroom({ game: 'ocean' });
    await button(host, 'Next epoch').waitFor();
    await room.put(
      'lesson',
      lessonOf({ prompt: 'One' }, { prompt: 'Two', board: { game: 'jewels' } }, { prompt: 'Three' }),
    );
    for (const [key, prompt] of [
      ['ArrowRight', 'One'],
      ['ArrowDown', 'Two'],
      ['ArrowRight', 'Three'],
      ['ArrowLeft', 'Two'],
    ]) {
      await host.locator('.next:not([aria-disabled=true])').waitFor();
      await host.keyboard.press(key);
      await host.locator('.lesson-prompt', { hasText: prompt }).waitFor();
    }
    expect((await room.state()).state).toMatchObject({ game: 'jewels', turn: 0 });
  });

  test('drive the robot after a click in “Who drives”, and the focus outlives Retry', async () => {
    const { room, host } = await classroom({ game: 'jewels' });
    await moreControls(host);
    const list = host.getByLabel('Who drives');
    await list.dispatchEvent('pointerdown');
    await list.focus();
    await host.keyboard.press('ArrowDown');
    await holds(host, { row: 1, col: 0 }, 'robot');
    await host.keyboard.press('w');
    await holds(host, { row: 0, col: 0 }, 'robot');
    expect((await room.join('host')).room.settings.driving).toBe('rotating');
    for (const direction of ['east', 'west', 'east']) await room.send(move(direction));
    await host.locator('.pad .retry').press('Enter');
    await host.locator('.pad .key:focus').waitFor();
  });
});

describe.skipIf(!hasChromium)('the words are true', () => {
  test('of a driver who is offline, of a board that has been won, and of friends who have finished', async () => {
    const { room, host, visit } = await classroom({ ...TWO_JEWELS, mode: 'friends' });
    const [phone, friend, away] = [
      await visit('play', PHONE),
      await room.join('play'),
      (await room.post('seats')).body,
    ];
    await room.send({ type: 'pick-driver', seat: away.seat });
    await says(phone, /has the turn, but is offline/);
    await room.send(RACE);
    await says(phone, 'Finished: 0 of 2');
    for (const command of STRAIGHT) await (await until(() => friend.ownBoard)).send(command);
    await says(phone, 'Finished: 1 of 2');
    await button(phone, 'East').tap();
    await button(phone, 'Use').tap();
    await says(phone, 'Commands: 2');
    await room.send(FINISH);
    await says(phone, 'Race · Not finished: bag 100');
    expect(await host.locator('.ranking').innerText()).toContain('Not finished: bag 100');

    await room.put('board', { ...TWO_JEWELS, rules: 'classic', scenario: 'Size 3\nRed (0, 1)' });
    await room.send({ type: 'use' });
    for (const command of [{ type: 'hint' }, { type: 'play' }, RACE])
      expect((await room.post('commands', { command })).body.error.message).toContain('has been won');
  });
});

describe.skipIf(!hasChromium)('from one lesson to the next', () => {
  test('a reveal names the cell of the block, an end says so, and the class keeps its room', async () => {
    const [server, browser] = [await sharedServer(), await launch()];
    const host = await browser.visit(server.url);
    await host.getByRole('button', { name: /Who gets eaten/ }).click();
    await button(host, 'Start the lesson').waitFor();
    const { id, key } = JSON.parse(await host.evaluate(() => localStorage['gridroom:hosted']))[0];
    const room = roomAt(server.url, { id, keys: { host: key } });
    await room.post('seats');
    await room.send({ type: 'go-to-step', step: 6 });
    await button(host, 'Reveal').click();
    // The sea lion that blocks it began that epoch at (12, 6).
    await says(host, 'At epoch 5 it was blocked at (13, 9): sea lion.');

    await fromMenu(host, 'End the lesson');
    await host.getByRole('dialog').getByRole('button', { name: 'End the lesson' }).click();
    await button(host, 'Choose the next lesson').click();
    await host.getByRole('button', { name: /First programs/ }).click();
    await host.locator('dialog .start:focus').waitFor();

    await host.goto(server.url);
    await host.getByRole('button', { name: /Guard the herd/ }).click();
    await host
      .getByRole('dialog', { name: 'For which class?' })
      .getByRole('button', { name: /Players: 1/ })
      .click();
    await button(host, 'Start the lesson').waitFor();
    expect(host.url()).toContain(id);
    expect((await room.get('lesson')).body.title).toBe('Guard the herd');
  });
});
