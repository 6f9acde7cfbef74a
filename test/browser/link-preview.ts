// The picture that chat programs show for a watch link, drawn from the sprites.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PREVIEW_PICTURE } from '../../server/http/link-preview.ts';
import { ROOT } from '../support/scope.ts';

const MAP = ['.s..O..s....', '...s....#.O.', '............', '............', '.r..#.s...@.', 'O..s...g..s.'];
const SPRITES = {
  O: 'ocean/sprites/orca',
  s: 'ocean/sprites/sea-lion',
  '#': 'ocean/sprites/ice',
  '@': 'jewels/sprites/robot',
  r: 'jewels/sprites/red',
  g: 'jewels/sprites/green',
};
const inline = (type: string, file: string) =>
  `data:${type};base64,${readFileSync(join(ROOT, file), 'base64')}`;

export async function drawLinkPreview(browser) {
  const { file, width, height } = PREVIEW_PICTURE;
  const font = inline(
    'font/woff2',
    'node_modules/@fontsource-variable/nunito/files/nunito-latin-wght-normal.woff2',
  );
  const cells = MAP.flatMap((line, row) =>
    Array.from(line, (symbol, col) => {
      const sprite =
        SPRITES[symbol] &&
        `<img src="${inline('image/svg+xml', `client/games/${SPRITES[symbol]}.svg`)}" width="100">`;
      return `<div style="background:${(row + col) % 2 ? '#207bbd' : '#1a70b0'}">${sprite ?? ''}</div>`;
    }),
  );
  const page = await browser.visit('about:blank', { viewport: { width, height } });
  await page.setContent(`<style>@font-face { font-family: N; font-weight: 200 1000; src: url(${font}) }</style>
    <body style="margin:0;display:grid;grid-template:repeat(6,105px)/repeat(12,100px)">${cells.join('')}
    <p style="position:fixed;inset:0;margin:0;color:#fff;font:900 170px/${height}px N;text-align:center">Gridroom</p>`);
  await page.evaluate(() => document.fonts.ready);
  await page.screenshot({ path: join(ROOT, 'client/public', file) });
  await page.close();
}
