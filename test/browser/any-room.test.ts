import { describe, expect, test } from 'vitest';
import { REVISION } from '../../shared/protocol/events.ts';
import { begin, FINISH, STEP } from '../support/api.ts';
import {
  atSchool,
  button,
  counter,
  counts,
  hasChromium,
  PHONE,
  PROJECTOR,
  says,
} from '../support/browser.ts';
import { classroom, emptyClassroom } from '../support/classroom.ts';
import { IS_LONG } from '../support/extent.ts';
import { startActivity } from '../support/host.ts';

describe.skipIf(!hasChromium)('the pages', () => {
  test("play a Race and Code in an ocean's room, and come back to its ocean", async () => {
    const { room, visit, host } = await classroom({ game: 'ocean' });
    const [phone, screen] = [await visit('play', PHONE), await visit('screen', PROJECTOR)];
    await room.send(STEP);
    await startActivity(host, 'Race');
    await counts(phone, 'Energy', 5);
    await screen.locator('.wall .tile').waitFor();
    await button(host, 'Finish now').click();
    await startActivity(host, 'Code');
    await phone.locator('gr-workbench').waitFor();
    await screen.locator('.challenges .student').waitFor();
    await button(host, 'Finish now').click();
    await button(host, 'Back to the board').click();
    for (const page of [phone, screen]) await counts(page, 'Epoch', 1);
  });

  test.runIf(IS_LONG)(
    "play Rescue and Guard in Jewel Collector's room, where Predict is not offered",
    async () => {
      const { visit, host } = await classroom({ game: 'jewels' });
      const [phone, screen] = [await visit('play', PHONE), await visit('screen', PROJECTOR)];
      await button(host, 'Start an activity').click();
      await button(host, 'Rescue').waitFor();
      expect(await button(host, 'Predict').count()).toBe(0);
      await button(host, 'Rescue').click();
      await says(phone, 'Obstacles: 0 of 3');
      await phone.getByRole('gridcell', { name: 'empty' }).first().tap();
      await says(phone, 'Obstacles: 1 of 3');
      await button(host, 'Finish now').click();
      await startActivity(host, 'Guard');
      await screen.getByRole('heading', { name: 'Guard' }).waitFor();
      await counter(phone, 'Sea lions').waitFor();
      await button(host, 'Finish now').click();
      await button(host, 'Back to the board').click();
      await counts(phone, 'Energy', 5);
    },
  );

  test('stay as they are when open work begins and ends', async () => {
    const { room, visit } = await emptyClassroom({ game: 'ocean' });
    const phone = await visit('play', PHONE);
    await counts(phone, 'Epoch', 0);
    await room.send(begin('race', { open: true }));
    await room.send(STEP);
    await counts(phone, 'Epoch', 1);
    const [{ activityId }] = (await room.get('activities')).body.activities;
    await room.send({ ...FINISH, activityId });
    await room.send(STEP);
    await counts(phone, 'Epoch', 2);
    expect(await phone.getByText('Race').count()).toBe(0);
  });

  test('reload themselves when they find a newer server', async () => {
    const { room, browser } = await emptyClassroom({ game: 'ocean' });
    const page = await browser.visit('about:blank');
    let [isOutOfDate, hangUp] = [false, () => {}];
    await page.routeWebSocket(/socket\.io/, (socket) => {
      const server = socket.connectToServer();
      hangUp = () => void socket.close();
      socket.onMessage((text) =>
        server.send(
          isOutOfDate ? String(text).replace(/"revision":\d+/, `"revision":${REVISION - 1}`) : text,
        ),
      );
    });
    await page.goto(atSchool(room.links.watch));
    await counts(page, 'Epoch', 0);
    const reloaded = page.waitForEvent('load');
    page.on('request', (request) => request.isNavigationRequest() && (isOutOfDate = false));
    isOutOfDate = true;
    hangUp();
    await reloaded;
    await room.send(STEP);
    await counts(page, 'Epoch', 1);
  });
});
