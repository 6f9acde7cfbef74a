import { describe, expect, test } from 'vitest';
import { cellsToBlock, deal, savesOn, warningsOn } from '../../shared/activities/guard/keeping.ts';
import { findOcean } from '../../shared/activities/guard/puzzle.ts';
import { decideEpoch } from '../../shared/games/ocean/epoch.ts';
import { oceanModel } from '../../shared/games/ocean/model.ts';
import { cellName } from '../../shared/grid.ts';
import { begin, FINISH, move, place, STEP } from '../support/api.ts';
import {
  atSchool,
  button,
  cell,
  counts,
  hasChromium,
  holds,
  MOVING,
  onPodium,
  PHONE,
  picture,
  says,
  SMALL_PHONE,
} from '../support/browser.ts';
import { classroom, emptyClassroom } from '../support/classroom.ts';
import { extent, IS_LONG } from '../support/extent.ts';
import { times, until } from '../support/scope.ts';

const ONE_JEWEL = { game: 'jewels', rules: 'classic', scenario: 'Size 6\nRed (0, 5)' };

/** Counts the notes that a page plays. */
const listen = (page) =>
  page.evaluate(() => {
    const { start } = OscillatorNode.prototype;
    globalThis.notes = 0;
    OscillatorNode.prototype.start = function (when) {
      globalThis.notes++;
      start.call(this, when);
    };
  });
const notes = (page) => page.evaluate(() => globalThis.notes);

