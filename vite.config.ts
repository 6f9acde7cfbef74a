import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { gzipAsync as zopfli } from '@gfx/zopfli';
import doiuse from 'doiuse';
import type { Helpers } from 'postcss';
import { defineConfig, type Plugin } from 'vite';
import { recordings } from './.config/recordings.ts';

/** The best compression of a large asset would take seconds, and save little. */
const LARGE = 500_000;
const FASTER = { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } };

/** Browsers take Brotli only over HTTPS. So what every phone loads gets Zopfli, a slow gzip that is 4% smaller. */
const FIRST_LOAD = /\/(index|connection|player|home|controls)-/;

/** Compresses each asset once, here, so that the server only has to pick a file. */
const precompress: Plugin = {
  name: 'precompress',
  async writeBundle({ dir = '' }, bundle) {
    for (const file of Object.values(bundle)) {
      const content = file.type === 'chunk' ? file.code : file.source;
      const gzipped = FIRST_LOAD.test(file.fileName)
        ? await zopfli(content, { numiterations: 6 })
        : gzipSync(content, { level: 9 });
      writeFileSync(join(dir, `${file.fileName}.gz`), gzipped);
      writeFileSync(
        join(dir, `${file.fileName}.br`),
        brotliCompressSync(content, content.length > LARGE ? FASTER : {}),
      );
    }
  },
};

/** The oldest browsers that the pages support. `browserslist` in package.json names the same ones for the linters. */
const OLDEST = ['chrome90', 'firefox102', 'safari15', 'ios15'];

/** Fails the build for syntax that is not rewritten, and that would fail only as the page runs. */
const supportedSyntax: Plugin = {
  name: 'supported-syntax',
  renderChunk(code, { name }) {
    if (/\(\?<[=!]/.test(code)) this.error(`The chunk "${name}" has a lookbehind, which iOS 15 cannot run.`);
  },
};

/** Fails the build for CSS that a supported browser lacks altogether. */
const supportedCss = doiuse({
  ignore: [
    // These have a fallback.
    'viewport-unit-variants',
    'css-focus-visible',
    // These only refine what works without them.
    'css-containment',
    'css-overscroll-behavior',
    'css-paged-media',
    'css-resize',
    'css-scroll-behavior',
    'css-scrollbar',
    'css-touch-action',
  ],
  onFeatureUsage({ message, featureData }) {
    if (featureData.missing) throw new Error(message);
  },
});
// It would also warn of every feature that some browser supports only in part, such as `overflow`.
const quietly = {
  postcssPlugin: 'quietly',
  OnceExit: (_root: unknown, { result }: Helpers) => void (result.messages = []),
};

const PARTS =
  /client[\\/](browser|commentary|components|exhibit|room|session)[\\/]|scenario[\\/](problems|export)/;
/** These bring a library along, or are needed only with an activity. */
const LARGER_PARTS = /[\\/](chart|plot|invitation|qr-code|fetched|activity-\w+|standings|podium|intro)\.\w+$/;
const isSmallPart = (file: string): boolean => PARTS.test(file) && !LARGER_PARTS.test(file);

/** A few larger files load faster than many small ones. Each takes along what it imports, unless an earlier one has. */
const CHUNKS = [
  { name: 'start', tags: ['$initial' as const] },
  { name: 'connection', test: /player-connection\.ts/ },
  { name: 'player', test: /pages[\\/]player\.ts|room[\\/]how-to\.ts|board[\\/]sketch\.ts/ },
  { name: 'home', test: /pages[\\/]home\.ts/ },
  { name: 'controls', test: /ocean[\\/](controls|how-to)\.ts/ },
  { name: 'controls-jewels', test: /jewels[\\/](controls|how-to)\.ts|room[\\/]driving\.ts/ },
  { name: 'parts', test: isSmallPart, minShareCount: 2 },
  { name: 'activities', test: /activities[\\/](?!code)\w+[\\/]view\.ts|activity-parts\.ts/ },
  { name: 'code', test: /code[\\/]view\.ts/ },
  { name: 'workbench', test: /code[\\/]workbench\.ts/ },
];

/** Every page needs the client library, so the document asks for it at once. */
const preloadConnection: Plugin = {
  name: 'preload-connection',
  transformIndexHtml: (_html, { bundle = {} }) =>
    Object.keys(bundle)
      .filter((file) => file.startsWith('assets/connection-'))
      .map((file) => ({
        tag: 'link',
        attrs: { rel: 'modulepreload', crossorigin: true, href: `./${file}` },
        injectTo: 'head',
      })),
};

export default defineConfig({
  root: join(import.meta.dirname, 'client'),
  // Relative, so that the pages work under any prefix.
  base: './',
  build: {
    outDir: '../dist/pages',
    emptyOutDir: true,
    target: OLDEST,
    // Only the end of a game shows these, and it can fetch them.
    assetsInlineLimit: (file) => (/robot-(won|lost)/.test(file) ? false : undefined),
    license: { fileName: 'licences.md' },
    modulePreload: { polyfill: false },
    rolldownOptions: { checks: { pluginTimings: false }, output: { codeSplitting: { groups: CHUNKS } } },
    // Blockly is the one large chunk, and loads only for Code.
    chunkSizeWarningLimit: 900,
  },
  worker: { format: 'es' },
  css: { postcss: { plugins: [supportedCss, quietly] } },
  plugins: [recordings, preloadConnection, supportedSyntax, precompress],
});
