import { describe, expect, test } from 'vitest';
import { robotOf } from '../../shared/games/arena/state.ts';
import { beside } from '../../shared/games/jewels/state.ts';
import { activityOf, begin, FINISH } from '../support/api.ts';
import { collect, freeMove, toAndFro } from '../support/arena.ts';
import {
  atSchool,
  button,
  hasChromium,
  holds,
  launch,
  MOVING,
  onPodium,
  PHONE,
  says,
} from '../support/browser.ts';
import { IS_LONG } from '../support/extent.ts';
import { longNames } from '../support/names.ts';
import { sharedServer } from '../support/processes.ts';
import { faultyProxy } from '../support/proxy.ts';
import { times, until } from '../support/scope.ts';

const KEYS = { north: 'ArrowUp', south: 'ArrowDown', west: 'ArrowLeft', east: 'ArrowRight' };

const hasEnergy = (page, energy: number) =>
  page.locator(`gr-cockpit div:has(> dt:text-is('Energy')) dd:text-is('${energy}')`).waitFor();

/** A round with a page and three players who stand still, so that the computer has no robot. */
async function round(options: object = PHONE) {
  const [server, browser] = [await sharedServer(), await launch()];
  const [room, proxy] = [await server.room({ game: 'jewels', mode: 'class' }), await faultyProxy(server.url)];
  const page = await browser.visit(atSchool(room.via(proxy.url).link('play')), { ...MOVING, ...options });
  const host = await room.join('host');
  const { id: seat } = await until(() => host.presence.players === 1 && host.room.seats[0]);
  const others = await Promise.all(times(3, () => room.join('play')));
  await until(() => host.presence.players === 4);
  await room.send(begin('arena', { seed: 1, seconds: 600 }));
  await page.locator('gr-cockpit').getByRole('gridcell', { name: 'your robot' }).waitFor();
  return { room, browser, proxy, page, host, seat, others, own: () => robotOf(host.state, seat) };
}

describe.skipIf(!hasChromium)('Arena', () => {
  test('shows your move before the server has it, and takes it back if the server refuses', async () => {
    const { room, proxy, page, host, seat, own } = await round();
    const [start, { direction }] = [own(), freeMove(host.state, seat)];
    proxy.set('hold');
    await page.keyboard.press(KEYS[direction]);
    await holds(page, beside(start, direction), 'your robot');
    await hasEnergy(page, 19);
    expect(own()).toEqual(start);

    await room.send({ type: 'freeze', frozen: true });
    proxy.set('none');
    await holds(page, start, 'your robot');
    await hasEnergy(page, 20);
    expect(own()).toEqual(start);
  });

  test('keeps going while a key or the pad is held, and says why a robot is out', async () => {
    const { page, host, seat, own } = await round({});
    const [there, back] = toAndFro(host.state, seat).map(({ direction }) => direction);
    const { row, col } = own();
    const gone = () => Math.abs(own().row - row) + Math.abs(own().col - col);
    await page.locator(`.key.${there}`).hover();
    await page.mouse.down();
    await until(() => gone() >= 2);
    await page.mouse.up();
    await page.keyboard.down(KEYS[back]);
    await until(() => own().commands >= 4 && gone() <= 1);
    await page.keyboard.up(KEYS[back]);

    await until(async () => {
      await page.keyboard.press(KEYS[freeMove(host.state, seat).direction], { delay: 100 });
      return own().energy === 0;
    });
    await says(page, /Out of energy! You keep your bag, and are back in \d+ s/);
  });

  test('follows a thumb that slides from one key to another', async () => {
    const { page, host, seat, own } = await round();
    const [there, back] = toAndFro(host.state, seat).map(({ direction }) => direction);
    const done = [];
    host.replica.applied.listen((delta) => delta.robot === own().id && done.push(delta.did));
    const devTools = await page.context().newCDPSession(page);
    for (const [type, way] of [
      ['touchStart', there],
      ['touchMove', back],
    ]) {
      const { x, y } = await page.locator(`.key.${way}`).boundingBox();
      await devTools.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x: x + 20, y: y + 20 }] });
      await until(() => done.includes(way));
    }
    expect(new Set(done)).toEqual(new Set([there, back]));
  });

  test('has a live top five and commentary, a podium, and a replay to share', async () => {
    const { room, browser, host, others } = await round();
    const [name] = longNames(1);
    await room.send({ type: 'rename', seat: others[0].seat, name });
    const [screen, watch] = [
      await browser.visit(room.link('screen')),
      await browser.visit(room.link('watch'), PHONE),
    ];
    await collect(others[0]);
    await room.send({ type: 'freeze', frozen: true });
    const { value } = robotOf((await room.state()).state, others[0].seat).bag;
    const leader = (page) => page.locator('.top-five li').first();
    await leader(screen)
      .filter({ hasText: name.split(' ')[0] })
      .getByText(`${value}`, { exact: true })
      .waitFor();
    await leader(watch).getByText(`${value}`, { exact: true }).waitFor();
    expect(await watch.content()).not.toContain(name.split(' ')[0]);

    await room.send({ type: 'freeze', frozen: false });
    await room.send(FINISH);
    await onPodium(screen, 1, new RegExp(`${value}`));
    const { id } = activityOf(host);
    await room.send({ type: 'dismiss-activity' });
    const replay = await browser.visit(room.link('watch').replace('#', `&activity=${id}#`));
    await replay.getByRole('gridcell', { name: 'robot of' }).first().waitFor();
    await onPodium(replay, 1, new RegExp(`${value}`));
  });

  test.runIf(IS_LONG)(
    'lets a Python function drive, which is marked as a program, and is tried at once between rounds',
    async () => {
      const { room, browser, page, own } = await round({});
      const screen = await browser.visit(room.link('screen'));
      await button(page, 'Python').click();
      await page.locator('.cm-line').first().waitFor();
      await button(page, 'Let it drive').click();
      await until(() => own().bag.count > 0, 90_000);
      await screen.locator('.top-five').getByRole('img', { name: 'a program' }).waitFor();

      await button(page, 'Python').click();
      await page.locator('.cm-content').press('ControlOrMeta+A');
      await page.keyboard.press('Backspace');
      await page.keyboard.insertText('def choose(): return nroth');
      await room.send(FINISH);
      await page.locator('.arena-result').waitFor();
      await page.keyboard.type(' or 1');
      await button(page, 'Let it drive').click();
      await page.getByRole('alert').getByText('nroth').waitFor({ timeout: 60_000 });
      await page.reload();
      await button(page, 'Python').click();
      await page.locator('.cm-line', { hasText: 'nroth or 1' }).waitFor();
    },
  );
});
