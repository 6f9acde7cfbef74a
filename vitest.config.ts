import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

/** These need no build, browser or database server. */
const QUICK = ['test/{shared,server,client}/**/*.test.ts'];
/** These check promises of a few seconds, such as a vote's window, so they do not share the machine with a build. */
const PUNCTUAL = ['test/network/links.test.ts', 'test/cluster/*.test.ts', 'test/browser/punctual.test.ts'];

/** The groups run one after another. The more a group's tests wait, the more of them share two cores. */
const GROUPS = [
  { name: 'quick', include: QUICK, exclude: [], maxWorkers: 4 },
  { name: 'main', include: ['test/**/*.test.ts'], exclude: [...QUICK, ...PUNCTUAL], maxWorkers: 3 },
  { name: 'punctual', include: PUNCTUAL, exclude: [], maxWorkers: 3 },
];

export default defineConfig(({ mode }) => ({
  test: {
    projects: GROUPS.map((group, groupOrder): TestProjectInlineConfiguration => ({
      test: {
        ...group,
        exclude: [...group.exclude, '**/node_modules/**'],
        sequence: { groupOrder },
        // Files that run in one process share their modules, and with them one pool of workers.
        isolate: false,
        env: { GRIDROOM_TEST_EXTENT: mode === 'long' ? 'long' : 'usual' },
        setupFiles: ['test/support/each-test.ts'],
        // These only end a test that hangs. Speed is measured by the benchmark.
        testTimeout: 120_000,
        hookTimeout: 60_000,
      },
    })),
  },
}));
