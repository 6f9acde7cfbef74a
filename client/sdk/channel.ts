import type { Handshake } from '../../shared/protocol/events.ts';
import type { ErrorBody } from '../../shared/refusal.ts';
import { Dialer, hangUp, jitter, type RoomSocket } from './dialer.ts';

/** A link is given up when so many heartbeats are missing. */
const MISSED_BEATS = 2;
/** A large first snapshot may take a slow network this long. */
const GREETING_MS = 12_000;
const CHECK_MS = 500;
const SLEEP_MS = 1000;

/** What a channel reports. */
export interface ChannelListener {
  /** A new socket, to put listeners on. They go with it. */
  connected(socket: RoomSocket): void;
  lost(): void;
  refused(error: ErrorBody): void;
}

/** Keeps one working socket to a room, replacing it whenever it closes or falls silent. */
export class Channel {
  readonly #dialer: Dialer;
  #socket: RoomSocket | undefined;
  #lastSocketId: string | undefined;
  #isReady = false;
  #heardAt = 0;
  #watchdog: ReturnType<typeof setInterval> | undefined;

  constructor(
    address: string,
    handshake: () => Handshake,
    private readonly listener: ChannelListener,
  ) {
    this.#dialer = new Dialer(address, () => ({ ...handshake(), replaces: this.#lastSocketId }), {
      connected: (socket) => this.#adopt(socket),
      refused: (error) => listener.refused(error),
    });
    this.#dialer.start(0);
  }

  /** The socket, once the server has told it everything. */
  get ready(): RoomSocket | undefined {
    return this.#isReady ? this.#socket : undefined;
  }

  /** Gives up the present socket for a new one. */
  redial(afterMs = 0): void {
    this.close();
    this.#dialer.start(afterMs);
    this.listener.lost();
  }

  close(): void {
    this.#dialer.stop();
    clearInterval(this.#watchdog);
    if (this.#socket) hangUp(this.#socket);
    this.#socket = undefined;
    this.#isReady = false;
  }

  #adopt(socket: RoomSocket): void {
    this.#socket = socket;
    this.#lastSocketId = socket.id;
    this.#heardAt = performance.now();
    socket.onAny(() => (this.#heardAt = performance.now()));
    let patienceMs = GREETING_MS;
    socket.on('ready', ({ beatMs }) => {
      this.#isReady = true;
      patienceMs = MISSED_BEATS * beatMs;
    });
    socket.on('disconnect', () => this.redial(jitter(50, 1000)));
    let wallAhead = Date.now() - performance.now();
    this.#watchdog = setInterval(() => {
      const isSilent = performance.now() - this.#heardAt > patienceMs;
      // On some phones only the wall clock runs during sleep. A new connection then brings the room's time again.
      const wasAhead = wallAhead;
      wallAhead = Date.now() - performance.now();
      if (isSilent || wallAhead - wasAhead > SLEEP_MS) this.redial();
    }, CHECK_MS);
    this.listener.connected(socket);
  }
}
