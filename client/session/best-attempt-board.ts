import type { PuzzleActivity } from '../../shared/activities/models.ts';
import { applyToBoard, type Board } from '../../shared/games/models.ts';
import type { Replay } from '../../shared/protocol/api.ts';
import type { OwnBoard } from '../sdk/own-board.ts';

/** The board that a player looks at when an activity with own boards has ended: that of their best attempt, once it has been fetched. */
export class BestAttemptBoard {
  #known: { readonly activity: string; readonly board: Board } | undefined;
  #askedFor: string | undefined;

  constructor(
    private readonly fetchReplay: (path: string) => Promise<Replay>,
    private readonly onFound: () => void,
  ) {}

  /** The board as it last stood is what shows meanwhile. */
  note(own: OwnBoard | undefined): void {
    if (own) this.#known = { activity: own.activity.id, board: own.state };
  }

  of({ id, puzzle }: PuzzleActivity, seat: string | null): Board {
    if (seat !== null && this.#askedFor !== id) void this.#ask((this.#askedFor = id), seat);
    return this.#known?.activity === id ? this.#known.board : puzzle;
  }

  async #ask(activity: string, seat: string): Promise<void> {
    // Who joined after the end has no board.
    const best = await this.fetchReplay(`boards/${seat}?activity=${activity}`).catch(() => undefined);
    if (!best || this.#askedFor !== activity) return;
    this.#known = { activity, board: best.deltas.reduce(applyToBoard, best.start) };
    this.onFound();
  }
}
