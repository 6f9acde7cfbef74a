import { describe, expect, test } from 'vitest';
import { STEP } from '../support/api.ts';
import { button, cell, counts, hasChromium, holds, PHONE, picture, says } from '../support/browser.ts';
import { classroom, downloaded, emptyClassroom } from '../support/classroom.ts';
import { moreControls } from '../support/host.ts';
import { gridroom } from '../support/processes.ts';

describe.skipIf(!hasChromium)('a living ocean', () => {
  test('shows births and starvation, and says how hungry an orca is', async () => {
    const animals = [
      { kind: 'orca', row: 0, col: 0, dRow: 0, dCol: 1, hunger: 1 },
      { kind: 'sea-lion', row: 3, col: 3, dRow: 1, dCol: 0, towardsBirth: 0 },
    ];
    const { room, visit } = await emptyClassroom({
      game: 'ocean',
      scenario: { size: 6, life: { pupEvery: 2, calfEvery: 2, starveAfter: 3 }, animals },
    });
    const phone = await visit('play', PHONE);
    await cell(phone, animals[1]).tap();
    await phone.locator('.inspector', { hasText: /Jumps until its next pup\s*2/ }).waitFor();
    await room.send(STEP);
    await holds(phone, { row: 0, col: 1 }, 'orca');
    await cell(phone, { row: 0, col: 1 }).tap();
    await phone.locator('.inspector', { hasText: /Epochs without a catch\s*2 of 3/ }).waitFor();
    await room.send(STEP);
    await holds(phone, { row: 4, col: 3 }, 'newborn pup');
    expect((await picture(phone)).filter((label) => label.includes('an orca has starved'))).toHaveLength(1);
    await room.send(STEP);
    await counts(phone, 'Epoch', 3);
    await says(phone, 'It has starved.');
    await says(phone, 'The orcas have died out.');
  });

  describe('tells of no death', () => {
    const LIFE = { pupEvery: 2, calfEvery: 2, starveAfter: 50 };
    const SEA_LION = { kind: 'sea-lion', row: 3, col: 3, dRow: 1, dCol: 0, towardsBirth: 0 };
    const why = (page, text: string) => page.locator('.inspector', { hasText: text }).waitFor();

    async function withPupSelected() {
      const { room, host } = await classroom({
        game: 'ocean',
        scenario: { size: 6, life: LIFE, animals: [SEA_LION] },
      });
      for (const command of [STEP, STEP]) await room.send(command);
      await counts(host, 'Epoch', 2);
      await cell(host, { row: 4, col: 3 }).click();
      await why(host, 'It was born last epoch.');
      return { room, host };
    }

    test('before an animal was born', async () => {
      const { host } = await withPupSelected();
      await moreControls(host);
      await host.getByRole('slider').fill('1');
      await why(host, 'It has not been born yet.');
    });

    test('in a new run, which does not have the animal', async () => {
      const { room, host } = await withPupSelected();
      await room.send({ type: 'reset' });
      await why(host, 'It is not in this ocean.');
    });

    test('on another board, where an animal with the same id was eaten', async () => {
      const hunt = [
        { kind: 'sea-lion', row: 1, col: 0, dRow: 0, dCol: 0 },
        { kind: 'orca', row: 0, col: 0, dRow: 1, dCol: 0 },
      ];
      const { room, host } = await classroom({ game: 'ocean', scenario: { size: 6, animals: hunt } });
      await room.send(STEP);
      await room.put('board', { game: 'ocean', scenario: { size: 6, animals: [SEA_LION] } });
      await holds(host, SEA_LION, 'sea lion');
      await cell(host, SEA_LION).click();
      await moreControls(host);
      await host.getByLabel('Earlier runs').selectOption({ label: 'Run 1 · another board · to epoch 1' });
      await counts(host, 'Epoch', 1);
      await why(host, 'It is not in this ocean.');
    });
  });

  test('the host asks what if, runs ahead, compares, and gets what the command line gets', async () => {
    const { host, visit, room } = await classroom({ game: 'ocean', preset: 'living', seed: 7 });
    const screen = await visit('screen');
    await moreControls(host);
    await button(host, '+100 epochs').click();
    await counts(screen, 'Epoch', 100);
    const form = host.locator('gr-what-if');
    await form.getByLabel('Size').fill('5');
    await button(host, 'Begin this living ocean').click();
    await says(host, 'That many animals do not fit');
    await form.getByLabel('Size').fill('20');
    await form.getByLabel('Epochs to starve').fill('14');
    await host.getByText('That many animals do not fit').waitFor({ state: 'detached' });
    await button(host, 'Begin this living ocean').press('Enter');
    await says(screen, 'Run 1 · Epochs to starve 10');
    await button(host, '+1000 epochs').click();
    await counts(screen, 'Epoch', 1000);
    await button(screen, 'Orcas against sea lions').click();
    await screen.getByRole('img', { name: 'Orcas against sea lions' }).locator('canvas').waitFor();

    const lines = (await downloaded(host, 'All runs (CSV)')).trim().split('\n');
    expect(['1,', '2,'].map((run) => lines.filter((line) => line.startsWith(run)).length)).toEqual([
      101, 1001,
    ]);
    const { stdout } = await gridroom([
      'run',
      'ocean',
      '--starve-after',
      '14',
      '--seed',
      '7',
      '--epochs',
      '1000',
      '--json',
    ]);
    expect(JSON.parse(stdout)).toEqual((await room.state()).state);
  });
});
