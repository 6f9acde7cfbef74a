import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call } from '../support/api.ts';
import { CLI, freePort, start } from '../support/processes.ts';
import { later, tempFolder } from '../support/scope.ts';

/** With no desktop, `xdg-open` hands the link to this program, which does nothing. */
const env = {
  BROWSER: 'true',
  DISPLAY: undefined,
  WAYLAND_DISPLAY: undefined,
  XDG_CURRENT_DESKTOP: undefined,
};

function open(data: string, port: number) {
  const flags = [
    '--open',
    '--host',
    '127.0.0.1',
    '--port',
    `${port}`,
    '--data',
    data,
    '--limit-ready-workers',
    '0',
  ];
  return start(process.execPath, [CLI, 'serve', ...flags], { env });
}

describe.skipIf(process.platform !== 'linux')('serve --open', () => {
  test('takes another port if something holds its own, and tells that nothing', async () => {
    const port = await freePort();
    let heard = '';
    const stranger = createServer((socket) =>
      socket.on('data', (bytes) => (heard += bytes)).on('error', () => {}),
    );
    await once(stranger.listen(port, '127.0.0.1'), 'listening');
    later(() => stranger.close());
    const [, url] = await open(tempFolder(), port).printed(/running at (\S+)/);
    expect([new URL(url).port === `${port}`, (await call(url, 'healthz')).status, heard]).toEqual([
      false,
      200,
      '',
    ]);
  });

  test('started twice at once after a crash, runs one server, which the other start names', async () => {
    const [data, port] = [tempFolder(), await freePort()];
    const gone = start(process.execPath, ['-e', '']);
    await gone.ended;
    writeFileSync(
      join(data, 'running.json'),
      JSON.stringify({ url: 'http://127.0.0.1:1/', pid: gone.child.pid }),
    );
    const starts = [open(data, port), open(data, port)];
    const second = await Promise.race(starts.map(({ ended }) => ended));
    expect(second).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`already running at http://127.0.0.1:${port}/`),
    });

    // Closing its window.
    const first = await starts.find(({ hasEnded }) => !hasEnded).stop('SIGHUP');
    expect([first.status, existsSync(join(data, 'running.json'))]).toEqual([0, false]);
  });
});
