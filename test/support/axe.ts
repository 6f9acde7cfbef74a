import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import AxeBuilder from '@axe-core/playwright';
import type { Page } from 'playwright-core';

const builderFile = createRequire(import.meta.url).resolve('@axe-core/playwright');
const AXE = readFileSync(createRequire(builderFile).resolve('axe-core/axe.min.js'), 'utf8');

/** The rules whose verdict depends on colours. */
const COLOUR_RULES = ['color-contrast', 'link-in-text-block'];

/** What axe finds wrong with a page, by all its usual rules or only by the given ones. */
export async function violationsOn(page: Page, rules?: string[]) {
  // Left to itself, the builder would load the unminified source twice for each analysis.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(`${AXE}\n;undefined`);
  const { violations } = await new AxeBuilder({ page, axeSource: 'undefined' })
    .setLegacyMode()
    // Only the details of violations are needed, and those of 400 cells that pass take long to gather.
    .options({ resultTypes: ['violations'], ...(rules && { runOnly: rules }) })
    .analyze();
  return violations.map(({ id, nodes }) => `${id} at ${nodes[0].target.join()}`);
}

/** What axe finds wrong with the colours of a light page when it turns dark. The page is light again afterwards. */
export async function contrastViolationsInDark(page: Page) {
  const turn = async (colorScheme: 'light' | 'dark') => {
    await page.emulateMedia({ colorScheme });
    // A page hears of the change, and redraws, with its next frame.
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  };
  await turn('dark');
  const violations = await violationsOn(page, COLOUR_RULES);
  await turn('light');
  return violations;
}
