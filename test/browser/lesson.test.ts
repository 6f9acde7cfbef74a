import { describe, expect, test } from 'vitest';
import { startGame } from '../../shared/games/registry.ts';
import { place, STEP } from '../support/api.ts';
import {
  atSchool,
  button,
  cell,
  counts,
  hasChromium,
  holds,
  launch,
  OLD_PROJECTOR,
  PHONE,
  says,
} from '../support/browser.ts';
import { classroom, downloaded, emptyClassroom } from '../support/classroom.ts';
import { fromMenu, moreControls } from '../support/host.ts';
import { sharedServer } from '../support/processes.ts';
import { scan } from '../support/qr.ts';
import { times, until } from '../support/scope.ts';

const chartOf = (page) =>
  page.locator('gr-chart').evaluate((chart) => [...new Set(chart.rows.map(([turn]) => turn))].join());

describe.skipIf(!hasChromium)('a lesson', () => {
  const TINY = { game: 'ocean', preset: 'tiny' };

  test("the projector's QR code seats a phone, and shrinks when the lesson begins", async () => {
    const { room, browser, host } = await classroom(TINY);
    const [screen] = await Promise.all([
      host.context().waitForEvent('page'),
      host.getByRole('link', { name: 'Projector' }).click(),
    ]);
    await screen.setViewportSize(OLD_PROJECTOR.viewport);
    const qrWidth = async () => (await screen.locator('.qr').boundingBox()).width;
    // The side is fitted again after the window or the typeface has changed, up to a second later.
    await until(async () => (await qrWidth()) > 350);
    expect(screen.url()).not.toContain(room.keys.host);
    const phone = await browser.visit(await scan(screen.locator('.qr')), PHONE);
    await says(screen, 'Players here: 1');
    await cell(phone, { row: 4, col: 2 }).tap();
    await holds(screen, { row: 4, col: 2 }, 'obstacle placed by Koala');
    await room.send(STEP);
    await counts(screen, 'Epoch', 1);
    expect(await qrWidth()).toBeLessThan(150);
    expect([...browser.foreign]).toEqual([]);
  });

  test('the host steps with a clicker and freezes with a key, and sees who has followed', async () => {
    const { visit, host } = await classroom(TINY);
    const phone = await visit('play', PHONE);
    await counts(phone, 'Epoch', 0);
    await host.keyboard.press('PageDown');
    await counts(phone, 'Epoch', 1);
    await moreControls(host);
    await says(host, 'Devices that show the latest board: 1 of 1');
    await host.keyboard.press('f');
    await says(phone, 'The host has frozen the board');
    await button(host, 'Unfreeze players').click();
    await says(phone, 'Tap water to place an obstacle');
  });

  test('an animal says why it did that, also to a late joiner who never saw the epoch', async () => {
    const { room, visit } = await emptyClassroom(TINY);
    const phone = await visit('play', PHONE);
    await counts(phone, 'Epoch', 0);
    await room.send(place({ row: 4, col: 2 }));
    await room.send(STEP);
    const late = await visit('watch');
    await cell(late, { row: 0, col: 0 }).click();
    await says(late, 'Last epoch it jumped from (5, 5) to an empty cell.');
    await says(late, '1 of 3');
    await counts(phone, 'Epoch', 1);
    await cell(phone, { row: 3, col: 2 }).tap();
    await says(phone, 'Last epoch it jumped from (3, 3) and ate a sea lion.');
  });

  test('looking back is private, and a rewind takes everyone and the chart along until it is undone', async () => {
    const { visit, host } = await classroom(TINY);
    const [screen, spectator] = [await visit('screen'), await visit('watch')];
    for (const _ of times(4, Number)) await button(host, 'Next epoch').click();
    await counts(spectator, 'Epoch', 4);
    await spectator.getByRole('slider').fill('3');
    await counts(spectator, 'Epoch', 3);
    await counts(screen, 'Epoch', 4);

    await moreControls(host);
    await host.getByRole('slider').fill('2');
    await counts(host, 'Epoch', 2);
    await button(host, 'Rewind everyone to here').click();
    for (const page of [screen, spectator]) await counts(page, 'Epoch', 2);
    await spectator.getByText('Live', { exact: true }).waitFor();
    await until(async () => (await chartOf(screen)) === '0,1,2');
    await button(host, 'Undo the rewind').click();
    await until(async () => (await chartOf(screen)) === '0,1,2,3,4');
  });

  test('the history and the board are saved as files', async () => {
    const { room, host } = await classroom(TINY);
    await room.send(STEP);
    await counts(host, 'Epoch', 1);
    await fromMenu(host, 'Settings');
    expect((await downloaded(host, 'History (CSV)')).trim().split('\n')).toHaveLength(3);
    const scenario = await downloaded(host, 'Board as a scenario');
    expect(startGame('ocean', { scenario }, 0)).toEqual((await room.state()).state);
  });

  test('the ocean starts again with its obstacles', async () => {
    const { room, host } = await classroom(TINY);
    await room.send(place({ row: 4, col: 2 }));
    await room.send(STEP);
    await counts(host, 'Epoch', 1);
    await fromMenu(host, 'Settings');
    await button(host, 'Start again with these obstacles').click();
    await counts(host, 'Epoch', 0);
    await holds(host, { row: 4, col: 2 }, 'obstacle');
  });

  test('deleting the room tells the phones, and takes the host home', async () => {
    const { visit, host } = await classroom(TINY);
    const phone = await visit('play', PHONE);
    await counts(phone, 'Epoch', 0);
    await fromMenu(host, 'Settings');
    await button(host, 'Delete the room').click();
    await says(phone, 'This room no longer exists');
    await says(host, 'Got a code?');
  });

  test('a student keeps their seat through reloads and a retyped code, in a room that is locked to others', async () => {
    const { server, room, browser, host } = await classroom({ game: 'ocean' });
    const home = atSchool(server.url);
    const typeCode = async (page, code) => {
      await page.getByRole('textbox', { name: 'Got a code?' }).fill(code);
      await page.keyboard.press('Enter');
    };
    const student = await browser.visit(home, PHONE);
    await typeCode(student, 'AAA AA0');
    await says(student, 'No room has this code');
    await typeCode(student, room.code.toLowerCase().replace(/^.../, '$& '));
    await says(student, 'Koala');

    await fromMenu(host, 'Settings');
    await host.getByLabel('Lock the room to newcomers').click();
    await until(() => host.getByLabel('Lock the room to newcomers').isChecked());
    for (const _ of times(3, Number)) await student.reload();
    await student.goto(home);
    await typeCode(student, room.code);
    await says(student, 'Koala');
    await says(await browser.visit(atSchool(room.links.play)), 'This room is locked');
    expect(await host.locator('.roster li').count()).toBe(1);
  });

  test('the host finds the room again on the home page', async () => {
    const { server, host } = await classroom({ game: 'ocean', title: '3B' });
    await counts(host, 'Epoch', 0);
    await host.goto(atSchool(server.url));
    await host.getByRole('link', { name: '3B' }).click();
    await button(host, 'Next epoch').waitFor();
  });

  test('a student is removed, and comes back by themselves when they are let in', async () => {
    const { visit, host } = await classroom({ game: 'ocean' });
    const student = await visit('play', PHONE);
    await counts(student, 'Epoch', 0);
    await button(host, 'Koala').click();
    await button(host, 'Remove from the room').click();
    await says(student, 'The host has removed you');
    await host.getByText('Removed: 1').click();
    await button(host, 'Koala').click();
    await button(host, 'Let back in').click();
    await counts(student, 'Epoch', 0);
  });

  test('links are copied on plain HTTP, said to be private, and renewed', async () => {
    const { room, visit, host } = await classroom({ game: 'ocean' });
    const spectator = await visit('watch');
    await fromMenu(host, 'Share links');
    await says(host, 'only on this network');
    const group = host.getByRole('group', { name: 'Spectator link' });
    await group.getByRole('button', { name: 'Copy' }).click();
    await says(host, 'Copied');
    await group.getByRole('button', { name: 'Renew this link' }).click();
    await says(spectator, 'This link no longer works');

    await spectator.getByRole('link', { name: 'Join with a code' }).click();
    const field = spectator.getByRole('textbox', { name: 'Got a code?' });
    await field.press('ControlOrMeta+v');
    expect(await field.inputValue()).toBe(atSchool(room.links.watch));
  });

  test('a host on localhost shares an address that phones can reach, and chooses among several', async () => {
    // The server stays on loopback. Only the list of its addresses, on its way to the page, is made up.
    const room = await (await sharedServer()).room();
    const page = await (await launch()).visit('about:blank');
    const lan = ['http://wifi.test:3000/', 'http://cable.test:3000/'];
    await page.routeWebSocket(/socket\.io/, (client) => {
      client
        .connectToServer()
        .onMessage((frame) => client.send(String(frame).replace('"lan":[]', `"lan":${JSON.stringify(lan)}`)));
    });
    await page.goto(room.links.host);
    await fromMenu(page, 'Share links');
    const code = page.locator('dialog .qr');
    expect(await scan(code)).toBe(`${lan[0]}join#${room.code}`);
    await page.getByLabel('Network address').selectOption({ label: 'cable.test:3000' });
    await until(async () => (await scan(code)) === `${lan[1]}join#${room.code}`);
    await page.goto(room.links.screen);
    await says(page, 'cable.test:3000');
  });

  test('after a minute alone, the host gets a hint about firewalls', async () => {
    const room = await (await sharedServer()).room();
    const page = await (await launch()).visit('about:blank');
    await page.clock.install();
    await page.goto(room.links.host);
    await fromMenu(page, 'Invite players');
    await says(page, 'Waiting for the first phone…');
    expect(await page.getByText('firewall').isVisible()).toBe(false);
    await page.clock.fastForward(61_000);
    await says(page, 'firewall');
  });

  test('the page says whose obstacle blocked an animal, when nothing moves, and when the ocean repeats', async () => {
    const scenario = {
      size: 3,
      animals: [{ riga: 0, colonna: 2, tipo: 0, delta_riga: 0, delta_colonna: 1 }],
    };
    const { room, visit, host } = await classroom({ game: 'ocean', scenario });
    const phone = await visit('play', PHONE);
    await counts(phone, 'Epoch', 0);
    for (const epoch of [1, 2, 3]) {
      await room.send(STEP);
      await counts(phone, 'Epoch', epoch);
    }
    await says(phone, 'repeats itself every 3 epochs');
    await cell(phone, { row: 0, col: 0 }).tap();
    await says(host, 'Nothing can move any more.');
    await room.send(STEP);
    await cell(host, { row: 0, col: 2 }).click();
    await says(host, '(2 + 1) mod 3 = 0');
    await says(host, 'blocked by the obstacle that Koala placed');

    await host.keyboard.press('PageUp');
    await button(host, 'Fork a new room from here').click();
    await says(host, 'Nobody has joined yet.');
    await counts(host, 'Epoch', 3);
  });

  test('the pages follow the browser into Italian, refusals included, and the switch into Portuguese', async () => {
    const { visit } = await emptyClassroom({ game: 'jewels', mode: 'friends' });
    const page = await visit('play', { locale: 'it-IT' });
    await button(page, 'Nord').click();
    await says(page, 'La mappa finisce lì.');
    await page.getByLabel('Lingua').selectOption('pt');
    await page.getByRole('gridcell', { name: 'Linha 0, coluna 0: robô' }).waitFor();
    await page.reload();
    await button(page, 'Norte').waitFor();
    expect(await page.locator('html').getAttribute('lang')).toBe('pt');
  });
});
