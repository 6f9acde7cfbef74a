import { describe, expect, test } from 'vitest';
import { population } from '../../shared/games/ocean/state.ts';
import { activityOf, lessonOf, roomAt } from '../support/api.ts';
import { atSchool, button, cell, hasChromium, launch, PHONE, says } from '../support/browser.ts';
import { settableClock, skip, skipWait } from '../support/clock.ts';
import { EXHIBIT, playRound } from '../support/exhibit.ts';
import { fromMenu } from '../support/host.ts';
import { serverProcess, sharedServer } from '../support/processes.ts';
import { until } from '../support/scope.ts';

describe.skipIf(!hasChromium)('a screen that runs itself', () => {
  test('from one click on the home page, through a passer-by’s round and a crash, to the next visitor', async () => {
    const clock = settableClock();
    const [server, browser] = [await serverProcess([], { nodeFlags: clock.nodeFlags }), await launch()];
    const screen = await browser.visit(atSchool(server.url));
    await screen.getByText('Ready-made lessons').scrollIntoViewIfNeeded();
    await button(screen, 'Start an exhibit').click();
    await says(screen, 'Can you save the sea lions?');
    const code = (await screen.locator('.code').innerText()).replace(' ', '');
    const { id, key } = JSON.parse(await screen.evaluate(() => localStorage['gridroom:hosted']))[0];
    const room = roomAt(server.url, { id, keys: { host: key } });
    const host = await room.join('host');

    await room.send({ type: 'pause' });
    const phone = await browser.visit(atSchool(`${server.url}join#${code}`), PHONE);
    await says(phone, 'Tap the water to place ice in the orcas’ way.');
    await says(phone, 'The round begins in');
    // A finger that lands on an animal has meant the water beside it.
    await cell(phone, host.state.animals[0]).tap();
    await until(() => host.state.obstacles.length === 1);
    await screen.locator('.arrivals', { hasText: 'Koala' }).waitFor();
    await screen.locator('[role=gridcell][aria-label*="placed by Koala"]').waitFor();

    await skipWait(clock, host);
    await says(screen, /Together, keep \d+ sea lions alive for 20 epochs/);
    const token = await phone.evaluate((room) => JSON.parse(localStorage['gridroom:seats'])[room], id);
    const fingers = await room.via(server.url).join('host', { token });
    await playRound(clock, host, [fingers], 10);
    await server.kill();
    await says(screen, 'Connection lost');
    await server.start();
    await until(() => host.status === 'live' && fingers.status === 'live');
    await playRound(clock, host, [fingers]);
    const share = Math.round((100 * population(activityOf(host).closing, 'sea-lion')) / 24);
    await screen.locator('.best-of-day', { hasText: new RegExp(`${share}% .*Koala`, 's') }).waitFor();
    await phone.locator('.own-result').waitFor();
    expect(await phone.locator('.own-mark').count()).toBe(0);

    // The visitor walks away, and comes back with the same link when their seat has been freed.
    const link = phone.url();
    fingers.close();
    await phone.goto('about:blank');
    await until(() => host.presence.players === 0);
    await skipWait(clock, host);
    await says(screen, 'Can you save the sea lions?');
    await room.send({ type: 'pause' });
    await skip(clock, host, 61_000);
    await until(() => host.room.seats.length === 0);
    await phone.goto(link);
    await phone.locator('.me', { hasText: 'Vega' }).waitFor();
  });

  test('after an error of its own, the exhibit’s page loads again', async () => {
    const [room, browser] = [await (await sharedServer()).room(EXHIBIT), await launch()];
    const screen = await browser.visit('about:blank');
    await screen.clock.install();
    await screen.goto(room.link('screen'));
    await says(screen, 'Can you save the sea lions?');
    await screen.evaluate(() =>
      dispatchEvent(new ErrorEvent('error', { error: new Error('Something broke.') })),
    );
    let hasReloaded = false;
    screen.once('load', () => (hasReloaded = true));
    // A reload cuts the wait short.
    await until(
      () =>
        screen.clock.runFor(1000).then(
          () => hasReloaded,
          () => hasReloaded,
        ),
      60_000,
    );
    await says(screen, 'Can you save the sea lions?');
  });

  test('the editor sets a step’s time and the loop, and the projector counts down', async () => {
    const [room, browser] = [await (await sharedServer()).room(), await launch()];
    await room.put('lesson', lessonOf({ prompt: 'One' }, { prompt: 'Two', after: 1 }));
    const [host, screen] = [await browser.visit(room.link('host')), await browser.visit(room.link('screen'))];
    await fromMenu(host, 'Lessons');
    const first = host.getByRole('group', { name: 'Step 1' });
    await first.getByText('Board and activity').click();
    await first.getByLabel('Go on by itself, after so many seconds').fill('2');
    await host.getByLabel('After the last step, begin again').check();
    await until(async () => (await room.get('lesson')).body.loop);
    expect((await room.get('lesson')).body.steps).toEqual([
      { prompt: 'One', after: 2 },
      { prompt: 'Two', after: 1 },
    ]);
    const viewer = await room.join('watch');
    const steps = [];
    viewer.replica.applied.listen((delta) => delta.type === 'lesson-moved' && steps.push(delta.lesson.step));
    await host.getByRole('dialog').getByRole('button', { name: 'Start the lesson' }).click();
    await says(screen, 'Next step in');
    await host.close();
    await until(() => steps.length >= 3);
    expect(steps.slice(0, 3)).toEqual([0, 1, 0]);
  });

  test('any friend starts a round, and asks for the rematch', async () => {
    const [room, browser] = [
      await (await sharedServer()).room({ game: 'jewels', mode: 'friends' }),
      await launch(),
    ];
    const [ann, bob] = [
      await browser.visit(room.link('play'), PHONE),
      await browser.visit(room.link('play'), PHONE),
    ];
    await button(ann, 'Start a round').tap();
    await bob.getByRole('timer').waitFor();
    await room.send({ type: 'finish-activity' });
    await button(bob, 'Rematch').tap();
    await ann.getByRole('timer').waitFor();
    expect((await room.get('activities')).body.activities.map(({ finished }) => finished)).toEqual([
      true,
      false,
    ]);
  });
});
