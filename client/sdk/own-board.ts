import type { PuzzleActivity } from '../../shared/activities/models.ts';
import { applyOwn, newOwnBoard, type OwnDelta, type OwnState } from '../../shared/activities/own-board.ts';
import type { Board } from '../../shared/games/models.ts';
import type { AttemptCounts } from '../../shared/protocol/events.ts';
import type { Command } from '../../shared/room/commands.ts';
import { Signal } from './signal.ts';

/** A player's own board in one activity. It begins as the puzzle, and the server sends it whole once, and then its entries. */
export class OwnBoard {
  readonly #changed = new Signal();
  own: OwnState;
  seq = 0;

  constructor(
    readonly activity: PuzzleActivity,
    readonly send: (command: Command) => Promise<{ seq: number }>,
  ) {
    this.own = newOwnBoard(activity);
  }

  get state(): Board {
    return this.own.board;
  }

  subscribe(listener: () => void): () => void {
    return this.#changed.listen(listener);
  }

  /** Applies the entries from `first` on. `false` means that it needs the whole board. */
  advance(first: number, deltas: readonly OwnDelta[], counts: AttemptCounts): boolean {
    if (first !== this.seq + 1) return false;
    let own: OwnState;
    try {
      own = deltas.reduce((before, delta) => applyOwn(this.activity, before, delta), this.own);
    } catch {
      // One comes from a later version, whose whole board we can still show.
      return false;
    }
    this.replace(this.seq + deltas.length, { ...own, ...counts });
    return true;
  }

  replace(seq: number, own: OwnState): void {
    // After a failover, the same seq may stand for another board.
    if (seq === this.seq && JSON.stringify(own) === JSON.stringify(this.own)) return;
    this.seq = seq;
    this.own = own;
    this.#changed.emit();
  }
}
