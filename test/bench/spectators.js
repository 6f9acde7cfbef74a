// A crowd of bare spectators in a process of its own. It answers with the bytes that they have read.
import { once } from 'node:events';
import { io } from 'socket.io-client';

const JOINING_AT_ONCE = 50;
const sockets = [];

/** Once it has been greeted, a spectator only answers pings, so that a thousand cost this process little. */
async function join({ url, room, key }) {
  const socket = io(url, { auth: { protocol: 2, room, key }, transports: ['websocket'], forceNew: true });
  await once(socket, 'ready');
  const { ws } = socket.io.engine.transport;
  const { onmessage } = ws;
  ws.onmessage = (event) => event.data.length === 1 && onmessage(event);
  sockets.push(ws._socket);
}

process.on('message', async ({ join: crowd }) => {
  while (crowd && sockets.length < crowd.count)
    await Promise.all(Array.from({ length: JOINING_AT_ONCE }, () => join(crowd)));
  process.send({ bytes: sockets.reduce((sum, { bytesRead }) => sum + bytesRead, 0) });
});
