import type { IncomingMessage, Server as HttpServer } from 'node:http';
import { Server, type Socket } from 'socket.io';
import type { Addresses } from '../../shared/protocol/addresses.ts';
import { PROTOCOL, REVISION, type Answer, type Handshake } from '../../shared/protocol/events.ts';
import { HANDSHAKE, parse } from '../../shared/protocol/schemas.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { CommandPipeline } from '../rooms/command-pipeline.ts';
import type { Room } from '../rooms/room.ts';
import type { Rooms, Visit } from '../rooms/rooms.ts';
import { asRefusal } from '../services/logger.ts';
import type { Services } from '../services/services.ts';
import { AdmissionQueue } from './admission-queue.ts';
import { Audience, PULSE_MS } from './audience.ts';
import { trimConnectionMemory } from './connection-memory.ts';
import { Viewer } from './viewer.ts';

const SPECTATORS_ADMITTED_AT_ONCE = 50;
/** A message somewhat over the limit gets a refusal that it can read. One far over it ends the connection. */
const TOLERATED_EXCESS = 8;

function readHandshake(auth: Readonly<Record<string, unknown>>): Omit<Handshake, 'protocol'> {
  const { protocol, revision } = auth;
  if (protocol !== PROTOCOL)
    throw new Refusal('unsupported-protocol', `This server speaks protocol ${PROTOCOL}. Update your client.`);
  if (typeof revision === 'number' && revision < REVISION)
    throw new Refusal(
      'unsupported-protocol',
      'This client library is too old for the server. Update gridroom.',
    );
  return parse(HANDSHAKE, auth);
}

/** The socket.io side of a server: it admits viewers to audiences, and passes their commands to the pipeline. */
export class Gateway {
  readonly #io: Server;
  readonly #audiences = new Map<Room, Audience>();
  readonly #admitted = new WeakMap<Socket, Visit & Pick<Handshake, 'key' | 'seq' | 'run'>>();
  /** The network address of each connection that has yet to show a key. It gets one try. */
  readonly #untried = new WeakMap<object, string>();
  readonly #admissions = new AdmissionQueue(SPECTATORS_ADMITTED_AT_ONCE);
  readonly #pulse: NodeJS.Timeout;

  constructor(
    http: HttpServer,
    private readonly rooms: Rooms,
    private readonly commands: CommandPipeline,
    private readonly services: Services,
    private readonly addresses: () => Addresses,
    senderOf: (request: IncomingMessage) => string,
  ) {
    this.#io = new Server(http, {
      serveClient: false,
      cors: { origin: '*' },
      maxHttpBufferSize: services.limits.messageBytes * TOLERATED_EXCESS,
      connectTimeout: services.limits.handshakeSeconds * 1000,
      pingTimeout: services.limits.pingSeconds * 1000,
    });
    this.#io.engine.on('connection', (connection: Socket['conn']) =>
      this.#untried.set(connection, senderOf(connection.request)),
    );
    trimConnectionMemory(this.#io);
    this.#io.use((socket, next) => {
      this.#admit(socket).then(
        () => next(),
        (error: unknown) => {
          const refusal = asRefusal(error, services.logger);
          next(Object.assign(new Error(refusal.message), { data: refusal.toJSON() }));
        },
      );
    });
    this.#io.on('connection', (socket) => this.#onConnection(socket));
    this.#pulse = setInterval(
      () => this.#audiences.forEach((audience) => audience.pulse(rooms.openLogs.isCurrent)),
      PULSE_MS,
    );
  }

  /** Sends what is left to send and closes every connection, in the way that tells clients to come back. */
  close(): void {
    clearInterval(this.#pulse);
    this.#audiences.forEach((audience) => audience.close());
    this.#io.engine.close();
  }

  async #admit(socket: Socket): Promise<void> {
    const address = this.#untried.get(socket.conn);
    if (address === undefined) throw new Refusal('bad-request', 'Open a new connection to try again.');
    this.#untried.delete(socket.conn);
    const { room: id, key, seq, run, replaces } = readHandshake(socket.handshake.auth);
    const visit = await this.rooms.enter(id, key, address);
    if (socket.conn.readyState === 'closed') return visit.leave();
    socket.conn.on('close', visit.leave);

    const { room, actor } = visit;
    if (actor.role === 'watch') await this.#admissions.pass();
    if (actor.seat !== null) await room.work.hold(actor.seat);
    // The room may have gone, or the key with it, while we waited.
    if (room.log.ended) throw room.log.ended;
    room.admit(key);
    // A link that died in silence would otherwise count as a viewer until its ping ran out.
    const replaced = this.#io.sockets.sockets.get(replaces ?? '');
    if (replaced?.handshake.auth['key'] === key) replaced.disconnect(true);
    this.#admitted.set(socket, { ...visit, key, seq, run });
  }

  #onConnection(socket: Socket): void {
    const admitted = this.#admitted.get(socket);
    this.#admitted.delete(socket);
    if (!admitted) return void socket.disconnect(true);
    const { room, actor, key, run = room.log.generation } = admitted;
    const seq = run === room.log.generation ? admitted.seq : undefined;
    const { metrics, logger } = this.services;
    const viewer = new Viewer(socket, actor, key, seq, this.services);
    const audience = this.#audiences.get(room) ?? new Audience(room, this.services, this.addresses);
    this.#audiences.set(room, audience);

    metrics.connections.inc({ role: actor.role });
    socket.on('disconnect', () => {
      metrics.connections.dec({ role: actor.role });
      audience.remove(viewer);
      socket.conn.close();
      if (audience.isEmpty && this.#audiences.delete(room)) audience.close();
    });
    try {
      audience.checkSpace(actor);
      audience.add(viewer);
      socket.onAny((event: unknown, ...args: unknown[]) => void this.#onEvent(viewer, audience, event, args));
    } catch (error) {
      viewer.dismiss(asRefusal(error, logger).toJSON());
    }
  }

  async #onEvent(viewer: Viewer, audience: Audience, event: unknown, args: unknown[]): Promise<void> {
    const { room, feed } = audience;
    if (event === 'resync') return audience.resync(viewer);
    if (event === 'roll-call') return audience.callRoll(viewer);
    if (event === 'seen') {
      if (typeof args[0] === 'number') viewer.seen = args[0];
      return;
    }
    const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
    let answer: Answer;
    try {
      if (event !== 'command')
        throw new Refusal('bad-request', 'The events are command, resync, roll-call and seen.');
      if (args.length > 1) throw new Refusal('bad-request', 'The event "command" takes one argument.');
      answer = await this.commands.send(room, viewer.actor, args[0], 'room');
    } catch (error) {
      answer = { error: asRefusal(error, this.services.logger).toJSON() };
    }
    // The answer brings its author up to date, without waiting for any window.
    feed.update(viewer);
    viewer.reply(callback, answer);
  }
}
