import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { builtPages } from '../../server/http/pages.ts';
import { atSchool, button, counts, hasChromium, launch, PHONE, says } from '../support/browser.ts';
import { classroom, emptyClassroom } from '../support/classroom.ts';
import { HOUR_MS } from '../support/clock.ts';
import { fromMenu } from '../support/host.ts';
import { sharedServer } from '../support/processes.ts';
import { scan } from '../support/qr.ts';
import { ROOT, times, until } from '../support/scope.ts';
import { testRoom } from '../support/server.ts';

async function renewHostLink(host) {
  await fromMenu(host, 'Share links');
  await host.getByText('Projector, embedding and host links').click();
  await host
    .getByRole('group', { name: 'Host link' })
    .getByRole('button', { name: 'Renew this link' })
    .click();
}

test.skipIf(!hasChromium)(
  'a player whose Wi-Fi drops as an activity starts comes back by themselves',
  async () => {
    const { room, visit } = await emptyClassroom({ game: 'ocean', preset: 'tiny' });
    const player = await visit('play', PHONE);
    await counts(player, 'Epoch', 0);
    await player.route('**/*.js', (route) => route.abort());
    await room.send({ type: 'start-activity', activity: 'rescue', from: 'present' });
    await says(player, 'There is no connection to the server');
    await player.unroute('**/*.js');
    await button(player, 'Run').waitFor();
    expect((await room.get('results')).body.results).toHaveLength(1);
  },
);

describe.skipIf(!hasChromium)('the host', () => {
  test('renews their own link: this browser keeps the room, and a leaked link is cut off', async () => {
    const { server, room, visit, host } = await classroom({ game: 'ocean', title: '8A' });
    const thief = await visit('host');
    await counts(thief, 'Epoch', 0);
    await Promise.all([host.waitForEvent('load'), renewHostLink(host)]);
    await says(thief, 'This link no longer works');
    await button(host, 'Next epoch').click();
    await counts(host, 'Epoch', 1);
    expect((await room.get('state')).code).toBe('bad-key');

    await host.goto(atSchool(server.url));
    await host.getByRole('link', { name: '8A' }).click();
    await counts(host, 'Epoch', 1);
  });

  test('keeps the room when the answer to that is lost', async () => {
    const { room, host } = await classroom({ game: 'ocean' });
    await host.route('**/host-key', async (route) => {
      await room.post('host-key', route.request().postDataJSON());
      await route.abort();
    });
    await renewHostLink(host);
    await button(host, 'Try again').click();
    await button(host, 'Next epoch').click();
    await counts(host, 'Epoch', 1);
  });

  test('keeps the room when the server goes back to the key before the renewal', async () => {
    const { room, host } = await classroom({ game: 'ocean' });
    const asked = host.waitForRequest('**/host-key');
    await Promise.all([host.waitForEvent('load'), renewHostLink(host)]);
    await counts(host, 'Epoch', 0);
    const { key } = (await asked).postDataJSON();
    expect((await room.post('host-key', { key: room.keys.host }, key)).status).toBeLessThan(300);
    await host.reload();
    await button(host, 'Next epoch').click();
    await counts(host, 'Epoch', 1);
  });

  test('removes all unused seats in one step', async () => {
    const { room, host } = await classroom({ game: 'ocean' });
    await room.join('play');
    await Promise.all(times(200, () => room.post('seats')));
    await host.getByRole('link', { name: 'Class and marks' }).click();
    await button(host, 'Remove several…').click();
    await button(host, 'Those who never played and are offline').click();
    await says(host, 'Removed: 200');
    expect(await host.locator('.roster li:visible').allInnerTexts()).toEqual(['Koala']);
  });
});

describe.skipIf(!hasChromium)('when the surroundings change', () => {
  test("the projector's QR code follows the laptop to another network", async () => {
    // The server stays on loopback. Only the list of its addresses is made up.
    let lan = ['http://wifi.test:3000/'];
    const room = await testRoom(undefined, {
      lan: () => lan,
      pages: (_http, site) => builtPages(join(ROOT, 'dist/pages'), site),
    });
    const screen = await (await launch()).visit(room.link('screen'));
    await says(screen, 'wifi.test:3000');
    lan = ['http://hotspot.test:3000/'];
    await says(screen, 'hotspot.test:3000');
    expect(await scan(screen.locator('.qr'))).toBe(`${lan[0]}join#${room.code}`);
  });

  test.each([-HOUR_MS, HOUR_MS])(
    "a phone's timer and commands survive its clock moving by %i ms",
    async (shift) => {
      const room = await (await sharedServer()).room({ game: 'ocean', preset: 'tiny' });
      await room.send({ type: 'start-activity', activity: 'predict', animal: 2, seconds: 120 });
      const phone = await (await launch()).visit(atSchool(room.links.play), PHONE);
      const timer = phone.getByRole('timer');
      await timer.waitFor();
      const before = await phone.evaluate((by) => {
        const { now } = Date;
        Date.now = () => now() + by;
        return document.querySelector('[role=timer]').textContent;
      }, shift);
      await until(async () => (await timer.textContent()) !== before);
      expect(await timer.textContent()).toMatch(/^1:\d\d$/);
      const first = await timer.textContent();
      await until(async () => (await timer.textContent()) !== first);
      await phone.locator('gr-board.live').waitFor();
      await button(phone, 'It will be eaten').tap();
      await says(phone, 'Your guess: eaten');
    },
  );
});
