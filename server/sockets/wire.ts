import { writeSync } from 'node:fs';
import { Socket as Tcp } from 'node:net';
import { TLSSocket } from 'node:tls';
import type { Socket } from 'socket.io';
import type { Message } from './message.ts';

/** engine.io's connection, beneath a socket.io socket. */
type Connection = Socket['conn'];

/** Roughly what a queued packet takes in memory besides its text. */
const PACKET_BYTES = 256;

/** The TCP socket of the present transport. `request.socket` would be the wrong one after an upgrade. */
function tcpOf({ transport }: Connection): Tcp | undefined {
  const webSocket: unknown = transport.name === 'websocket' ? Reflect.get(transport, 'socket') : undefined;
  const tcp: unknown = webSocket instanceof Object ? Reflect.get(webSocket, '_socket') : undefined;
  return tcp instanceof Tcp ? tcp : undefined;
}

/** The system's number for a socket. Windows gives none, and that of a TLS socket lies beneath its encryption. */
function descriptorOf(tcp: Tcp | undefined): number | undefined {
  const handle: unknown = tcp && !(tcp instanceof TLSSocket) && Reflect.get(tcp, '_handle');
  const descriptor: unknown = handle instanceof Object ? Reflect.get(handle, 'fd') : undefined;
  return typeof descriptor === 'number' && descriptor >= 0 ? descriptor : undefined;
}

/** Gives the system as much of a frame as it takes at once, without the cost of a stream, and says how much. */
function offer(descriptor: number | undefined, frame: Buffer): number {
  try {
    return descriptor === undefined ? 0 : writeSync(descriptor, frame);
  } catch {
    // The socket is full or broken. Its stream knows what to do about either.
    return 0;
  }
}

/** What engine.io holds back, unless a later version keeps that elsewhere. */
function queueOf(connection: Connection): readonly { data?: unknown }[] | undefined {
  const queue: unknown = Reflect.get(connection, 'writeBuffer');
  return Array.isArray(queue) ? queue : undefined;
}

/**
 * The way to one viewer, and the only code that writes past socket.io's queue. A prebuilt frame goes straight
 * to TCP only while engine.io holds nothing back and is not in mid-write, so it cannot overtake anything.
 * At all other times, and on long-polling, the packet joins the queue like any emitted one.
 */
export class Wire {
  #transport: unknown;
  #tcp: Tcp | undefined;
  /** Good only while the socket is writable: after that, the system may give the number to another. */
  #descriptor: number | undefined;

  constructor(private readonly connection: Connection) {}

  /** Sends a message, and returns the {@link backlog}. */
  send(message: Message): number {
    const { connection } = this;
    const { transport } = connection;
    if (this.#transport !== transport) {
      this.#transport = transport;
      this.#tcp = tcpOf(connection);
      this.#descriptor = descriptorOf(this.#tcp);
    }
    const queue = queueOf(connection);
    const isIdle = transport.writable && queue?.length === 0 && connection.readyState === 'open';
    if (isIdle && this.#tcp?.writable && this.#tcp.writableLength === 0) {
      const { frame } = message;
      const taken = offer(this.#descriptor, frame);
      if (taken === frame.length) return 0;
      this.#tcp.write(frame.subarray(taken));
      return this.#tcp.writableLength;
    }
    connection.send(message.packet);
    return this.backlog;
  }

  /** The bytes that wait for the viewer to read them, in engine.io's queue and in the TCP socket's. */
  get backlog(): number {
    return (queueOf(this.connection) ?? []).reduce(
      (sum, { data }) => sum + PACKET_BYTES + (typeof data === 'string' ? data.length : 0),
      this.#tcp?.writableLength ?? 0,
    );
  }

  /** Closes without waiting for the viewer to read anything more. */
  cut(): void {
    this.connection.close(true);
    this.#tcp?.destroy();
  }
}
