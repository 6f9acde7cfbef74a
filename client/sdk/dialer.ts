import { io, type Socket } from 'socket.io-client';
import type { ClientEvents, Handshake, ServerEvents } from '../../shared/protocol/events.ts';
import type { ErrorBody } from '../../shared/refusal.ts';

/** A socket that speaks our protocol. */
export type RoomSocket = Socket<ServerEvents, ClientEvents>;

/** What a dialer reports. It dials on after a refusal, unless it is stopped. */
export interface DialerListener {
  connected(socket: RoomSocket): void;
  refused(error: ErrorBody): void;
}

/** An attempt that has reached the server is given this long before another is made beside it. */
const ANSWER_WITHIN_MS = 2000;
const GIVE_UP_MS = 15_000;

/** A pause that is different for every client, so that a class does not come back all in one instant. */
export function jitter(minMs: number, maxMs: number): number {
  return minMs + Math.random() * (maxMs - minMs);
}

function isErrorBody(data: unknown): data is ErrorBody {
  return typeof data === 'object' && data !== null && 'code' in data && 'message' in data;
}

/**
 * Dials until one attempt gets through. A slow network needs patience and a dead one needs a fresh start, and
 * they look alike; so the oldest attempt is kept, while beside it a new one is made about every second.
 */
export class Dialer {
  #attempts: { readonly socket: RoomSocket; readonly began: number; openedAt?: number }[] = [];
  #parallelAttempts = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly address: string,
    private readonly handshake: () => Handshake,
    private readonly listener: DialerListener,
  ) {}

  start(afterMs: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#dial(), afterMs);
  }

  stop(): void {
    clearTimeout(this.#timer);
    for (const { socket } of this.#attempts) this.#drop(socket);
  }

  #dial(): void {
    this.start(jitter(700, 1400));
    const now = performance.now();
    if (this.#attempts.some(({ openedAt = -Infinity }) => now - openedAt < ANSWER_WITHIN_MS)) return;
    this.#attempts.forEach(({ socket, began }, index) => {
      if (index > 0 || now - began > GIVE_UP_MS) this.#drop(socket);
    });

    // A proxy that swallows WebSockets, instead of refusing them, gives no error to fall back on.
    const pollsFirst = this.#attempts.length > 0 && this.#parallelAttempts++ % 2 === 0;
    const { origin, pathname } = new URL(this.address);
    const socket: RoomSocket = io(origin, {
      path: `${pathname}socket.io/`,
      transports: pollsFirst ? ['polling', 'websocket'] : ['websocket', 'polling'],
      tryAllTransports: true,
      // What a load balancer hashes, to keep one connection's polls on one server.
      query: { lane: Math.random().toString(36).slice(2, 10) },
      auth: (give) => give(this.handshake()),
      forceNew: true,
      reconnection: false,
      timeout: GIVE_UP_MS,
    });
    const attempt: { socket: RoomSocket; began: number; openedAt?: number } = { socket, began: now };
    this.#attempts.push(attempt);
    socket.io.on('open', () => (attempt.openedAt = performance.now()));
    // A refusal closes the connection first, and gives its reason just after.
    socket.io.on('close', () => queueMicrotask(() => this.#attempts.includes(attempt) && this.#drop(socket)));
    socket.on('connect_error', (error) => {
      this.#drop(socket);
      if ('data' in error && isErrorBody(error.data)) this.listener.refused(error.data);
    });
    socket.on('connect', () => {
      this.#forget(socket);
      this.stop();
      this.listener.connected(socket);
    });
  }

  #forget(socket: RoomSocket): void {
    this.#attempts = this.#attempts.filter((attempt) => attempt.socket !== socket);

    socket.off();
  }

  #drop(socket: RoomSocket): void {
    this.#forget(socket);
    hangUp(socket);
  }
}

/** Closes a socket now. Left to itself, engine.io would first wait for a dead link to drain. */
export function hangUp(socket: RoomSocket): void {
  const { engine } = socket.io;
  socket.off().offAny().disconnect();
  engine?.transport?.close();
}
