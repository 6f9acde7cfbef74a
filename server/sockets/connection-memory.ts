import { ServerResponse, type IncomingMessage } from 'node:http';
import type { Server, Socket } from 'socket.io';

/**
 * Has socket.io let go of what it would keep for each connection and we never read: the HTTP request that
 * opened it, and its place in socket.io's own rooms. Together they are a quarter of a connection's memory.
 */
export function trimConnectionMemory(io: Server): void {
  io.engine.on('connection', (connection: Socket['conn']) => Reflect.set(connection, 'request', null));
  // An upgrade gets a stand-in for a response, which lives as long as the socket and holds the request too.
  io.engine.use((_request: IncomingMessage, response: object, next: () => void) => {
    if (!(response instanceof ServerResponse)) Reflect.set(response, 'req', null);
    next();
  });
  io.on('connection', (socket) => socket.nsp.adapter.delAll(socket.id));
}
