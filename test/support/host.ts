// Ways to what the host's page keeps a click or two away.
import type { Page } from 'playwright-core';
import { button } from './browser.ts';

export async function fromMenu(page: Page, item: string) {
  await button(page, 'Menu').click();
  await page.getByRole('dialog', { name: 'Menu' }).getByRole('button', { name: item, exact: true }).click();
}

export async function startActivity(page: Page, name: string) {
  await fromMenu(page, 'Start an activity');
  await button(page, name).click();
}

export async function moreControls(page: Page) {
  const details = page.locator('.more-controls');
  if ((await details.getAttribute('open')) === null) await details.getByText('More controls').click();
  await details.locator('gr-timeline').waitFor({ state: 'attached' });
}

/** Opens a game's choices on the home page. */
export async function gameChoices(page: Page, game: string) {
  await page
    .getByRole('region', { name: game })
    .getByRole('button', { name: 'With a class or friends…' })
    .click();
  await button(page, 'Start with a class').waitFor();
}
