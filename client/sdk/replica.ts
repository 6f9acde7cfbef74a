import { unpackDelta, type WireDelta } from '../../shared/protocol/events.ts';
import { apply } from '../../shared/room/apply.ts';
import type { Delta, RoomState } from '../../shared/room/state.ts';
import { Signal } from './signal.ts';

/** A copy of a room that follows the server's log. It never guesses: what it cannot follow, it says so. */
export class Replica {
  /** After each entry, with the room as it was before it. */
  readonly applied = new Signal<[delta: Delta, before: RoomState]>();
  /** After a snapshot, which skips entries. */
  readonly replaced = new Signal();
  seq = -1;
  #room: RoomState | undefined;

  get room(): RoomState {
    if (!this.#room) throw new Error('The first snapshot has not come yet.');
    return this.#room;
  }

  replace(seq: number, room: RoomState): void {
    this.seq = seq;
    this.#room = room;
    this.replaced.emit();
  }

  /** Applies the entries from `first` on, passing over those it has. `false` means that it needs a snapshot. */
  advance(first: number, deltas: readonly WireDelta[]): boolean {
    if (!this.#room || first > this.seq + 1) return false;
    for (const packed of deltas.slice(this.seq + 1 - first)) {
      const before = this.room;
      let delta: Delta;
      try {
        delta = unpackDelta(before, packed);
        this.#room = apply(before, delta);
      } catch {
        // It comes from a later version, whose snapshot we can still show.
        return false;
      }
      this.seq++;
      this.applied.emit(delta, before);
    }
    return true;
  }
}
