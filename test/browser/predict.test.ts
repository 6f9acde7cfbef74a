import { describe, expect, test } from 'vitest';
import { begin, FINISH } from '../support/api.ts';
import { cell, hasChromium, PHONE, says } from '../support/browser.ts';
import { emptyClassroom } from '../support/classroom.ts';

const animal = (kind: string, row: number, col: number, dRow = 0, dCol = 0) => ({
  kind,
  row,
  col,
  dRow,
  dCol,
});
const LIFE = { pupEvery: 50, calfEvery: 50, starveAfter: 3 };

/** A phone in a round of Predict about the first of the animals. */
async function predicting(scenario: object, epochs: number) {
  const { room, visit } = await emptyClassroom({ game: 'ocean', scenario: { size: 6, ...scenario } });
  const phone = await visit('play', PHONE);
  await says(phone, 'Tap water to place');
  await room.send(begin('predict', { animal: 1, epochs }));
  await says(phone, 'No guess yet');
  return { room, phone };
}

describe.skipIf(!hasChromium)('Predict', () => {
  test.each([
    ['an orca', { animals: [animal('orca', 0, 0, 1)] }, 3, []],
    ['a sea lion with no orca about', { animals: [animal('sea-lion', 0, 0, 1)] }, 3, []],
    ['an orca that cannot starve so soon', { life: LIFE, animals: [animal('orca', 0, 0, 1)] }, 2, []],
    ['an orca that can starve', { life: LIFE, animals: [animal('orca', 0, 0, 1)] }, 3, ['It will starve']],
    [
      'a hunted sea lion',
      { animals: [animal('sea-lion', 0, 0, 1), animal('orca', 3, 3)] },
      3,
      ['It will be eaten'],
    ],
  ])('offers for %s only the ends that can happen', async (_case, scenario, epochs, offered) => {
    const { phone } = await predicting(scenario, epochs);
    expect(await phone.getByRole('button', { name: /^It will/ }).allInnerTexts()).toEqual(offered);
  });

  test.each([
    [
      'it was blocked there first',
      { animals: [animal('sea-lion', 0, 0, 1), animal('sea-lion', 1, 0, 0, 1)] },
      1,
    ],
    ['its jump ends on its own cell', { animals: [animal('sea-lion', 0, 0)] }, 0],
    [
      'an orca has starved there',
      {
        life: { ...LIFE, starveAfter: 2 },
        animals: [animal('sea-lion', 3, 0, -1), animal('orca', 1, 5, 0, 1)],
      },
      1,
    ],
  ])('crosses out no right answer when %s', async (_case, scenario, row) => {
    const { room, phone } = await predicting(scenario, 2);
    await cell(phone, { row: 5, col: 5 }).tap();
    await says(phone, 'Your guess: (5, 5)');
    await room.send(FINISH);
    await says(phone, `Not this time. It ended at (${row}, 0).`);
    expect(await cell(phone, { row, col: 0 }).getAttribute('aria-label')).not.toMatch(/blocked|starved/);
  });

  test('still crosses out a cell that the animal never reached', async () => {
    const { room, phone } = await predicting(
      { animals: [animal('orca', 0, 0, 1)], obstacles: [{ row: 1, col: 0 }] },
      1,
    );
    await room.send(FINISH);
    await phone.locator('[role=gridcell][aria-label^="Row 1, column 0"][aria-label*="blocked"]').waitFor();
  });
});
