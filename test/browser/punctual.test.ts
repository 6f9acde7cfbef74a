import { describe, expect, test } from 'vitest';
import { freeCells, STEP } from '../support/api.ts';
import {
  atSchool,
  button,
  cell,
  counts,
  hasChromium,
  holds,
  launch,
  MOVING,
  PHONE,
  says,
} from '../support/browser.ts';
import { classroom, emptyClassroom } from '../support/classroom.ts';
import { sharedServer } from '../support/processes.ts';
import { faultyProxy } from '../support/proxy.ts';
import { until } from '../support/scope.ts';
import { moreControls } from '../support/host.ts';

describe.skipIf(!hasChromium)('within seconds', () => {
  test('drivers take turns, and then vote with a live tally', async () => {
    const { visit, host } = await classroom({ game: 'jewels' });
    const ann = await visit('play', PHONE);
    await says(ann, 'Your turn to drive!');
    const bob = await visit('play', PHONE);
    await button(bob, 'East').tap();
    await says(bob, 'It is not your turn');
    await button(ann, 'East').tap();
    await says(host, 'Commands left: 9');

    await moreControls(host);
    await host.getByLabel('Who drives').selectOption({ label: 'the majority' });
    await says(bob, 'the earliest vote wins');
    await Promise.all([
      button(ann, 'South').tap(),
      button(bob, 'South').tap(),
      says(host, 'South 2'),
      says(bob, 'Your vote: South'),
    ]);
    await holds(host, { row: 1, col: 1 }, 'robot');
  });

  test('the projector shows a vote on the very first move', async () => {
    const { room, visit } = await emptyClassroom({ game: 'jewels' });
    await room.send({ type: 'configure', driving: 'voting' });
    const screen = await visit('screen');
    await says(screen, 'Players here: 0');
    const voter = await room.join('play');
    await Promise.all([voter.send({ type: 'move', direction: 'east' }), says(screen, 'East 1')]);
  });

  test('a tap shows at once as pending, and a silent link is called stale', async () => {
    const server = await sharedServer();
    const [room, proxy] = [await server.room(), await faultyProxy(server.url)];
    const page = await (await launch()).visit(atSchool(room.via(proxy.url).link('play')), PHONE);
    const [target] = freeCells((await room.state()).state).slice(-1);
    await button(page, 'Zoom').tap();
    await until(async () => (await cell(page, target).boundingBox()).width === 44);

    proxy.set('hold');
    await cell(page, target).tap();
    await holds(page, target, 'obstacle');
    expect((await room.state()).state.obstacles).toEqual([]);
    await page.getByText('this picture is stale').waitFor({ timeout: 5000 });
    proxy.set('none');
    await page.locator('gr-board.live').waitFor();
    expect((await room.state()).state.obstacles).toMatchObject([target]);
  });

  test('a jump is animated, but not a rewind, nor with reduced motion', async () => {
    const room = await (await sharedServer()).room({ game: 'ocean', preset: 'tiny' });
    const browser = await launch();
    const pages = [
      await browser.visit(room.links.watch, MOVING),
      await browser.visit(room.links.watch, { reducedMotion: 'reduce' }),
    ];
    /** How many different pictures each page paints for one command. */
    async function picturesFor(command, epoch) {
      for (const page of pages) {
        await page.locator('gr-board.live').waitFor();
        await page.evaluate(() => {
          const canvas = document.querySelector<HTMLCanvasElement>('canvas.figures');
          const seen = (window.seen = new Set());
          const look = () =>
            window.seen === seen && seen.add(canvas.toDataURL()) && requestAnimationFrame(look);
          return new Promise((resolve) => setTimeout(() => resolve(look()), 300));
        });
      }
      await room.send(command);
      await Promise.all(pages.map((page) => counts(page, 'Epoch', epoch)));
      // Longer than a hop and its splash.
      await pages[0].waitForTimeout(1000);
      return Promise.all(pages.map((page) => page.evaluate(() => window.seen.size - 1)));
    }
    const [moving, still] = await picturesFor(STEP, 1);
    expect([moving > 1, still]).toEqual([true, 1]);
    expect(await picturesFor({ type: 'reset' }, 0)).toEqual([1, 1]);
  });
});
