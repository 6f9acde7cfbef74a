// `npm run screenshots`: every page at every size into test/output/, and the README's into docs/images/.
// Arguments choose sizes, stops of the tour, `dark`, and `long-names`, which leaves the README's alone.
// With `link-preview` it draws only the picture that chat programs show for a watch link.
import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { LAPTOP, launch, OLD_PROJECTOR, PHONE, PROJECTOR, SMALL_PHONE } from '../support/browser.ts';
import { longNames } from '../support/names.ts';
import { serverProcess } from '../support/processes.ts';
import { cleanUpAll, ROOT } from '../support/scope.ts';
import { drawLinkPreview } from './link-preview.ts';
import { STOPS, tour } from './tour.ts';

const SIZES = {
  'smallest-phone': { ...PHONE, viewport: { width: 320, height: 568 } },
  'small-phone': SMALL_PHONE,
  'phone-on-its-side': { ...PHONE, viewport: { width: 568, height: 320 } },
  phone: PHONE,
  laptop: LAPTOP,
  projector: PROJECTOR,
  'old-projector': OLD_PROJECTOR,
};
const IN_README = [
  'laptop-home',
  'laptop-lesson-host',
  'laptop-guard-screen',
  'laptop-living-screen',
  'laptop-race-finale-screen',
  'phone-jewels-play',
  'phone-guard-play',
  'phone-code-maze',
  'laptop-code-finale-screen',
  'laptop-arena-screen',
  'phone-arena-play',
  'laptop-class-marks',
  'laptop-python-step',
  'laptop-exhibit-countdown-screen',
];
const asked = Object.entries(SIZES).filter(([size]) => process.argv.includes(size));
const stops = Object.keys(STOPS).filter((stop) => process.argv.includes(stop));
const names = process.argv.includes('long-names') ? longNames(30) : undefined;
const colorScheme = process.argv.includes('dark') ? 'dark' : 'light';

mkdirSync(join(ROOT, 'docs/images'), { recursive: true });
try {
  const server = await serverProcess();
  const browser = await launch();
  if (process.argv.includes('link-preview')) await drawLinkPreview(browser);
  else
    for (const [size, options] of asked.length > 0 ? asked : Object.entries(SIZES)) {
      const page = await browser.visit('about:blank', { ...options, colorScheme });
      await tour(
        server,
        page,
        async (name) => {
          const path = join(ROOT, `test/output/${colorScheme}/${size}-${name}.png`);
          // Sprites are decoded after the first frame.
          await page.waitForTimeout(250);
          await page.waitForFunction(
            () => !document.querySelector('.podium')?.getAnimations({ subtree: true }).length,
          );
          await page.screenshot({ path });
          if (colorScheme === 'light' && !names && IN_README.includes(`${size}-${name}`))
            copyFileSync(path, join(ROOT, `docs/images/${name}.png`));
        },
        stops.length > 0 ? stops : undefined,
        names,
      );
      await page.close();
    }
} finally {
  await cleanUpAll();
}
