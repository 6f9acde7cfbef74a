import { applyToBoard, type Board } from '../../shared/games/models.ts';
import type { Replay } from '../../shared/protocol/api.ts';

/** Shows a recorded run one delta after another, and then holds its last board. */
export class Playback {
  board: Board;
  /** How many of the deltas have been shown. */
  shown = 0;
  #timer: ReturnType<typeof setTimeout>;

  constructor(
    private readonly replay: Replay,
    private readonly pace: { readonly firstMs: number; readonly eachMs: number },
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
    const delta = this.replay.deltas[this.shown];
    if (!delta) return;
    this.board = applyToBoard(this.board, delta);
    this.shown++;
    this.#timer = setTimeout(() => this.#next(), this.pace.eachMs);
    this.onFrame();
  }
}
