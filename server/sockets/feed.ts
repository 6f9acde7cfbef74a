import { modelOf, type BoardDelta } from '../../shared/games/models.ts';
import type { WireDelta } from '../../shared/protocol/events.ts';
import type { Delta } from '../../shared/room/state.ts';
import type { Metrics } from '../metrics.ts';
import type { Room } from '../rooms/room.ts';
import type { Viewer } from './viewer.ts';
import { Message } from './wire.ts';

/** A run of entries that is longer than this is worth no more than a snapshot. */
const LONGEST_RUN = 256 * 1024;

/** Brings viewers to the head of a room's log. It has three answers: nothing, the missing run, a snapshot. */
export class Feed {
  /** What has been encoded for the present head, by the seq that it takes a viewer from. */
  readonly #runs = new Map<number, Message | undefined>();
  #snapshot: Message | undefined;
  #head = -1;

  constructor(
    private readonly room: Room,
    private readonly metrics: Metrics,
  ) {}

  update(viewer: Viewer): void {
    const { seq } = this.room.log;
    if (viewer.seq === seq) return;
    if (this.#head !== seq) {
      this.#head = seq;
      this.#runs.clear();
      this.#snapshot = undefined;
    }
    const from = viewer.seq;
    const run = this.#runs.get(from) ?? this.#encodeRun(from);
    if (!run && from >= 0) this.metrics.resyncs.inc();
    viewer.seq = seq;
    viewer.send(run ?? (this.#snapshot ??= Message.of('snapshot', seq, this.room.state)));
  }

  #encodeRun(from: number): Message | undefined {
    if (from < 0 || this.#runs.has(from)) return undefined;
    const deltas = this.room.log.since(from);
    const message =
      deltas &&
      Message.of(
        'delta',
        from + 1,
        deltas.map((delta) => this.#pack(delta)),
      );
    const run = message && message.packet.length <= LONGEST_RUN ? message : undefined;
    if (deltas) this.#runs.set(from, run);
    return run;
  }

  #pack(delta: Delta): WireDelta {
    const shorthand: { pack(delta: Delta | BoardDelta): string | undefined } | undefined = modelOf(
      this.room.state.board,
    ).shorthand;
    return shorthand?.pack(delta) ?? delta;
  }
}
