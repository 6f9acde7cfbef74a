import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { Server, type Socket } from 'socket.io';
import { io } from 'socket.io-client';
import { expect, test, vi } from 'vitest';
import { Message } from '../../server/sockets/message.ts';
import { Wire } from '../../server/sockets/wire.ts';
import { selfSigned } from '../support/certificate.ts';
import { freePort } from '../support/processes.ts';
import { onPath } from '../support/programs.ts';
import { later, times, until } from '../support/scope.ts';

/** A bare socket.io server, and the way to put a stock client at the other end of a wire. */
async function wires(tls?) {
  const port = await freePort();
  const server = new Server((tls ? createTlsServer(tls) : createServer()).listen(port, '127.0.0.1'));
  later(() => server.close());
  return async (transport = 'websocket') => {
    const client = io(`${tls ? 'https' : 'http'}://127.0.0.1:${port}`, {
      ca: tls?.cert,
      transports: [transport],
      forceNew: true,
      reconnection: false,
    });
    later(() => client.close());
    const heard = [];
    client.onAny((_event, number) => heard.push(number));
    const socket = await new Promise<Socket>((resolve) => server.once('connection', resolve));
    await until(() => client.connected && socket.conn.transport.writable);
    return { client, socket, heard, wire: new Wire(socket.conn) };
  };
}

const numbered = (number: number, bytes = 0) => Message.of('delta', number, ['x'.repeat(bytes)]);

test.each(['websocket', 'polling'])(
  'by %s, frames and emitted events arrive in the order of sending',
  async (transport) => {
    const { socket, wire, heard } = await (await wires())(transport);
    for (const number of times(300, Number)) {
      if (number % 7 === 3 || number % 7 === 4) socket.emit('emitted', number);
      else wire.send(numbered(number, number));
      if (number % 10 === 0) await until(() => heard.length > number);
    }
    await until(() => heard.length === 300);
    expect(heard).toEqual(times(300, Number));
  },
);

test('a frame that the system takes only in part arrives whole, and nothing overtakes it', async () => {
  const { socket, wire, heard } = await (await wires())();
  expect(wire.send(numbered(0))).toBe(0);
  // The client runs on this thread, so it cannot read before the system's buffers are full.
  const backlog = wire.send(numbered(1, 30_000_000));
  expect([backlog > 0, backlog < 30_000_000]).toEqual([true, true]);
  socket.emit('emitted', 2);
  wire.send(numbered(3));
  await until(() => heard.length === 4);
  expect(heard).toEqual([0, 1, 2, 3]);
});

test("a closed wire writes nothing to whoever is given its socket's number", async () => {
  const connect = await wires();
  const gone = await connect();
  gone.wire.send(numbered(0));
  const closed = once(gone.socket, 'disconnect');
  gone.wire.cut();
  await closed;
  await until(() => !gone.client.connected);
  const next = await connect();
  gone.wire.send(numbered(1));
  next.wire.send(numbered(2));
  await until(() => next.heard.includes(2));
  expect(next.heard).toEqual([2]);
});

async function sendInTurn(wire: Wire, heard: number[]) {
  for (const number of times(5, Number)) {
    wire.send(numbered(number));
    await until(() => heard.length > number);
  }
  expect(heard).toEqual(times(5, Number));
}

test.skipIf(!onPath(['openssl']))('under TLS, no frame goes past the encryption', async () => {
  const { wire, heard } = await (await wires(selfSigned()))();
  await sendInTurn(wire, heard);
});

test.each([
  ['its queue', (connection) => ({ transport: connection.transport })],
  [
    'the TCP socket',
    () => ({ writeBuffer: [], transport: { name: 'websocket', writable: true, socket: {} } }),
  ],
])('with a library that keeps %s elsewhere, frames take its public way', async (_what, insides) => {
  const { socket, heard } = await (await wires())();
  const send = vi.fn((packet) => socket.conn.send(packet));
  await sendInTurn(new Wire({ ...insides(socket.conn), readyState: 'open', send }), heard);
  expect(send).toHaveBeenCalledTimes(5);
});
