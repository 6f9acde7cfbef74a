// Every mark here was worked out by hand, from the puzzles in `support/class.ts`.
import { describe, expect, test } from 'vitest';
import { begin, call, lessonOf } from '../support/api.ts';
import { atSchool, button, hasChromium, launch, SMALL_PHONE, says } from '../support/browser.ts';
import {
  DETOUR,
  finish,
  playerAt,
  PREDICT,
  RACE,
  RED_ONLY,
  RESCUE,
  RIGHT,
  saving,
  start,
  STRAIGHT,
  TWO_HUNTS,
  TWO_JEWELS,
  WRONG,
} from '../support/class.ts';
import { classroom, downloaded } from '../support/classroom.ts';
import { HOUR_MS, settableClock } from '../support/clock.ts';
import { SOLUTIONS, submit, USE } from '../support/code.ts';
import { longNames } from '../support/names.ts';
import { serverProcess } from '../support/processes.ts';
import { times } from '../support/scope.ts';

const NAMES = longNames(30);
const WEEK_MS = 7 * 24 * HOUR_MS;
const EXPORT = [
  'Class 8A, first term',
  'Student ID;Full name;Password;Notes',
  ...NAMES.map((name, index) => `S${100 + index};${name};hunter${index};${index % 7 ? '' : 'Has dyslexia'}`),
].join('\r\n');
const { type: _, ...LOOPS } = begin('code', { challenges: ['staircase', 'corridor'] });

const tab = (page, name) => page.getByRole('navigation').getByRole('button', { name }).click();
const cellsOf = (row) =>
  row.locator('td').evaluateAll((all) => all.map((cell) => cell.innerText.replace(/\s+/g, ' ').trim()));
const hasMarks = (page, name: string, marks: string[]) =>
  expect
    .poll(() => cellsOf(page.locator('.marks tr', { hasText: name })), { timeout: 20_000 })
    .toEqual(marks);

async function tapRoute(phone, route) {
  for (const [index, { direction = 'use' }] of route.entries()) {
    await says(phone, `Commands: ${index}`);
    await button(phone, new RegExp(direction, 'i')).tap();
  }
}

