import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { ROOT } from './scope.ts';

/** Where programs from conda-forge are put. */
export const CONDA_PREFIX = join(ROOT, 'node_modules/.cache/gridroom-programs');

export function onPath(names: string[], more: string[] = []) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...more];
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return folders.flatMap((folder) => names.map((name) => join(folder, name + suffix))).find(existsSync);
}

function debianPostgres() {
  const folder = '/usr/lib/postgresql';
  return existsSync(folder) ? readdirSync(folder).map((version) => join(folder, version, 'bin')) : [];
}

/** The programs that tests need besides Node. A test that finds one missing is skipped. */
export const PROGRAMS = {
  chromium: {
    setting: 'GRIDROOM_TEST_CHROMIUM',
    neededFor: 'the browser tests',
    debian: 'chromium-headless-shell',
    search: () =>
      onPath(['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome']) ??
      [chromium.executablePath()].find(existsSync),
  },
  firefox: {
    setting: 'GRIDROOM_TEST_FIREFOX',
    neededFor: 'the story in Firefox',
    debian: 'firefox-esr',
    conda: 'firefox',
    search: () => onPath(['firefox-esr', 'firefox'], [join(CONDA_PREFIX, 'bin')]),
  },
  webkit: {
    setting: 'GRIDROOM_TEST_WEBKIT',
    neededFor: 'the story in WebKit',
    debian: 'webkit2gtk-driver',
    search: () => onPath(['WebKitWebDriver']),
  },
  xvfb: {
    setting: 'GRIDROOM_TEST_XVFB',
    neededFor: 'the display that WebKit needs',
    debian: 'xvfb',
    search: () => onPath(['Xvfb']),
  },
  python: {
    setting: 'GRIDROOM_TEST_PYTHON',
    neededFor: 'the test of the starter bot',
    debian: 'python3',
    conda: 'python',
    search: () => onPath(['python3', 'python'], [join(CONDA_PREFIX, 'bin')]),
  },
  nginx: {
    setting: 'GRIDROOM_TEST_NGINX',
    neededFor: 'the tests behind a proxy',
    debian: 'nginx-light',
    conda: 'nginx',
    search: () => onPath(['nginx'], ['/usr/sbin', join(CONDA_PREFIX, 'sbin'), join(CONDA_PREFIX, 'bin')]),
  },
  pgbouncer: {
    setting: 'GRIDROOM_TEST_PGBOUNCER',
    neededFor: 'the test behind a connection pooler',
    debian: 'pgbouncer',
    conda: 'pgbouncer',
    search: () => onPath(['pgbouncer'], ['/usr/sbin', join(CONDA_PREFIX, 'bin')]),
  },
  unzip: {
    setting: 'GRIDROOM_TEST_UNZIP',
    neededFor: 'the test of the zip',
    debian: 'unzip',
    search: () => onPath(['unzip']),
  },
  wine: {
    setting: 'GRIDROOM_TEST_WINE',
    neededFor: 'the test of the zip for Windows',
    debian: 'wine wine64',
    isForLongRun: true,
    search: () => onPath(['wine']),
  },
  mingw: {
    setting: 'GRIDROOM_TEST_MINGW',
    neededFor: 'a part of Windows that Wine lacks',
    debian: 'gcc-mingw-w64-x86-64',
    isForLongRun: true,
    search: () => onPath(['x86_64-w64-mingw32-gcc']),
  },
  actionlint: {
    setting: 'GRIDROOM_TEST_ACTIONLINT',
    neededFor: 'the check of the release workflow',
    conda: 'actionlint',
    isForLongRun: true,
    search: () => onPath(['actionlint'], [join(CONDA_PREFIX, 'bin')]),
  },
  initdb: {
    setting: 'GRIDROOM_TEST_INITDB',
    neededFor: 'the PostgreSQL and cluster tests',
    debian: 'postgresql',
    conda: 'postgresql',
    search: () =>
      debianPostgres()
        .map((folder) => join(folder, 'initdb'))
        .find(existsSync) ?? onPath(['initdb'], [join(CONDA_PREFIX, 'bin')]),
  },
};

export function program(name: keyof typeof PROGRAMS) {
  return process.env[PROGRAMS[name].setting] || PROGRAMS[name].search();
}
