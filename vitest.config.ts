import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

function project(
  mode: string,
  name: string,
  groupOrder: number,
  include: string[],
  exclude: string[] = [],
): TestProjectInlineConfiguration {
  return {
    test: {
      name,
      include,
      exclude: [...exclude, '**/node_modules/**'],
      sequence: { groupOrder },
      maxWorkers: 2,
      // Files that run in one process share their modules, and with them one pool of workers.
      isolate: false,
      env: { GRIDROOM_TEST_EXTENT: mode === 'long' ? 'long' : 'usual' },
      setupFiles: ['test/support/each-test.ts'],
      // These only end a test that hangs. Speed is measured by the benchmark.
      testTimeout: 120_000,
      hookTimeout: 60_000,
    },
  };
}

/** These need no build, browser or database server. */
const QUICK = ['test/{shared,server,client}/**/*.test.ts'];
/** These check promises of a few seconds, such as a vote's window, so they do not share the machine with a build. */
const PUNCTUAL = ['test/network/links.test.ts', 'test/cluster/*.test.ts', 'test/browser/punctual.test.ts'];

export default defineConfig(({ mode }) => ({
  test: {
    projects: [
      project(mode, 'quick', 0, QUICK),
      project(mode, 'main', 1, ['test/**/*.test.ts'], [...QUICK, ...PUNCTUAL]),
      project(mode, 'punctual', 2, PUNCTUAL),
    ],
  },
}));
