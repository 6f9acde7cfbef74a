import type { Socket } from 'socket.io';
import type { Answer } from '../../shared/protocol/events.ts';
import type { PackedWall } from '../../shared/protocol/packed-wall.ts';
import type { ErrorBody } from '../../shared/refusal.ts';
import type { Actor } from '../../shared/room/roles.ts';
import type { Services } from '../services/services.ts';
import { Message } from './message.ts';
import { Wire } from './wire.ts';

/** One connection to a room, and how much it has been told. */
export class Viewer {
  readonly #wire: Wire;
  /** The last entry that it was sent, or -1 if it has nothing to build on. */
  seq: number;
  /** The last entry that it has confirmed. */
  seen = -1;
  /** The last `access` that it was sent, without the names. */
  access = '';
  /** The last wall that it was sent. */
  wall: PackedWall | undefined;
  /** The last line of its own that it was sent. */
  standing = '';
  /** For each activity, the last entry of its own work that it was told of, and in which generation of that log. */
  readonly work = new Map<string, { readonly generation: string; readonly seq: number }>();
  /** When it last asked for a snapshot. */
  resyncedAt: number | undefined;

  constructor(
    private readonly socket: Socket,
    readonly actor: Actor,
    /** Kept to be tried again when a link is renewed. */
    readonly key: string,
    seq: number | undefined,
    private readonly services: Services,
  ) {
    this.#wire = new Wire(socket.conn);
    this.seq = seq ?? -1;
  }

  /** A viewer that has stopped reading is dropped before it costs much memory. It can come back by itself. */
  send(message: Message): void {
    this.#checkBacklog(this.#wire.send(message) - message.packet.length);
  }

  /** Answers through an event's callback. Without one, only a refusal is sent, as an event of its own. */
  reply(callback: unknown, answer: Answer): void {
    if (typeof callback === 'function') callback(answer);
    else if ('error' in answer) this.send(Message.of('refused', answer.error));
    this.#checkBacklog(this.#wire.backlog);
  }

  /** Sends it away, with the reason not to come back. */
  dismiss(reason: ErrorBody): void {
    this.send(Message.of('bye', reason));
    this.socket.disconnect(true);
  }

  #checkBacklog(bytes: number): void {
    if (bytes <= this.services.limits.backlogBytes) return;
    this.services.metrics.dropped.inc();
    this.#wire.cut();
  }
}
