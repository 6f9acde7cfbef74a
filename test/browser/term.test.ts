import { describe, expect, test } from 'vitest';
import { solve } from '../../shared/games/jewels/solver.ts';
import { atSchool, button, hasChromium, holds, launch, PHONE, says } from '../support/browser.ts';
import { classroom, downloaded } from '../support/classroom.ts';
import { IS_LONG } from '../support/extent.ts';
import { fromMenu, gameChoices, startActivity } from '../support/host.ts';
import { serverProcess, sharedServer } from '../support/processes.ts';
import { scan } from '../support/qr.ts';

const closeDialog = (page) => page.keyboard.press('Escape');
const main = (host, name) => host.locator('.primary.next', { hasText: name });

describe.skipIf(!hasChromium)('a term in one room', () => {
  test.runIf(IS_LONG)('two weeks, with a restart, a new device and a new computer in between', async () => {
    const [server, browser] = [await serverProcess(), await launch()];
    const home = atSchool(server.url);

    // The first week.
    const host = await browser.visit(home);
    await host.getByRole('button', { name: 'Who gets eaten?' }).click();
    await fromMenu(host, 'Settings');
    await host.getByLabel('Title').fill('8A');
    await host.keyboard.press('Enter');
    await host.getByRole('heading', { name: '8A' }).waitFor();
    await host.getByRole('link', { name: 'Class and marks' }).click();
    await host.getByLabel('Paste names').fill('Name\nAna\n<b>Bruno</b>\nana');
    await says(host, 'Line 4: "ana" is also on line 2');
    await host.getByLabel('Paste names').fill('Name\nAna\n<b>Bruno</b>\nCarla');
    await button(host, 'Add these students (3)').click();
    await button(host, 'Print the cards (3)').click();
    await host.locator('.card-sheet').waitFor({ state: 'attached' });
    await host.emulateMedia({ media: 'print' });
    const cards = host.locator('.student-card');
    expect(await cards.locator('h3').allTextContents()).toEqual(['Ana', '<b>Bruno</b>', 'Carla']);
    const scanned = await scan(cards.first().locator('.qr'));
    const typed = await cards.first().locator('.personal-code').textContent();
    await host.emulateMedia({ media: 'screen' });
    await host.getByRole('link', { name: 'To the lesson' }).click();

    const screen = await browser.visit(
      await host.getByRole('link', { name: 'Projector' }).getAttribute('href'),
    );
    const phone = await browser.visit(scanned, PHONE);
    await button(phone, 'Ana').waitFor();
    await says(host, 'The first phone has got through.');
    await main(host, 'Start the lesson').click();
    for (const page of [screen, phone]) await says(page, 'Who is eaten in the first epoch?');
    await main(host, 'Next').click();
    await says(screen, 'Where does its jump end');
    await fromMenu(host, 'Lessons');
    await host.getByRole('group', { name: 'Step 5' }).getByLabel('Go to this step').click();
    await button(phone, 'It will be eaten').tap();
    await says(phone, 'Your guess: eaten');
    await main(host, 'Reveal').click();
    await main(host, 'Next').waitFor();

    // The second week.
    await server.kill();
    await server.start();
    await host.goto(home);
    await says(host, 'Players: 3');
    await button(host, 'Host from another device…').click();
    const laptop = await browser.visit(
      await host.getByRole('group', { name: 'Link to your rooms' }).locator('input').inputValue(),
    );
    await laptop.getByRole('link', { name: '8A' }).click();
    const tablet = await browser.visit(home, PHONE);
    await tablet.getByLabel('Got a code?').fill(typed);
    await tablet.keyboard.press('Enter');
    await button(tablet, 'Ana').waitFor();

    await fromMenu(laptop, 'Change the board');
    await laptop
      .getByRole('region', { name: 'Jewel Collector' })
      .getByRole('button', { name: 'Use this board' })
      .click();
    for (const page of [screen, phone, tablet]) await holds(page, { row: 0, col: 0 }, 'robot');
    // On this puzzle the first command collects nothing, so it earns no mark.
    await fromMenu(laptop, 'Start an activity');
    await laptop.getByLabel('Options: Race').click();
    await laptop.getByRole('spinbutton', { name: 'Seed' }).fill('1');
    await button(laptop, 'Race').click();
    await button(laptop, 'No timer').click();
    await tablet.getByRole('timer').waitFor({ state: 'detached' });
    await says(tablet, 'Commands: 0');
    const route = solve(await tablet.evaluate(() => document.querySelector<any>('.page').session.board));
    await button(tablet, new RegExp(route[0].direction ?? 'use', 'i')).tap();
    await says(phone, 'Commands: 1');
    await main(laptop, 'Finish now').click();

    await laptop.getByRole('link', { name: 'Class and marks' }).click();
    await laptop.locator('.marks th', { hasText: 'Race' }).waitFor();
    expect(await downloaded(laptop, 'Grade book (CSV)')).toMatch(
      /^\ufeffName,"1 Predict .*,"2 Race .*\nAna,(0|100),0,(0|50),\n<b>Bruno<\/b>,,,,\nCarla,,,,\n$/,
    );
    await laptop.getByRole('button', { name: /^Predict/ }).click();
    await button(laptop, 'Show on the projector').click();
    await screen.getByRole('heading', { name: 'Predict' }).waitFor();
  });

  test('a lesson is made in the page, saved, and taught in another room with a clicker', async () => {
    const { host, server, browser } = await classroom({ game: 'ocean', preset: 'tiny' });
    await fromMenu(host, 'Lessons');
    await button(host, 'Add an empty step').click();
    await host.getByLabel('Prompt').fill('<i>Second</i>');
    await host.getByText('Board and activity').click();
    await host.getByRole('combobox', { name: 'Activity' }).selectOption('Predict');
    await button(host, 'Add the present board as a step').click();
    await host.getByLabel('Prompt').last().fill('First');
    await button(host, 'Move up').last().click();
    const file = await downloaded(host, 'Save as a file');

    const other = await server.room({ game: 'jewels' });
    const [colleague, phone] = [
      await browser.visit(other.links.host),
      await browser.visit(other.links.play, PHONE),
    ];
    await fromMenu(colleague, 'Lessons');
    const load = (buffer) =>
      colleague
        .getByLabel('Load a file')
        .setInputFiles({ name: 'lesson.json', mimeType: 'application/json', buffer });
    await load(Buffer.from(file.replace('"predict"', '"tag"')));
    await says(colleague, /Step 2.*must be one of/);
    await load(Buffer.from(`\ufeff${file}`, 'utf16le'));
    await colleague.getByRole('group', { name: 'Step 2' }).waitFor();
    await closeDialog(colleague);
    await colleague.keyboard.press('PageDown');
    await says(phone, 'First');
    await holds(phone, { row: 1, col: 1 }, 'orca');
    await main(colleague, 'Next').click();
    await says(phone, '<i>Second</i>');
    await says(phone, 'No guess yet');
  });

  test('among friends the host is shown the invitation, plays, and offers a rematch', async () => {
    const [server, browser] = [await sharedServer(), await launch()];
    const host = await browser.visit(atSchool(server.url), PHONE);
    await gameChoices(host, 'Jewel Collector');
    await button(host, 'Start with friends').tap();
    const friend = await browser.visit(await scan(host.locator('.lobby .qr')), PHONE);
    await button(host, 'Start').tap();
    await startActivity(host, 'Race');
    for (const page of [host, friend]) await says(page, 'Commands: 0');
    await button(host, 'Finish now').tap();
    await button(friend, 'Back to the board').waitFor();
    await button(host, 'Rematch').tap();
    for (const page of [host, friend]) await says(page, 'Commands: 0');
  });
});
