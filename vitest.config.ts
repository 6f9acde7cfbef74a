import { defineConfig } from 'vitest/config';

// Not limits on speed, which the benchmark measures: only an end to a test that hangs.
const common = { setupFiles: ['test/support/each-test.ts'], testTimeout: 120_000, hookTimeout: 60_000 };
/** These start browsers and servers of their own, so they take turns with the machine. */
const heavy = ['test/{browser,cluster,network,package}/**/*.test.ts'];

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...common,
          name: 'light',
          include: ['test/**/*.test.ts'],
          exclude: [...heavy, '**/node_modules/**'],
        },
      },
      {
        test: {
          ...common,
          name: 'heavy',
          include: heavy,
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
