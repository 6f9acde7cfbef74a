import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { builtPages } from '../../server/http/pages.ts';
import { call } from '../support/api.ts';
import { tempFolder, times, until } from '../support/scope.ts';
import { testServer } from '../support/server.ts';

const SCRIPT = 'export const digits = "0123456789";';
const PLAIN = { 'accept-encoding': 'identity' };

async function serverWithAssets() {
  const folder = tempFolder();
  mkdirSync(join(folder, 'assets'));
  for (const name of ['index.html', 'assets/app.js']) {
    writeFileSync(join(folder, name), SCRIPT);
    writeFileSync(join(folder, `${name}.gz`), gzipSync(SCRIPT));
    writeFileSync(join(folder, `${name}.br`), brotliCompressSync(SCRIPT));
  }
  const { url } = await testServer({ pages: (_http, site) => builtPages(folder, site) });
  return { url, folder, script: (headers = {}) => call(url, 'assets/app.js', { headers }) };
}

test.each([
  ['gzip, deflate, br', 'br'],
  ['gzip, deflate', 'gzip'],
  ['br;q=0, gzip', 'gzip'],
  ['identity', null],
])('a browser that accepts %j gets the encoding %j', async (accepted, encoding) => {
  const { headers, text } = await (await serverWithAssets()).script({ 'accept-encoding': accepted });
  expect(headers.get('content-encoding')).toBe(encoding);
  expect(headers.get('content-type')).toContain('javascript');
  expect(text).toBe(SCRIPT);
});

test('a file that a rebuild has taken away is not found, and the server goes on', async () => {
  const { url, folder, script } = await serverWithAssets();
  await script();
  rmSync(join(folder, 'assets'), { recursive: true });
  const answer = await script();
  expect(answer.code).toBe('not-found');
  expect(answer.headers.get('cache-control')).toBeNull();
  expect((await call(url, 'healthz')).status).toBe(200);
});

test.each([
  ['bytes=0-0', 206, 'e'],
  ['bytes=7-11', 206, 'const'],
  ['bytes=-3', 206, '9";'],
  ['bytes=32-999', 206, '9";'],
  ['bytes=999-', 416, ''],
])('the range %s is answered with %i', async (range, status, text) => {
  expect(await (await serverWithAssets()).script({ ...PLAIN, range })).toMatchObject({ status, text });
});

test('nothing outside the folder of assets is served from it', async () => {
  const { url } = await serverWithAssets();
  expect((await call(url, 'assets/..%2Findex.html', { headers: PLAIN })).status).toBe(404);
});

test.skipIf(!existsSync('/proc/self/fd'))('30 cancelled downloads leave no file open', async () => {
  const { url, folder } = await serverWithAssets();
  const large = join(folder, 'assets/large.wasm');
  writeFileSync(large, randomBytes(2 ** 25));
  const isOpenAs = (descriptor) => {
    try {
      return readlinkSync(`/proc/self/fd/${descriptor}`) === large;
    } catch {
      return false;
    }
  };
  const timesOpen = () => readdirSync('/proc/self/fd').filter(isOpenAs).length;

  const downloads = times(30, () => get(`${url}assets/large.wasm`, { headers: PLAIN }));
  await Promise.all(downloads.map((download) => once(download, 'response')));
  expect(timesOpen()).toBe(30);
  for (const download of downloads) download.destroy();
  await until(() => timesOpen() === 0);
});
