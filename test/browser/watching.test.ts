import { describe, expect, test } from 'vitest';
import { activityOf, begin, call, lessonOf, place, STEP } from '../support/api.ts';
import { atSchool, button, counts, hasChromium, launch, onPodium, PHONE, says } from '../support/browser.ts';
import {
  DETOUR,
  enrol,
  finish,
  PREDICT,
  RACE,
  RESCUE,
  RIGHT,
  saving,
  start,
  STRAIGHT,
  TWO_HUNTS,
  TWO_JEWELS,
} from '../support/class.ts';
import { SOLUTIONS, submit } from '../support/code.ts';
import { blockOrcas } from '../support/exhibit.ts';
import { IS_LONG } from '../support/extent.ts';
import { longNames } from '../support/names.ts';
import { sharedServer } from '../support/processes.ts';
import { until } from '../support/scope.ts';

/** Every sentence that a page's commentary has had. */
async function commentaryOf(page) {
  await page.locator('.commentary').waitFor({ state: 'attached' });
  await page.evaluate(() => {
    const line = document.querySelector('.commentary');
    const heard = ((window as any).heard = []);
    new MutationObserver(() => heard.push(line.textContent)).observe(line, {
      subtree: true,
      childList: true,
      characterData: true,
    });
  });
  return (sentence: RegExp) =>
    until(async () =>
      (await page.evaluate(() => (window as any).heard)).find((heard) => sentence.test(heard)),
    );
}