describe.skipIf(!hasChromium)('a class’s marks', () => {
  test('over three weeks, with a tie, and someone idle, absent, late, astray and removed', async () => {
    const clock = settableClock();
    const [server, browser] = [await serverProcess([], { nodeFlags: clock.nodeFlags }), await launch()];
    const room = await server.room({ ...TWO_JEWELS, mode: 'class', title: '8A' });
    async function nextWeek() {
      await server.kill();
      clock.shift(WEEK_MS);
      await server.start();
    }

    // The first week: the school's export, a Race, and a lesson whose Code is left open.
    const page = await browser.visit(atSchool(room.links.host));
    const sent = [];
    page.on('request', (request) => sent.push(request.postData()));
    await page.getByRole('link', { name: 'Class and marks' }).click();
    await page
      .getByLabel('Choose a file')
      .setInputFiles({ name: '8A.csv', mimeType: 'text/csv', buffer: Buffer.from(EXPORT) });
    await button(page, 'Add these students (30)').waitFor();
    await button(page, 'Add these students (30)').click();
    await says(page, 'Students added: 30.');
    expect(sent.join()).toContain('S100');
    expect(sent.join()).not.toMatch(/hunter|dyslexia/);
    const cards = (await room.get('roster')).body.seats;
    expect(cards.map(({ name, id }) => [name, id])).toEqual(
      NAMES.map((name, index) => [name, `S${100 + index}`]),
    );
    const [first, tied, alsoTied, slow, idle, absent, removed, astray] = await Promise.all(
      cards.slice(0, 8).map(async (card) => ({
        ...card,
        ...playerAt(room, (await call(room.url, 'api/join', { body: card })).body),
      })),
    );
    const open = ({ code }) => browser.visit(atSchool(`${server.url}join#${code}`), SMALL_PHONE);

    await room.send({ type: 'configure', locked: false });
    const stray = playerAt(room, (await room.post('seats')).body);
    await room.send({ type: 'rename', seat: stray.seat, name: 'joao albuquerque' });
    await room.join('play', { token: idle.token });
    const race = await start(room, RACE);
    const firstsPhone = await open(first);
    await tapRoute(firstsPhone, STRAIGHT);
    await says(firstsPhone, 'Commands: 5');
    for (const [student, route] of [
      [tied, DETOUR],
      [alsoTied, DETOUR],
      [slow, RED_ONLY],
      [removed, STRAIGHT],
      [stray, DETOUR],
    ])
      await student.play(race, route);
    await room.send({ type: 'remove', seat: removed.seat });
    await finish(room, race);
    await says(firstsPhone, /100 of 100/);

    await room.put('lesson', lessonOf({ prompt: 'Use a loop.', activity: LOOPS }));
    await room.send({ type: 'go-to-step', step: 0 });
    const code = (await room.get('activities')).body.activities[1].activityId;
    await first.play(code, submit('staircase', SOLUTIONS.staircase));
    await tied.play(
      code,
      LOOPS.challenges.map((name) => submit(name, SOLUTIONS[name])),
    );
    await slow.play(code, submit('staircase', [USE]));
    await page.getByRole('link', { name: 'To the lesson' }).click();
    await button(page, 'Finish now').click();
    await button(page, 'End the lesson').click();
    await page.getByLabel('Title').fill('Loops');
    await page.getByLabel('Due date').fill(new Date(Date.now() + WEEK_MS / 2).toISOString().slice(0, 10));
    await button(page, 'End it, and set this homework').click();
    await page.locator('.lesson-prompt').waitFor({ state: 'detached' });
    await page.getByRole('link', { name: 'Class and marks' }).click();
    await hasMarks(page, first.name, ['100', '50', '75']);

    // The second week: homework comes late, the Race is made up beside a Rescue, and the stray seat finds its student.
    await nextWeek();
    await first.play(code, submit('corridor', SOLUTIONS.corridor));
    await page.reload();
    await page.getByRole('columnheader', { name: 'Race' }).getByRole('button').click();
    await button(page, /Open the make-up/).click();
    await page.getByRole('columnheader', { name: /Race.*open/ }).waitFor();
    const rescue = await start(room, RESCUE, TWO_HUNTS);
    const absentsPhone = await open(absent);
    await button(absentsPhone, 'My work').tap();
    await says(absentsPhone, 'overdue');
    await absentsPhone.getByRole('button', { name: /^Race/ }).tap();
    await tapRoute(absentsPhone, DETOUR);
    await says(absentsPhone, 'Your mark so far: 86 of 100.');
    await hasMarks(page, absent.name, ['86', '', '86']);
    for (const [student, count] of [
      [first, 1],
      [tied, 2],
      [slow, 0],
    ])
      await student.play(rescue, saving(count));
    await finish(room, rescue);
    await page.getByRole('rowheader', { name: 'joao albuquerque' }).getByRole('button').click();
    await page.getByLabel('This is really').selectOption(astray.name);
    await button(page, 'Merge the seats').click();
    await hasMarks(page, astray.name, ['86', '', '', '86']);

    // The third week: a Predict, the Rescue is left out, and the marks go into the report.
    await nextWeek();
    const predict = await start(room, PREDICT);
    for (const [student, guess] of [
      [first, WRONG],
      [tied, RIGHT],
      [slow, RIGHT],
    ])
      await student.play(predict, guess);
    await finish(room, predict);
    await page.reload();
    await page.getByRole('columnheader', { name: 'Rescue' }).getByRole('button').click();
    await page.getByLabel('Count it in the averages').uncheck();
    await page.keyboard.press('Escape');
    const BY_HAND = [
      [first, ['100', '100 late', '50', '0', '67']],
      [tied, ['86', '100', '100', '100', '95']],
      [alsoTied, ['86', '', '', '', '86']],
      [slow, ['45', '0', '0', '100', '48']],
      [idle, ['', '', '', '', '']],
      [absent, ['86', '', '', '', '86']],
      [removed, ['100', '', '', '', '100']],
      [astray, ['86', '', '', '', '86']],
    ] as const;
    for (const [{ name }, marks] of BY_HAND) await hasMarks(page, name, [...marks]);
    // The removed student is no part of these: 489 / 6, 200 / 3, 150 / 3, 200 / 3 and 468 / 6.
    await hasMarks(page, 'Class average', ['82', '67', '50', '67', '78']);

    await tab(page, 'Challenges');
    await page.getByRole('button', { name: new RegExp(`^${tied.name}, .*Staircase: Solved`, 'i') }).click();
    await button(page, 'Run').click();
    await page.locator('.ending:not(:empty)', { hasText: /\w/ }).waitFor();
    expect((await room.join('screen')).access.shownWork).toBeUndefined();
    await page.keyboard.press('Escape');
    await tab(page, 'Open work');
    for (const left of [1, 0]) {
      await button(page, 'Close it, and keep the marks').first().click();
      await expect
        .poll(() => button(page, 'Close it, and keep the marks').count(), { timeout: 20_000 })
        .toBe(left);
    }
    await page.close();

    // A week later, at home. A card opens its student's work only while the server knows of no host.
    await nextWeek();
    const atHome = await open(first);
    await says(atHome, 'Average: 67 of 100');
    expect(await atHome.locator('.mark b').allTextContents()).toEqual(['0', '50', '100', '100']);

    const italian = await browser.visit(
      page.url().includes('#') ? page.url() : `${page.url()}#${room.keys.host}`,
      { locale: 'it-IT', timezoneId: 'Pacific/Kiritimati' },
    );
    await italian.locator('.marks').waitFor();
    const [headings, ...rows] = (await downloaded(italian, /CSV/))
      .trim()
      .split('\n')
      .map((line) => line.split(';'));
    const [{ startedAt }] = (await room.get('activities')).body.activities;
    const day = new Date(startedAt + 14 * HOUR_MS).getUTCDate();
    expect(headings).toEqual([
      'Nome',
      expect.stringMatching(new RegExp(`^1 Gara \\(${day} `)),
      expect.stringMatching(/^2 Loops/),
      expect.stringMatching(/^3 /),
      'Media',
      expect.any(String),
    ]);
    const marksOf = (index) =>
      BY_HAND[index]?.[1].toSpliced(2, 1).map((mark) => mark.replace(' late', '')) ?? times(4, () => '');
    expect(rows).toEqual(NAMES.map((name, index) => [name, ...marksOf(index), `S${100 + index}`]));
    expect((await room.get('gradebook.csv')).text.trim().split('\n').slice(1)).toEqual(
      rows.map((row) => row.join()),
    );
  });

  test('the longest name stays within its card', async () => {
    const { room, host } = await classroom({ game: 'ocean', title: 'W'.repeat(60) });
    await room.post('roster', { names: ['W'.repeat(80), 'Wolfeschlegelsteinhausen '.repeat(3), ...NAMES] });
    await host.getByRole('link', { name: 'Class and marks' }).click();
    await button(host, 'Print the cards (32)').click();
    await host.emulateMedia({ media: 'print' });
    await host.setViewportSize({ width: 718, height: 1047 });
    const overflows = await host.locator('.student-card').evaluateAll((cards) =>
      cards.map((card) => {
        const { right, top, bottom } = card.getBoundingClientRect();
        const parts = [...card.querySelectorAll('h3, h3 *, p, .qr')].map((part) =>
          part.getBoundingClientRect(),
        );
        return parts.some((part) => part.right > right || part.top < top || part.bottom > bottom);
      }),
    );
    expect(overflows).toEqual(times(32, () => false));
  });
});
