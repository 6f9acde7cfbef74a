// Bundles the server and its libraries. Node starts a few large files in under half the time of many hundred small ones.
import { join } from 'node:path';
import { defineConfig } from 'vite';

/** These hold native code or read files of their own, so they stay packages, among the `dependencies` of package.json. */
const INSTALLED = ['libsql', 'open', 'piscina'];

export default defineConfig({
  root: join(import.meta.dirname, '..'),
  publicDir: false,
  ssr: { noExternal: true, external: INSTALLED },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/server/cli',
    license: { fileName: 'licences.md' },
    rolldownOptions: {
      input: { main: 'server/cli/main.ts', jobs: 'server/workers/jobs.ts' },
      // All in one folder, since the server finds its workers' file and the pages from where it is.
      output: { chunkFileNames: '[name]-[hash].js' },
      // `pg` and `ws` look for these, and do without them.
      external: ['pg-native', 'bufferutil', 'utf-8-validate'],
      checks: { pluginTimings: false },
    },
  },
});
