import { ServerResponse, type IncomingMessage } from 'node:http';
import type { Server, Socket } from 'socket.io';

/**
 * Has socket.io let go of the HTTP request that opened a connection, which we never read again. If a later
 * version keeps the request elsewhere, these lines only set fields that nothing reads.
 */
export function trimConnectionMemory(io: Server): void {
  io.engine.on('connection', (connection: Socket['conn']) => Reflect.set(connection, 'request', null));
  // An upgrade gets a stand-in for a response, which lives as long as the socket and holds the request too.
  io.engine.use((_request: IncomingMessage, response: object, next: () => void) => {
    if (!(response instanceof ServerResponse)) Reflect.set(response, 'req', null);
    next();
  });
}
