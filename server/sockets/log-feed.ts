import { packDeltas } from '../../shared/protocol/events.ts';
import { entryForViewers, roomForViewers } from '../../shared/room/privacy.ts';
import type { Room } from '../rooms/room.ts';
import type { Metrics } from '../services/metrics.ts';
import { Message } from './message.ts';
import type { Viewer } from './viewer.ts';

/** A stretch of entries that is longer than this is worth no more than a snapshot. */
const LONGEST_STRETCH = 256 * 1024;
const RESYNC_EVERY_MS = 1000;

/** Brings viewers to the head of a room's log. It has three answers: nothing, the missing entries, a snapshot. */
export class LogFeed {
  /** What has been encoded for the present head, by the seq that it takes a viewer from. */
  readonly #stretches = new Map<number, Message | undefined>();
  #snapshot: Message | undefined;
  #beat: { readonly isCurrent: boolean; readonly message: Message } | undefined;
  #head = -1;
  #generation = '';

  constructor(
    private readonly room: Room,
    private readonly metrics: Metrics,
  ) {}

  update(viewer: Viewer): void {
    const { seq } = this.room.log;
    if (viewer.seq === seq) return;
    this.#forgetOldMessages();
    const from = viewer.seq;
    const stretch = this.#stretches.get(from) ?? this.#encodeStretch(from);
    if (!stretch && from >= 0) this.metrics.resyncs.inc();
    viewer.seq = seq;
    viewer.send(stretch ?? (this.#snapshot ??= Message.of('snapshot', seq, roomForViewers(this.room.state))));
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
    const { seq, generation } = this.room.log;
    if (this.#head === seq && this.#generation === generation) return;
    this.#head = seq;
    this.#generation = generation;
    this.#stretches.clear();
    this.#snapshot = this.#beat = undefined;
  }

  #encodeStretch(from: number): Message | undefined {
    if (from < 0 || this.#stretches.has(from)) return undefined;
    const deltas = this.room.log.since(from);
    if (!deltas) return undefined;
    const packed = packDeltas(this.room.state, deltas.map(entryForViewers));
    const message = Message.of('delta', from + 1, packed);
    const stretch = message.packet.length <= LONGEST_STRETCH ? message : undefined;
    this.#stretches.set(from, stretch);
    return stretch;
  }
}
