import { applyToBoard, turnOf, type Board } from '../../shared/games/models.ts';
import type { Replay } from '../../shared/protocol/api.ts';

/** Turns that are quicker than this are shown several at a time. */
const FRAME_MS = 40;

/** How fast a recorded run is shown. By turn, an edit takes no time of its own. */
export interface Pace {
  readonly firstMs: number;
  readonly eachMs: number;
  readonly isByTurn?: boolean;
}

/** Shows a recorded run one delta after another, and then holds its last board. */
export class Playback {
  board: Board;
  /** How many of the deltas have been shown. */
  shown = 0;
  #timer: ReturnType<typeof setTimeout>;

  constructor(
    private readonly replay: Replay,
    private readonly pace: Pace,
    private readonly onFrame: () => void,
  ) {
    this.board = replay.start;
    this.#timer = setTimeout(() => this.#next(), pace.firstMs);
  }

  get isOver(): boolean {
    return this.shown === this.replay.deltas.length;
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #next(): void {
    if (this.isOver) return;
    const turn = turnOf(this.board);
    const turns = Math.ceil(FRAME_MS / this.pace.eachMs);
    for (const delta of this.replay.deltas.slice(this.shown)) {
      this.board = applyToBoard(this.board, delta);
      this.shown++;
      if (!this.pace.isByTurn || turnOf(this.board) >= turn + turns) break;
    }
    this.#timer = setTimeout(() => this.#next(), this.pace.eachMs * turns);
    this.onFrame();
  }
}
