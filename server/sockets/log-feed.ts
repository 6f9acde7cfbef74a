import { packDeltas, PROTOCOLS, type Protocol } from '../../shared/protocol/events.ts';
import { isInProtocol1 } from '../../shared/protocol/protocol-1.ts';
import type { Room } from '../rooms/room.ts';
import type { Metrics } from '../services/metrics.ts';
import { Message } from './message.ts';
import type { Viewer } from './viewer.ts';

/** A run of entries that is longer than this is worth no more than a snapshot. */
const LONGEST_RUN = 256 * 1024;
const RESYNC_EVERY_MS = 1000;

/** Brings viewers to the head of a room's log. It has three answers: nothing, the missing run, a snapshot. */
export class LogFeed {
  /** What has been encoded for the present head, by protocol and by the seq that it takes a viewer from. */
  readonly #runs: Record<Protocol, Map<number, Message | undefined>> = { 1: new Map(), 2: new Map() };
  #snapshot: Message | undefined;
  #beat: { readonly isCurrent: boolean; readonly message: Message } | undefined;
  #head = -1;
  #run = '';

  constructor(
    private readonly room: Room,
    private readonly metrics: Metrics,
  ) {}

  update(viewer: Viewer): void {
    const { seq } = this.room.log;
    if (viewer.seq === seq) return;
    this.#forgetOldMessages();
    const from = viewer.seq;
    const run = this.#runs[viewer.protocol].get(from) ?? this.#encodeRun(from, viewer.protocol);
    if (!run && from >= 0) this.metrics.resyncs.inc();
    viewer.seq = seq;
    viewer.send(run ?? (this.#snapshot ??= Message.of('snapshot', seq, this.room.state)));
  }

  /** Sends a snapshot to a viewer that asks for one, unless it has only just had one. Says whether it did. */
  resync(viewer: Viewer): boolean {
    const now = performance.now();
    if (now - (viewer.resyncedAt ?? -Infinity) < RESYNC_EVERY_MS) return false;
    viewer.resyncedAt = now;
    this.metrics.resyncs.inc();
    viewer.seq = -1;
    this.update(viewer);
    return true;
  }

  /** The heartbeat for a viewer that is at the head. */
  beat(isCurrent: boolean): Message {
    this.#forgetOldMessages();
    if (this.#beat?.isCurrent !== isCurrent)
      this.#beat = { isCurrent, message: Message.of('beat', this.#head, isCurrent) };
    return this.#beat.message;
  }

  #forgetOldMessages(): void {
    const { seq, run } = this.room.log;
    if (this.#head === seq && this.#run === run) return;
    this.#head = seq;
    this.#run = run;
    for (const protocol of PROTOCOLS) this.#runs[protocol].clear();
    this.#snapshot = this.#beat = undefined;
  }

  #encodeRun(from: number, protocol: Protocol): Message | undefined {
    if (from < 0 || this.#runs[protocol].has(from)) return undefined;
    const deltas = this.room.log.since(from);
    if (!deltas || (protocol === 1 && !deltas.every(isInProtocol1))) return undefined;
    const packed = packDeltas(this.room.state, deltas, protocol);
    const message = Message.of('delta', from + 1, packed);
    const run = message.packet.length <= LONGEST_RUN ? message : undefined;
    this.#runs[protocol].set(from, run);
    return run;
  }
}
