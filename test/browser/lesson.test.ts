import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { solve } from '../../shared/games/jewels/solver.ts';
import { KEYS } from '../../shared/games/jewels/state.ts';
import { startGame } from '../../shared/games/registry.ts';
import { call, STEP } from '../support/api.ts';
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
import { serverProcess } from '../support/processes.ts';
import { scan } from '../support/qr.ts';
import { times, until } from '../support/scope.ts';

async function downloaded(page, name: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await file.path(), 'utf8');
}

async function classroom(body: object, flags: string[] = []) {
  const server = await serverProcess(flags);
  const room = await server.room({ mode: 'class', ...body });
  const browser = await launch();
  const visit = (role: string, options?: object) => browser.visit(atSchool(room.links[role]), options);
  const host = await visit('host');
  host.on('dialog', (question) => question.accept());
  return { server, room, browser, visit, host };
}

const chartOf = (page) =>
  page.locator('gr-chart').evaluate((chart) => [...new Set(chart.rows.map(([turn]) => turn))].join());

describe.skipIf(!hasChromium)('a lesson', () => {
  test('from the QR code to the deleted room, through host, screen, phone and spectator', async () => {
    const { server, room, browser, visit, host } = await classroom({ game: 'ocean', preset: 'tiny' });
    const [screen] = await Promise.all([
      host.context().waitForEvent('page'),
      host.getByRole('link', { name: 'Projector' }).click(),
    ]);
    await screen.setViewportSize(OLD_PROJECTOR.viewport);
    const qrWidth = async () => (await screen.locator('.qr').boundingBox()).width;
    expect([(await qrWidth()) > 350, screen.url().includes(room.keys.host)]).toEqual([true, false]);
    const phone = await browser.visit(await scan(screen.locator('.qr')), PHONE);
    const spectator = await visit('watch');
    await says(screen, 'Players here: 1');

    await cell(phone, { row: 4, col: 2 }).tap();
    await holds(screen, { row: 4, col: 2 }, 'obstacle placed by Koala');
    await host.keyboard.press('PageDown');
    await counts(screen, 'Epoch', 1);
    await says(host, '1 of 1 on epoch 1');
    expect(await qrWidth()).toBeLessThan(150);

    // A late joiner, who never saw the epoch, is told why too.
    const late = await visit('watch');
    await cell(late, { row: 0, col: 0 }).click();
    await says(late, 'Last epoch it jumped from (5, 5) to an empty cell.');
    await says(late, '1 of 3');
    await cell(phone, { row: 3, col: 2 }).tap();
    await says(phone, 'Last epoch it jumped from (3, 3) and ate a sea lion.');

    await host.keyboard.press('f');
    await says(phone, 'The host has frozen the board');
    await button(host, 'Freeze players').click();
    for (const _ of times(3, Number)) await button(host, 'Next epoch').click();
    await counts(spectator, 'Epoch', 4);
    await spectator.getByRole('slider').fill('3');
    await counts(spectator, 'Epoch', 3);
    await counts(phone, 'Epoch', 4);

    await host.getByRole('slider').fill('2');
    await counts(host, 'Epoch', 2);
    await button(host, 'Rewind everyone to here').click();
    for (const page of [screen, phone, spectator]) await counts(page, 'Epoch', 2);
    await spectator.getByText('Live', { exact: true }).waitFor();
    await until(async () => (await chartOf(screen)) === '0,1,2');
    await button(host, 'Undo the rewind').click();
    await until(async () => (await chartOf(screen)) === '0,1,2,3,4');

    await button(host, 'Settings').click();
    expect((await downloaded(host, 'History (CSV)')).trim().split('\n')).toHaveLength(6);
    expect(startGame('ocean', { scenario: await downloaded(host, 'Board as a scenario') }, 0)).toEqual(
      (await room.state()).state,
    );
    await button(host, 'Start again with these obstacles').click();
    await counts(phone, 'Epoch', 0);
    await holds(phone, { row: 4, col: 2 }, 'obstacle');

    await button(host, 'Settings').click();
    await button(host, 'Delete the room').click();
    await says(phone, 'This room no longer exists');
    await says(host, 'Got a code?');
    expect([...browser.requested]).toEqual([new URL(atSchool(server.url)).origin]);
  });

  test('a student keeps their seat through reloads and a retyped code, is removed and let back; the host finds the room again', async () => {
    const { server, room, browser, host } = await classroom({ game: 'ocean', title: '3B' });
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

    await button(host, 'Settings').click();
    await host.getByLabel('Lock the room to newcomers').click();
    await until(() => host.getByLabel('Lock the room to newcomers').isChecked());
    for (const _ of times(3, Number)) await student.reload();
    await student.goto(home);
    await typeCode(student, room.code);
    await says(student, 'Koala');
    await says(await browser.visit(atSchool(room.links.play)), 'This room is locked');

    await host.goto(home);
    await host.getByRole('link', { name: '3B' }).click();
    await button(host, 'Koala').click();
    expect(await host.locator('.roster li').count()).toBe(1);
    await button(host, 'Remove from the room').click();
    await says(student, 'The host has removed you');
    await button(host, /Koala/).click();
    await button(host, 'Let back in').click();
    await counts(student, 'Epoch', 0);
  });

  test('links are copied on plain HTTP, said to be private, and renewed', async () => {
    const { room, visit, host } = await classroom({ game: 'ocean' });
    const spectator = await visit('watch');
    await button(host, 'Share').click();
    await says(host, 'only on this network');
    const group = host.getByRole('group', { name: 'Spectator link' });
    await group.getByRole('button', { name: 'Copy' }).click();
    await says(host, 'Copied');
    await group.getByRole('button', { name: 'Renew this link' }).click();
    await says(spectator, 'This link no longer works');

    await spectator.getByRole('link', { name: 'Join with a code' }).click();
    const field = spectator.getByRole('textbox', { name: 'Got a code?' });
    await field.evaluate((input) => input.removeAttribute('maxlength'));
    await field.press('ControlOrMeta+v');
    expect(await field.inputValue()).toBe(atSchool(room.links.watch));
  });

  test('a host on localhost shares an address that phones can reach, and chooses among several', async () => {
    // The server stays on loopback. Only the list of its addresses, on its way to the page, is made up.
    const room = await (await serverProcess()).room();
    const page = await (await launch()).visit('about:blank');
    const lan = ['http://wifi.test:3000/', 'http://cable.test:3000/'];
    await page.routeWebSocket(/socket\.io/, (client) => {
      client
        .connectToServer()
        .onMessage((frame) => client.send(String(frame).replace('"lan":[]', `"lan":${JSON.stringify(lan)}`)));
    });
    await page.goto(room.links.host);
    await button(page, 'Share').click();
    const code = page.locator('dialog .qr');
    expect(await scan(code)).toBe(`${lan[0]}join#${room.code}`);
    await page.getByLabel('Network address').selectOption({ label: 'cable.test:3000' });
    await until(async () => (await scan(code)) === `${lan[1]}join#${room.code}`);
    await page.goto(room.links.screen);
    await says(page, 'cable.test:3000');
  });

  test('after a minute alone, the host gets a hint about firewalls', async () => {
    const room = await (await serverProcess()).room();
    const page = await (await launch()).visit('about:blank');
    await page.clock.install();
    await page.goto(room.links.host);
    await says(page, 'Nobody has joined yet.');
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

  test('drivers take turns, and then vote with a live tally', async () => {
    const { visit, host } = await classroom({ game: 'jewels' });
    const ann = await visit('play', PHONE);
    await says(ann, 'Your turn to drive!');
    const bob = await visit('play', PHONE);
    await button(bob, 'East').tap();
    await says(bob, 'It is not your turn');
    await button(ann, 'East').tap();
    await says(host, 'Commands left: 9');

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
    const { room, visit } = await classroom({ game: 'jewels' });
    await room.send({ type: 'configure', driving: 'voting' });
    const screen = await visit('screen');
    await says(screen, 'Players here: 0');
    const voter = await room.join('play');
    await Promise.all([voter.send({ type: 'move', direction: 'east' }), says(screen, 'East 1')]);
  });

  test('the pages follow the browser into Italian, refusals included, and the switch into Portuguese', async () => {
    const { visit } = await classroom({ game: 'jewels', mode: 'friends' });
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

describe.skipIf(!hasChromium)('an activity', () => {
  test('Rescue: phones switch by themselves, the wall ranks, the host replays, and all come back', async () => {
    const { room, visit, host } = await classroom({ game: 'ocean' });
    const [phone, screen, spectator] = [
      await visit('play', PHONE),
      await visit('screen'),
      await visit('watch'),
    ];
    await room.send(STEP);
    await button(host, 'Rescue').click();
    await says(phone, 'Obstacles: 0 of 3');
    await phone.getByRole('gridcell', { name: 'empty' }).first().tap();
    await says(phone, 'Obstacles: 1 of 3');
    await phone.reload();
    await says(phone, 'Obstacles: 1 of 3');
    await button(phone, 'Run').tap();
    await says(phone, 'Your best:');
    const { score } = (await room.get('results')).body.results[0];
    for (const page of [screen, spectator])
      await page.locator('.wall li').getByText(`${score}`, { exact: true }).waitFor();

    await host.locator('.wall').getByRole('button', { name: 'Koala' }).press('Enter');
    await button(host, 'Replay').click();
    await screen.locator('.spotlight').getByRole('gridcell', { name: 'obstacle placed by Koala' }).waitFor();
    await button(host, 'Finish now').click();
    for (const page of [phone, screen]) await counts(page, 'Epoch', 1);
    await says(screen, 'Doing nothing saves');
    expect(await downloaded(host, 'Results (CSV)')).toMatch(
      new RegExp(`^seat,name,rank,score\n\\w+,Koala,1,${score}\n$`),
    );
  });

  test('Race: a late joiner plays by keyboard, undoes, and finishes', async () => {
    const scenario = 'Size 4\nRed - (0, 3)\nBlue - (2, 2)\nTree - (1, 1)';
    const { room, visit, host } = await classroom({ game: 'jewels', scenario });
    await host.getByText('Options').click();
    await host.getByLabel('Use the present board').click();
    await button(host, 'Race').click();
    await button(host, 'Finish now').waitFor();
    const route = solve((await room.join('watch')).room.activity.puzzle);
    const keys = route.map(
      (command) => [...KEYS].find(([, bound]) => JSON.stringify(bound) === JSON.stringify(command))[0],
    );
    const page = await visit('play');
    await says(page, 'Commands: 0');
    await page.keyboard.press(keys[0]);
    await says(page, 'Commands: 1');
    await button(page, 'Undo').press('Enter');
    await says(page, 'Commands: 0');
    for (const key of keys) await page.keyboard.press(key);
    await says(page, `Your best: ${route.length} (rank 1)`);
    await button(host, 'Finish now').click();
    await page.getByRole('row', { name: `1 Koala ${route.length}` }).waitFor();
    await counts(page, 'Bag value', 0);

    await counts(host, 'Jewels', 0);
    await host.getByRole('row', { name: '1 Koala' }).getByRole('button').click();
    // The shared robot has not moved, so these are the counters of the replay, which holds its last board.
    await counts(host, 'Jewels', 2);
    await counts(host, 'Bag value', 110);
  });

  test('Predict: the host picks an animal, players guess in secret, and the reveal shows the heat map', async () => {
    const { visit, host } = await classroom({ game: 'ocean', preset: 'tiny' });
    const [ann, bob, screen] = [await visit('play', PHONE), await visit('play'), await visit('screen')];
    await cell(host, { row: 5, col: 5 }).click();
    await button(host, 'Predict').click();
    await says(ann, 'Where will it be at epoch 3?');
    await cell(ann, { row: 2, col: 2 }).tap();
    await says(ann, 'Your guess: (2, 2)');
    await button(bob, 'It will be eaten').press('Enter');
    await says(screen, 'Guesses so far: 2 of 2');
    await holds(screen, { row: 2, col: 2 }, 'empty');

    await button(host, 'Reveal').click();
    await says(screen, 'It ended at (2, 2).');
    await holds(screen, { row: 2, col: 2 }, 'sea lion, the animal to predict, guesses: 1');
    await counts(screen, 'Epoch', 3);
    await screen.getByRole('row', { name: '1 Koala 1' }).waitFor();
    await bob.getByRole('row', { name: '2 Vega 0' }).waitFor();
  });
});

test('pages have a strict content security policy, and assets are compressed and cached for good', async () => {
  const { url } = await serverProcess();
  const { headers, text } = await call(url, 'play');
  expect(headers.get('content-security-policy')).toMatch(
    /^default-src 'none';script-src 'self';style-src 'self';.*connect-src 'self';/,
  );
  const asset = await call(url, /src="\.\/(.*?)"/.exec(text)[1], { headers: { 'accept-encoding': 'gzip' } });
  expect([asset.headers.get('content-encoding'), asset.headers.get('cache-control')]).toEqual([
    'gzip',
    'public,max-age=31536000,immutable',
  ]);
});
