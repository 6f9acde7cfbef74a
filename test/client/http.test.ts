import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { connect } from '../../client/sdk/index.ts';
import { freePort } from '../support/processes.ts';
import { later, outcome } from '../support/scope.ts';

test.each([
  [413, 'too-large', 'status 413'],
  [429, 'rate-limited', 'status 429'],
  [504, 'timeout', 'status 504'],
  [502, 'timeout', 'status 502'],
  [404, 'unavailable', 'status 404'],
  [200, 'unavailable', 'did not answer as a Gridroom server does'],
])("a proxy's own page with status %i is the refusal %s", async (status, code, cause) => {
  const port = await freePort();
  const proxy = createServer((_request, response) => response.writeHead(status).end('<h1>Proxy</h1>'));
  await once(proxy.listen(port, '127.0.0.1'), 'listening');
  later(() => proxy.close().closeAllConnections());
  await expect(connect(`http://127.0.0.1:${port}/play?room=a#key`)).rejects.toMatchObject({
    code,
    message: expect.stringContaining(cause),
  });
});

/** A server that takes a request, and then does this instead of answering properly. */
async function failingServer(fail) {
  const port = await freePort();
  const server = createServer((_request, response) => fail(response));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  later(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${port}/`;
}

test.each([
  ['hangs up', (response) => response.destroy()],
  [
    'is cut off in its answer',
    (response) => response.writeHead(201, { 'content-length': 99 }).write('{"seat', () => response.destroy()),
  ],
])('if the server %s, a write may have been applied, and a read was not', async (_how, fail) => {
  const url = await failingServer(fail);
  expect(await outcome(connect(`${url}play?room=a#key`))).toBe('timeout');
  expect(await outcome(connect(`${url}join#ACD234`))).toBe('offline');
});

test('a write to a server that is not there was certainly not applied', async () => {
  expect(await outcome(connect(`http://127.0.0.1:${await freePort()}/play?room=a#key`))).toBe('offline');
});
