import { expect, test } from 'vitest';
import { begin, FINISH } from '../support/api.ts';
import { hasChromium, OLD_PROJECTOR, PHONE } from '../support/browser.ts';
import { classroom } from '../support/classroom.ts';
import { submit, USE } from '../support/code.ts';
import { longNames } from '../support/names.ts';

/** The rows of challenges whose words or names reach above or below them. */
const spilling = (page) =>
  page.locator('.challenges > li').evaluateAll((rows) =>
    rows
      .filter((row) => {
        const { top, bottom } = row.getBoundingClientRect();
        const parts = [...row.children].map((part) => part.getBoundingClientRect());
        return parts.some((part) => part.top < top - 1 || part.bottom > bottom + 1);
      })
      .map((row) => row.querySelector('bdi').textContent),
  );

test.skipIf(!hasChromium)('a challenge’s row holds its title, and a whole class that is on it', async () => {
  const { room, visit, host } = await classroom({ game: 'jewels' });
  await room.send(begin('code', { challenges: ['first-steps', 'staircase'] }));
  for (const name of longNames(30)) {
    const player = await room.join('play');
    await room.send({ type: 'rename', seat: player.seat, name });
    await player.send(submit('first-steps', [USE]));
  }
  const [screen, phone] = [await visit('screen', OLD_PROJECTOR), await visit('play', PHONE)];
  for (const page of [host, screen]) {
    await page.locator('.challenges .student').nth(29).waitFor();
    expect(await spilling(page)).toEqual([]);
  }
  await room.send(FINISH);
  await phone.locator('.challenges').waitFor();
  expect(await spilling(phone)).toEqual([]);
});
