import type { Contest } from '../../shared/activities/models.ts';
import { newOwnBoard, type OwnState } from '../../shared/activities/own-board.ts';
import type { Board } from '../../shared/games/models.ts';
import type { Command } from '../../shared/room/commands.ts';
import { Signal } from './signal.ts';

/** A player's own board in one contest. It begins as the puzzle, and the server sends it whole as it changes. */
export class OwnBoard {
  readonly #changed = new Signal();
  own: OwnState;
  seq = 0;

  constructor(
    readonly contest: Contest,
    readonly send: (command: Command) => Promise<{ seq: number }>,
  ) {
    this.own = newOwnBoard(contest);
  }

  get state(): Board {
    return this.own.board;
  }

  subscribe(listener: () => void): () => void {
    return this.#changed.listen(listener);
  }

  replace(seq: number, own: OwnState): void {
    // After a failover, the same seq may stand for another board.
    if (seq === this.seq && JSON.stringify(own) === JSON.stringify(this.own)) return;
    this.seq = seq;
    this.own = own;
    this.#changed.emit();
  }
}
