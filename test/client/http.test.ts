import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { connect } from '../../client/sdk/index.ts';
import { freePort } from '../support/processes.ts';
import { later } from '../support/scope.ts';

test.each([
  [413, 'too-large', 'status 413'],
  [429, 'rate-limited', 'status 429'],
  [504, 'timeout', 'status 504'],
  [502, 'unavailable', 'status 502'],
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
