import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { defineConfig, type Plugin } from 'vite';

/** The best compression of a large asset would take seconds, and save little. */
const LARGE = 500_000;
const FASTER = { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } };

/** Compresses each asset once, here, so that the server only has to pick a file. */
const precompress: Plugin = {
  name: 'precompress',
  writeBundle({ dir = '' }, bundle) {
    for (const file of Object.values(bundle).filter(({ fileName }) => fileName.startsWith('assets/'))) {
      const content = file.type === 'chunk' ? file.code : file.source;
      writeFileSync(join(dir, `${file.fileName}.gz`), gzipSync(content, { level: 9 }));
      writeFileSync(
        join(dir, `${file.fileName}.br`),
        brotliCompressSync(content, content.length > LARGE ? FASTER : {}),
      );
    }
  },
};

export default defineConfig({
  root: join(import.meta.dirname, 'client'),
  // Relative, so that the pages work under any prefix.
  base: './',
  build: {
    outDir: '../dist/pages',
    emptyOutDir: true,
    // The detector of encodings is the one large chunk, and loads only when someone picks a file.
    chunkSizeWarningLimit: 1300,
  },
  plugins: [precompress],
});
