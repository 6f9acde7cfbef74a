import { describe, expect, test } from 'vitest';
import { call } from '../support/api.ts';
import { contrastViolationsInDark, violationsOn } from '../support/axe.ts';
import { atSchool, counts, hasChromium, LAPTOP, launch, PHONE } from '../support/browser.ts';
import { extent, IS_LONG } from '../support/extent.ts';
import { sharedServer } from '../support/processes.ts';
import { STOPS, tour } from './tour.ts';

const stopsFor = (usual: string[]) => extent({ usual, long: Object.keys(STOPS) });

describe.skipIf(!hasChromium)('every page', () => {
  describe.for([
    ['light', 'a phone', PHONE, stopsFor(['home', 'ocean', 'code'])],
    ['dark', 'a laptop', LAPTOP, stopsFor(['home', 'marks'])],
  ] as const)('in %s on %s', ([colorScheme, , size, stops]) => {
    test.for(stops)(
      '%s: no violation, nothing scrolls sideways, and no other origin is asked',
      async (stop) => {
        const [server, browser] = [await sharedServer(), await launch()];
        const page = await browser.visit('about:blank', { ...size, colorScheme });
        const found = [];
        const check = async (name: string) => {
          found.push(...(await violationsOn(page)).map((violation) => `${name}: ${violation}`));
          const width = await page.evaluate(() =>
            Math.max(
              document.documentElement.scrollWidth,
              ...[...document.querySelectorAll('dialog')].map((open) => open.scrollWidth),
            ),
          );
          if (width > size.viewport.width) found.push(`${name}: ${width} px wide`);
          if (IS_LONG && colorScheme === 'light')
            found.push(
              ...(await contrastViolationsInDark(page)).map((violation) => `${name}, dark: ${violation}`),
            );
        };
        await tour(server, page, check, [stop]);
        expect(found).toEqual([]);
        expect([...browser.foreign]).toEqual([]);
      },
    );
  });

  test.for(extent({ usual: ['pt'], long: ['it', 'pt'] }))(
    'in %s, whose words are longer, fits a phone',
    async (locale) => {
      const [server, browser] = [await sharedServer(), await launch()];
      const page = await browser.visit('about:blank', { ...PHONE, locale });
      for (const game of ['ocean', 'jewels']) {
        const { links } = await server.room({ game, mode: 'friends' });
        for (const link of [server.url, ...Object.values<string>(links)]) {
          await page.goto(link);
          await page.locator('canvas').first().waitFor();
          expect(await page.evaluate(() => document.documentElement.scrollWidth), link).toBe(360);
        }
      }
    },
  );

  test("a player's first load is at most 80 KB, its typeface aside, even from the home page and with only gzip", async () => {
    const server = await sharedServer();
    const room = await server.room();
    const page = await (await launch()).visit(atSchool(server.url), PHONE);
    const loaded = () =>
      page.evaluate(() =>
        performance
          .getEntries()
          .flatMap((entry: any) =>
            entry.encodedBodySize && !entry.name.endsWith('.woff2')
              ? [[entry.name, entry.encodedBodySize]]
              : [],
          ),
      );
    await page.getByRole('textbox', { name: 'Got a code?' }).fill(room.code);
    const onHome = await loaded();
    await page.keyboard.press('Enter');
    await counts(page, 'Epoch', 0);
    const sizes = new Map<string, number>([...onHome, ...(await loaded())]);
    expect([...sizes.keys()].filter((name) => /chart|editor|decode|\/(it|pt)-/.test(name))).toEqual([]);
    const total = [...sizes.values()].reduce((sum, bytes) => sum + bytes);
    expect(total).toBeGreaterThan(30_000);
    expect(total, [...sizes].join('\n')).toBeLessThanOrEqual(80_000);
  });
});

test('pages have a strict content security policy, and assets are compressed and cached for good', async () => {
  const { url } = await sharedServer();
  const { headers, text } = await call(url, 'play');
  expect(headers.get('content-security-policy')).toMatch(
    /^default-src 'none';script-src 'self';style-src 'self' 'unsafe-hashes' 'sha256-[^' ]+';.*connect-src 'self';/,
  );
  const asset = await call(url, /src="\.\/(.*?)"/.exec(text)[1], { headers: { 'accept-encoding': 'gzip' } });
  expect([asset.headers.get('content-encoding'), asset.headers.get('cache-control')]).toEqual([
    'gzip',
    'public, max-age=31536000, immutable',
  ]);
});