describe.skipIf(!hasChromium)('the show', () => {
  test('Guard: a phone is warned, blocks the hunter, is named on the projector, and gets its board back', async () => {
    const { room, visit } = await emptyClassroom({ game: 'ocean', preset: 'tiny' });
    const [phone, screen] = [await visit('play', { ...SMALL_PHONE, ...MOVING }), await visit('screen')];
    await says(screen, 'Koala');
    // The first ocean on which one iceberg on the first yellow cell saves one of the player's own.
    const savingCell = (tried) => {
      const { opening } = findOcean(tried, 1, 4);
      const { herd } = deal(opening, {}, ['me'])['me'];
      const warning = warningsOn(opening, 4).find(({ prey }) => herd.includes(prey));
      const [cell] = warning ? cellsToBlock(opening, warning) : [];
      const isSaved =
        cell && savesOn({ ...opening, obstacles: [{ ...cell, by: 'me', since: 0 }] }, 4).length > 0;
      return isSaved && cell;
    };
    const seed = times(60, Number).find(savingCell);
    const spot = savingCell(seed);
    await room.send(begin('guard', { seed, epochs: 4, epochsPerSecond: 0.25 }));
    await says(phone, `Block the orca at ${cellName(spot)}.`);
    expect((await picture(phone)).filter((label) => label.includes('your sea lion'))).toHaveLength(3);
    await cell(phone, spot).tap();
    await says(phone, 'Epochs until your next iceberg: 4');
    await Promise.all([
      says(phone, 'You saved one!'),
      screen.locator('.saviours li', { hasText: 'Koala' }).waitFor(),
    ]);
    await room.send(FINISH);
    await onPodium(screen, 1, /Koala.*Saves: [1-9]/s);
    await says(screen, /Stopped at epoch \d of 4|The orcas win/);
    expect(await screen.locator('.banner.victory').count()).toBe(0);
    await button(phone, 'Back to the board').tap();
    await counts(phone, 'Sea lions', 3);
  });

  test.runIf(IS_LONG)(
    'Guard: a phone has cells that can be tapped, is told of each loss, and is then given others to mind',
    async () => {
      const { room, visit } = await emptyClassroom({ game: 'ocean' });
      const phone = await visit('play', SMALL_PHONE);
      await phone.locator('gr-board').waitFor();
      for (const _ of times(27, Number)) await room.join('play');
      await phone.evaluate(() => {
        globalThis.said = new Set();
        const note = () => globalThis.said.add(document.querySelector('gr-status').textContent);
        new MutationObserver(note).observe(document.body, {
          characterData: true,
          childList: true,
          subtree: true,
        });
      });
      // The first ocean on which the first player loses all three, if nobody helps.
      const isBereft = (seed) => {
        const { opening } = findOcean(seed, 28, 40);
        const { herd } = deal(opening, {}, ['me'])['me'];
        const later = times(25, Number).reduce(
          (ocean) => oceanModel.apply(ocean, decideEpoch(ocean)),
          opening,
        );
        return !later.animals.some(({ id }) => herd.includes(id));
      };
      await room.send(begin('guard', { seed: times(60, Number).find(isBereft), epochsPerSecond: 8 }));
      await phone.locator('.scroller.zoomed').waitFor();
      expect((await phone.getByRole('gridcell').first().boundingBox()).width).toBe(28);
      await button(phone, 'Back to the board').waitFor();
      const said = await phone.evaluate<string[]>(() => [...globalThis.said]);
      expect(said.join()).toContain('One of your sea lions was eaten.');
      expect(said.join()).toMatch(/Yours are gone, but another sea lion needs you\. Block the orca at/);
      expect(said.filter((line) => line.includes('Danger') && !line.includes('Block the orca at'))).toEqual(
        [],
      );
    },
  );

  test('the host is offered melting once a crowd has stopped most animals', async () => {
    const { room, host } = await classroom({ game: 'ocean', preset: 'tiny' });
    const player = await room.join('play');
    const offer = button(host, 'Most animals are stuck. Let the ice melt');
    await room.send(STEP);
    await player.send(place({ row: 5, col: 2 }));
    await player.send(place({ row: 1, col: 3 }));
    await holds(host, { row: 1, col: 3 }, 'obstacle');
    expect(await offer.count()).toBe(0);
    await player.send(place({ row: 3, col: 1 }));
    await offer.click();
    await until(() => player.room.settings.melt === 5);
    await offer.waitFor({ state: 'detached' });
  });

  test('a Race ends with all robots at once and then a podium, which spectators get under generated names', async () => {
    const racers = extent({ usual: 12, long: 60 });
    const { room, visit } = await emptyClassroom(ONE_JEWEL);
    const [screen, spectator] = [
      await visit('screen', MOVING),
      await visit('watch', { reducedMotion: 'reduce' }),
    ];
    const players = [];
    for (const _ of times(racers, Number)) players.push(await room.join('play'));
    await room.send({ type: 'rename', seat: players[0].seat, name: 'Ana Rossi' });
    const phone = await visit('watch', MOVING);
    await phone.evaluate(
      (seats) => localStorage.setItem('gridroom:seats', seats),
      JSON.stringify({ [room.id]: players[0].token }),
    );
    await phone.goto(atSchool(room.links.play));
    await button(phone, 'Ana Rossi').waitFor();
    await room.send(begin('race', { from: 'present' }));
    await Promise.all(
      players.map(async (player, index) => {
        const own = await until(() => player.ownBoard);
        const detour = times(index < 2 ? 0 : 1 + (index % 4), () => 'south');
        for (const way of [...detour, 'east', 'east', 'east', 'east', ...detour.map(() => 'north')])
          await own.send(move(way));
        await own.send({ type: 'use' });
      }),
    );
    await room.send(FINISH);
    await screen.locator('gr-parade gr-board').waitFor();
    const robots = await screen
      .locator('gr-parade gr-board')
      .evaluate((board: any) =>
        board.scene.figures.filter(({ tint }) => tint !== undefined).map(({ row, col }) => `${row},${col}`),
      );
    expect(new Set(robots).size).toBe(racers);
    expect((await screen.locator('gr-parade .frame').boundingBox()).height).toBeGreaterThan(0.95 * 768);
    await says(phone, 'The podium follows the finale.');
    await onPodium(screen, 1, /Ana Rossi.*Vega/s);
    await says(screen, `Finished: ${racers} of ${racers}`);
    await onPodium(phone, 1, /Ana Rossi/);
    await onPodium(spectator, 1, /Koala.*Vega/s);
    expect(await spectator.content()).not.toContain('Rossi');
    expect(await screen.locator('.standings').innerText()).not.toContain(players[3].room.seats[3].alias);
    expect(await spectator.evaluate(() => document.getAnimations().length)).toBe(0);
  });

  test('only the projector makes sound, and it stays muted', async () => {
    const { room, visit } = await emptyClassroom(ONE_JEWEL);
    const [screen, phone] = [await visit('screen'), await visit('play', PHONE)];

    const win = async () => {
      for (const command of [...times(4, () => move('east')), { type: 'use' }]) await room.send(command);
      for (const page of [screen, phone]) await page.locator('.banner.victory').waitFor();
      await room.send({ type: 'reset' });
      await screen.locator('.banner').waitFor({ state: 'detached' });
    };
    await button(screen, 'Turn the sound off').click();
    for (const page of [screen, phone]) await listen(page);
    await win();
    expect(await notes(screen)).toBe(0);
    await screen.reload();
    await listen(screen);
    await button(screen, 'Turn the sound on').press('Enter');
    await win();
    expect(await notes(screen)).toBeGreaterThanOrEqual(6);
    expect(await notes(phone)).toBe(0);
  });

  test('a phone opens the rules of what it is playing, in three pictures', async () => {
    const { room, visit } = await emptyClassroom({ game: 'ocean' });
    const phone = await visit('play', PHONE);
    await button(phone, 'How to play').tap();
    const rules = (text) => phone.locator('dialog li', { hasText: text }).waitFor();
    await rules('An orca that lands');
    for (const [activity, text] of [
      ['guard', 'wear your colour'],
      ['predict', 'An exact guess'],
      ['rescue', 'Your best run counts'],
    ]) {
      await room.send(begin(activity, activity === 'rescue' ? { from: 'present' } : {}));
      await rules(text);
      expect(await phone.locator('dialog gr-picture').count()).toBe(3);
      await room.send({ type: 'cancel-activity' });
    }
  });
});
