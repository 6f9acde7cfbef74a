import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { defineConfig, type Plugin } from 'vite';

/** Compresses each asset once, here, so that the server only has to pick a file. */
const precompress: Plugin = {
  name: 'precompress',
  writeBundle({ dir = '' }, bundle) {
    for (const file of Object.values(bundle).filter(({ fileName }) => fileName.startsWith('assets/'))) {
      const content = file.type === 'chunk' ? file.code : file.source;
      writeFileSync(join(dir, `${file.fileName}.gz`), gzipSync(content, { level: 9 }));
      writeFileSync(join(dir, `${file.fileName}.br`), brotliCompressSync(content));
    }
  },
};

export default defineConfig({
  root: join(import.meta.dirname, 'client'),
  // Relative, so that the pages work under any prefix.
  base: './',
  build: { outDir: '../dist/pages', emptyOutDir: true },
  plugins: [precompress],
});
