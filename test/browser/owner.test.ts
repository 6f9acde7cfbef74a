import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { begin, call, FINISH, lessonOf, STEP } from '../support/api.ts';
import { atSchool, button, counts, hasChromium, launch, PHONE, says } from '../support/browser.ts';
import { downloaded } from '../support/classroom.ts';
import { fromMenu } from '../support/host.ts';
import { longNames } from '../support/names.ts';
import { serverProcess } from '../support/processes.ts';

const keyOf = ({ data }) => readFileSync(join(data, 'owner-key'), 'utf8').trim();
const ownersLink = (server) => `${atSchool(server.url)}owner#${keyOf(server)}`;

async function gradebookIn(page) {
  await page.getByRole('link', { name: '8A' }).click();
  await page.getByRole('link', { name: 'Class and marks' }).click();
  return (await downloaded(page, 'Grade book (CSV)')).replace(/.*\n/, '');
}

describe.skipIf(!hasChromium)('the owner', () => {
  test("finds a term's room in a wiped browser, on another port, and then in another data folder", async () => {
    const [first, browser] = [await serverProcess(), await launch()];
    const room = await first.room({ game: 'ocean', preset: 'tiny', title: '8A' });
    const [card] = (await room.post('roster', { names: longNames(30) })).body.seats;
    const { token } = (await call(first.url, 'api/join', { body: { code: card.code } })).body;
    await room.put('lesson', lessonOf({ prompt: 'Week one' }));
    await room.send(begin('rescue', { from: 'present' }));
    await room.post('commands', { board: 'own', command: STEP }, token);
    await room.send(FINISH);
    const marks = (await room.get('gradebook.csv')).text.replace(/.*\n/, '');
    expect(marks).toMatch(new RegExp(`${card.name},\\d`));

    const wiped = await browser.visit(ownersLink(first));
    await says(wiped, 'Players: 30');
    expect(wiped.url()).not.toContain(keyOf(first));
    expect(await gradebookIn(wiped)).toBe(marks);

    await first.run.stop('SIGHUP');
    const moved = await serverProcess([], { data: first.data });
    await wiped.goto(atSchool(moved.url));
    await wiped.getByRole('link', { name: 'All rooms and backups' }).click();
    await wiped.getByLabel('The owner’s link, or its key').fill(ownersLink(first));
    await wiped.keyboard.press('Enter');
    const [backup] = await Promise.all([
      wiped.waitForEvent('download'),
      button(wiped, 'Save a backup').click(),
    ]);
    expect(await gradebookIn(wiped)).toBe(marks);

    const newLaptop = await serverProcess();
    const owner = await browser.visit(ownersLink(newLaptop));
    const restore = (file) => owner.getByLabel('Restore a backup').setInputFiles(file);
    await restore({ name: 'marks.csv', mimeType: 'text/csv', buffer: Buffer.from(marks) });
    await says(owner, 'This file is not a backup of Gridroom');
    await restore(await backup.path());
    expect(await gradebookIn(owner)).toBe(marks);
    expect((await room.via(newLaptop.url).get('lesson')).body.steps).toEqual([{ prompt: 'Week one' }]);
    const phone = await browser.visit(`${atSchool(newLaptop.url)}join#${card.code}`, PHONE);
    await button(phone, card.name).waitFor();
  });

  test("never hands their key out as a room's, makes a new host link, deletes a room, and is signed out by a renewal", async () => {
    const [server, browser] = [await serverProcess(), await launch()];
    const [kept, stray] = [
      await server.room({ game: 'ocean', title: '8A' }),
      await server.room({ game: 'jewels' }),
    ];
    const owner = await browser.visit(ownersLink(server));
    owner.on('dialog', (question) => question.accept());
    await owner.getByRole('listitem').filter({ hasText: 'Jewel Collector' }).getByLabel('Delete…').click();
    await button(owner, 'Delete the room').click();
    await owner.getByRole('link', { name: 'Jewel Collector' }).waitFor({ state: 'detached' });
    expect((await stray.get('state')).code).toBe('room-not-found');

    await owner.getByRole('link', { name: '8A' }).click();
    const openLinks = async () => {
      await fromMenu(owner, 'Share links');
      await owner.getByText('Projector, embedding and host links').click();
      return owner.locator('input').evaluateAll((fields) => fields.map(({ value }) => value).join(' '));
    };
    expect(await openLinks()).not.toContain(keyOf(server));
    await Promise.all([owner.waitForEvent('load'), button(owner, 'Make a new host link').click()]);
    const link = /\S+\/host\?\S+/.exec(await openLinks())[0];
    expect(link).not.toContain(keyOf(server));
    await counts(await browser.visit(link), 'Epoch', 0);
    expect((await kept.get('state')).code).toBe('bad-key');

    const oldLink = ownersLink(server);
    rmSync(join(server.data, 'owner-key'));
    await owner.goto(atSchool(server.url));
    await owner.getByRole('heading', { name: 'Your rooms' }).waitFor();
    await owner.goto(oldLink);
    await says(owner, 'That is not the key of this server');
  });

  test('a full room is extended from the host’s page', async () => {
    const [server, browser] = [await serverProcess(['--limit-entries', '3']), await launch()];
    const room = await server.room();
    for (const command of [STEP, STEP, STEP]) await room.send(command);
    const host = await browser.visit(room.links.host);
    await button(host, 'Next epoch').click();
    await says(host, 'There is no space left in this room');
    await button(host, 'Extend the room').click();
    await button(host, 'Extend the room').waitFor({ state: 'detached' });
    await button(host, 'Next epoch').click();
    await counts(host, 'Epoch', 4);
  });
});