describe.skipIf(!hasChromium)('a spectator', () => {
  test('is told of a block, a catch, a lead and a save, under generated names, and asks the server for none of it', async () => {
    const [room, browser] = [await (await sharedServer()).room(TWO_HUNTS), await launch()];
    const [ana, bruno] = [await room.join('play'), await room.join('play')];
    await room.send({ type: 'rename', seat: ana.seat, name: 'Ana' });
    const page = await browser.visit(room.link('watch'), PHONE);
    const hears = await commentaryOf(page);
    await page.waitForLoadState('networkidle');
    const asked = new Set();
    page.on('request', (request) => asked.add(/\/api\/rooms\/\w+\/(\w+)/.exec(request.url())?.[1]));

    await ana.send(place({ row: 0, col: 1 }));
    await room.send(STEP);
    await hears(/^Koala has stopped an orca with ice\.$/);
    await page.locator('gr-chart canvas').waitFor();
    await room.put('board', TWO_HUNTS);
    await room.send(STEP);
    await room.send(STEP);
    await hears(/^The last sea lion has been caught\.$/);

    const id = await start(room, RACE, TWO_JEWELS);
    await says(page, /Collect every jewel/i);
    await page.locator('.commentary:empty').waitFor({ state: 'attached' });
    for (const command of DETOUR) await ana.ownBoard.send(command);
    await hears(/^Koala takes the lead\.$/);
    await page.waitForTimeout(2500);
    for (const command of STRAIGHT) await bruno.ownBoard.send(command);
    await hears(/^Vega takes the lead\.$/);
    await room.send({ type: 'cancel-activity', activityId: id });

    await room.send(begin('guard', { seed: 1, epochsPerSecond: 2, iceWait: 1 }));
    await until(() => activityOf(ana));
    const stop = ana.replica.applied.listen(
      ({ type }) => type === 'guard-beat' && void blockOrcas(ana, [ana, bruno]),
    );
    await hears(/(Koala|Vega) has saved a sea lion|ice has saved|takes the lead/);
    stop();
    expect(await page.locator('body').innerText()).not.toContain('Ana');
    expect([...asked].filter((route) => route && route !== 'history')).toEqual([]);
  });

  test.runIf(IS_LONG)('replays each finale by its link, in a frame, while the lesson goes on', async () => {
    const [server, browser] = [await sharedServer(), await launch()];
    const room = await server.room(TWO_HUNTS);
    const [first, second] = await enrol(room, longNames(2));
    const played = {};
    for (const [command, board, best, other] of [
      [PREDICT, TWO_HUNTS, RIGHT, []],
      [RESCUE, TWO_HUNTS, saving(2), saving(1)],
      [RACE, TWO_JEWELS, STRAIGHT, DETOUR],
      [begin('code', { challenges: ['staircase'] }), undefined, submit('staircase', SOLUTIONS.staircase), []],
    ] as const) {
      const id = (played[command.activity] = await start(room, command, board));
      await first.play(id, best);
      await second.play(id, other);
      if (command.activity === 'code') await room.send({ type: 'finale', challenge: 'staircase' });
      await finish(room, id);
    }
    const host = await browser.visit(room.link('host'));
    await host.getByText('Share the finale').click();
    const link = await host.getByRole('textbox', { name: /Link to the finale/ }).inputValue();
    expect(new URL(link).search + new URL(link).hash).toBe(
      `?room=${room.id}&activity=${played['code']}#${room.keys.watch}`,
    );
    await room.put(
      'lesson',
      lessonOf({
        prompt: 'Something else',
        board: { game: 'ocean' },
        settings: { playing: true, frozen: true },
      }),
    );
    await room.send({ type: 'go-to-step', step: 0 });

    const page = await browser.visit(atSchool(`${server.url}healthz`, 'blog'), {
      ...PHONE,
      reducedMotion: 'reduce',
    });
    await page.setContent(
      `<body style="margin:0"><iframe src="${atSchool(room.link('watch'))}" width="340" height="560"></iframe>`,
    );
    const frame: any = page.frameLocator('iframe');
    for (const [name, show] of [
      ['Predict', 'gr-board'],
      ['Rescue', 'gr-rescue-show'],
      ['Race', 'gr-parade'],
      ['Code', 'gr-parade'],
    ]) {
      await frame.getByText('Earlier finales').click();
      await frame.getByRole('link', { name: new RegExp(`^${name}`) }).click();
      await frame.locator(`gr-finale-replay ${show}`).first().waitFor();
      await onPodium(frame, 1, /Koala/);
      expect(await frame.locator('body').innerText()).not.toMatch(
        new RegExp(`${first.name}|Something else|Frozen`),
      );
      expect(await frame.locator('html').evaluate(({ scrollWidth }) => scrollWidth)).toBeLessThanOrEqual(340);
      await frame.getByRole('link', { name: 'Watch live' }).click();
    }

    await page.goto(room.link('watch').replace('#', '&activity=gone#'));
    await says(page, 'This finale is not there');
  });

  test('sees a round of Guard again from its first epoch, and its fate only at the end', async () => {
    const [room, browser] = [await (await sharedServer()).room({ game: 'jewels' }), await launch()];
    await room.join('screen');
    const id = await start(room, begin('guard', { seed: 1, epochs: 4, epochsPerSecond: 30 }));
    await until(async () => (await room.get('results')).body.finished);
    const page = await browser.visit(room.link('watch').replace('#', `&activity=${id}#`));
    await counts(page, 'Epoch', 4);
    await says(page, /The orcas win|The sea lions are safe/);
    await button(page, 'Show the finale again').click();
    const seen = await page.locator('main').innerText();
    expect(seen).toMatch(/Epoch\s+[0-3]\s/);
    expect(seen).not.toMatch(/The orcas win|The sea lions are safe/);
  });
});

test('a watch link has a title and a picture for chat programs, and nothing of its room', async () => {
  const server = await sharedServer();
  const room = await server.room({ game: 'ocean', title: 'Ana’s class' });
  const tagsOf = async (query: string, headers?) => {
    const { text } = await call(server.url, `watch?room=${room.id}${query}`, { headers });
    expect(text).not.toMatch(new RegExp(`Ana|${room.id}|${room.keys.watch}|<b>`));
    return Object.fromEntries(
      Array.from(text.matchAll(/property="(\S+)" content="(.*?)"/g), ([, name, value]) => [name, value]),
    );
  };
  const tags = await tagsOf('');
  expect(tags).toMatchObject({
    'og:title': 'Watch live on Gridroom',
    'og:image': `${server.url}link-preview.png`,
  });
  expect((await tagsOf('&activity="><b>'))['og:title']).toBe('Watch the finale on Gridroom');
  const picture = Buffer.from(await (await fetch(tags['og:image'])).arrayBuffer());
  expect([picture.readUInt32BE(16), picture.readUInt32BE(20)]).toEqual(
    [tags['og:image:width'], tags['og:image:height']].map(Number),
  );
});
