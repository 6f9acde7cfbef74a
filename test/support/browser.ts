import { chromium, type BrowserContextOptions, type Page } from 'playwright-core';
import { extent } from './extent.ts';
import { program } from './programs.ts';
import { later, oncePerFile } from './scope.ts';

export const hasChromium = program('chromium') !== undefined;

export const PHONE = {
  viewport: { width: 360, height: 740 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: extent({ usual: 1, long: 2 }),
};
export const SMALL_PHONE = { ...PHONE, viewport: { width: 375, height: 553 }, deviceScaleFactor: 2 };
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const PROJECTOR = { viewport: { width: 1920, height: 1080 } };
export const OLD_PROJECTOR = { viewport: { width: 1024, height: 768 } };

/** Drawing motion takes a fifth of a story's time. So outside the long run, only the pages that ask for it move. */
export const MOVING = { reducedMotion: 'no-preference' } as const;
const MOTION = extent<BrowserContextOptions>({ usual: { reducedMotion: 'reduce' }, long: MOVING });

/** The same server under a name that is not localhost, where the browser withholds what plain HTTP may not have. */
export const atSchool = (url: string, name = 'school') => url.replace('127.0.0.1', `${name}.test`);

const sharedBrowser = oncePerFile(async () => {
  const browser = await chromium.launch({
    executablePath: program('chromium'),
    args: [
      '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      '--no-proxy-server',
      '--disable-quic',
    ],
  });
  later(() => browser.close());
  return browser;
});

/** A failure in CI cannot be looked at, so its log has what each page said. */
async function printPage(page: Page) {
  const text = await page.locator('body').innerText({ timeout: 2000 }).catch(String);
  console.error(`${page.url()}\n${text.replace(/\s+/g, ' ').slice(0, 1500)}`);
}

/**
 * The visitors of one test, each with storage of their own, in a browser that the tests of a file share.
 * Anything that a page throws, or that its policy blocks, fails the test.
 */
export async function launch() {
  const browser = await sharedBrowser();
  const contexts = [];
  const faults: string[] = [];
  const foreign = new Set<string>();
  later(async ({ hasFailed }) => {
    if (hasFailed || faults.length > 0)
      await Promise.all(contexts.flatMap((context) => context.pages()).map(printPage));
    await Promise.all(contexts.map((context) => context.close()));
    if (faults.length > 0) throw new Error(`A page went wrong:\n${faults.join('\n')}`);
  });
  return {
    faults,
    /** What any page has asked of an origin that is not its own. */
    foreign,
    async visit(url: string, options = {}) {
      const context = await browser.newContext({ locale: 'en-US', ...LAPTOP, ...MOTION, ...options });
      contexts.push(context);
      context.setDefaultTimeout(20_000);
      context.on('weberror', (error) => faults.push(String(error.error().stack)));
      context.on(
        'console',
        (line) => line.text().includes('Content Security Policy') && faults.push(line.text()),
      );
      const page = await context.newPage();
      // A page, and one that it opens, may lead to another server. What they load comes from the latest of those.
      let own: string;
      context.on('request', (request) => {
        const { origin, protocol } = new URL(request.url());
        if (request.isNavigationRequest()) own = origin;
        else if (protocol.startsWith('http') && origin !== own) foreign.add(request.url());
      });
      await page.goto(url);
      return page;
    },
  };
}

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });

export const cell = (page: Page, { row, col }) =>
  page.locator(`[role=gridcell][data-row="${row}"][data-col="${col}"]`);

/** Waits until a cell says that it holds something. */
export const holds = (page: Page, { row, col }, what: string) =>
  page.locator(`[role=gridcell][aria-label^="Row ${row}, column ${col}: ${what}"]`).waitFor();

export const counter = (page: Page, label: string) =>
  page.locator(`gr-counters div:has(dt:text-is("${label}")) dd`);

/** Waits until a counter shows a value. Playwright looks only twice a second, so it has to be one that stays. */
export const counts = (page: Page, label: string, value: number) =>
  counter(page, label)
    .and(page.getByText(`${value}`, { exact: true }))
    .waitFor();

export const says = (page: Page, text: string | RegExp) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();

/** What every cell says, which is the board as a screen reader has it. */
export const picture = (page: Page) =>
  page
    .locator('[role=gridcell]')
    .evaluateAll((cells) => cells.map((each) => each.getAttribute('aria-label')));

export const onPodium = (page: Page, place: number, text: RegExp) =>
  page.locator(`.podium .place-${place}`).filter({ hasText: text }).waitFor();
