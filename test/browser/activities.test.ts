import { describe, expect, test } from 'vitest';
import { solve } from '../../shared/games/jewels/solver.ts';
import { KEYS } from '../../shared/games/jewels/state.ts';
import { activityOf, place, STEP } from '../support/api.ts';
import {
  button,
  cell,
  counter,
  counts,
  hasChromium,
  holds,
  onPodium,
  PHONE,
  picture,
  says,
} from '../support/browser.ts';
import { classroom, downloaded } from '../support/classroom.ts';
import { startActivity } from '../support/host.ts';
import { until } from '../support/scope.ts';

describe.skipIf(!hasChromium)('an activity', () => {
  test('Rescue: a phone switches by itself, keeps its board through a reload, and comes back at the end', async () => {
    const { room, visit, host } = await classroom({ game: 'ocean' });
    const phone = await visit('play', PHONE);
    await room.send(STEP);
    await startActivity(host, 'Rescue');
    await says(phone, 'Obstacles: 0 of 3');
    await phone.getByRole('gridcell', { name: 'empty' }).first().tap();
    await says(phone, 'Obstacles: 1 of 3');
    await phone.reload();
    await says(phone, 'Obstacles: 1 of 3');
    await button(phone, 'Run').tap();
    await says(phone, 'Your best:');
    const alive = Number(await counter(phone, 'Sea lions').innerText());
    const marks = (await picture(phone)).join().match(/a sea lion was caught at epoch \d+/g);
    expect(marks).toHaveLength(40 - alive);
    await says(phone, 'Each red number is the epoch');
    await button(host, 'Finish now').click();
    await counts(phone, 'Epoch', 20);
    await button(phone, 'Back to the board').tap();
    await counts(phone, 'Epoch', 1);
  });

  test('Rescue: the wall ranks, the host replays a board, and the results stay and are saved', async () => {
    // Unless it is stopped at (5, 0), the orca catches the first sea lion in the third epoch.
    const animals = [
      { id: 1, kind: 'orca', row: 5, col: 4, dRow: 0, dCol: 1 },
      { id: 2, kind: 'sea-lion', row: 3, col: 1, dRow: 1, dCol: 0 },
      { id: 3, kind: 'sea-lion', row: 0, col: 3, dRow: 1, dCol: 0 },
    ];
    const { room, visit, host } = await classroom({ game: 'ocean', scenario: { rows: 6, cols: 6, animals } });
    const [player, screen, spectator] = [
      await room.join('play'),
      await visit('screen'),
      await visit('watch'),
    ];
    await room.send(STEP);
    await room.send({ type: 'start-activity', activity: 'rescue', from: 'present', epochs: 2 });
    const own = await until(() => player.ownBoard);
    for (const command of [place({ row: 5, col: 0 }), STEP, STEP]) await own.send(command);
    for (const page of [screen, spectator])
      await page.locator('.wall li').getByText('2', { exact: true }).waitFor();

    await host.locator('.wall').getByRole('button', { name: 'Koala' }).press('Enter');
    await button(host, 'Replay').click();
    await screen.locator('.spotlight').getByRole('gridcell', { name: 'obstacle placed by Koala' }).waitFor();
    await button(host, 'Finish now').click();
    await screen.getByRole('gridcell', { name: 'Row 5, column 0: chosen by 1' }).waitFor();
    expect(await screen.locator('.podium').count()).toBe(0);
    await screen.locator('.side-by-side').getByText('The computer').waitFor();
    await onPodium(screen, 1, /Koala.*Sea lions: 2/s);

    await says(screen, 'Doing nothing saves');
    expect(await downloaded(host, 'Results (CSV)')).toBe(
      `\ufeffseat,name,rank,score,took_part,attempts,mark,late\n${player.seat},Koala,1,2,true,1,100,false\n`,
    );
  });

  test('Race: a late joiner plays by keyboard, undoes, and finishes', async () => {
    const scenario = 'Size 4\nRed - (0, 3)\nBlue - (2, 2)\nTree - (1, 1)';
    const { room, visit, host } = await classroom({ game: 'jewels', scenario });
    await button(host, 'Start an activity').click();
    await host.getByLabel('Options: Race').click();
    await host.getByLabel('Use the present board').click();
    await button(host, 'Race').click();
    await button(host, 'Finish now').waitFor();
    const route = solve(activityOf(await room.join('watch')).puzzle);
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
    await onPodium(page, 1, new RegExp(`Koala.*Commands: ${route.length}`, 's'));
    await button(page, 'Back to the board').click();
    await counts(page, 'Bag value', 0);
    await host.getByRole('row', { name: '1 Koala' }).getByRole('button').click();
    // The shared robot has not moved, so these are the counters of the replay, which holds its last board.
    await counts(host, 'Jewels', 2);
    await counts(host, 'Bag value', 110);
  });

  test('Predict: the host picks an animal, players guess in secret, and the reveal shows the heat map', async () => {
    const { visit, host } = await classroom({ game: 'ocean', preset: 'tiny' });
    const [ann, bob, screen] = [await visit('play', PHONE), await visit('play'), await visit('screen')];
    await cell(host, { row: 5, col: 5 }).click();
    await startActivity(host, 'Predict');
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
    await onPodium(screen, 1, /Koala.*Points: 1/s);
    await says(ann, 'You were right! It ended at (2, 2).');
    await screen.getByRole('gridcell', { name: /^Row 1, column 1:.*landed at epoch 2/ }).waitFor();
    await says(bob, 'Not this time. It ended at (2, 2).');
    expect(await screen.locator('.standings').innerText()).not.toContain('Vega');
  });
});
