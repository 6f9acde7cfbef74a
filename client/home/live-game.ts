import { html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { applyToBoard, turnOf, type Board, type BoardDelta } from '../../shared/games/models.ts';
import '../board/picture.ts';
import { reducedMotion } from '../browser/measure.ts';
import { Ticker } from '../browser/ticker.ts';
import { View } from '../components/view.ts';
import { GAME_VIEWS } from '../games/registry.ts';

const FRAME_MS = 800;
const TURNS_SHOWN = 45;

/** A picture of a board that plays by itself for a while, and then begins again. */
@customElement('gr-live-game')
export class LiveGame extends View {
  @property({ attribute: false }) first: Board | undefined;
  /** Gives a board's next move, or nothing if it cannot go on. */
  @property({ attribute: false }) next!: (board: Board) => BoardDelta | undefined;
  #shown: Board | undefined;
  #begunWith = '';

  readonly ticker = new Ticker(this, FRAME_MS, () => {
    const shown = this.#shown;
    if (reducedMotion.matches || !shown) return;
    const delta = turnOf(shown) < TURNS_SHOWN ? this.next(shown) : undefined;
    this.#shown = delta ? applyToBoard(shown, delta) : this.first;
  });

  override render(): unknown {
    const sequence = JSON.stringify(this.first);
    if (sequence !== this.#begunWith) [this.#shown, this.#begunWith] = [this.first, sequence];
    if (!this.#shown) return nothing;
    const scene = GAME_VIEWS[this.#shown.game].appearance.scene(this.#shown);
    return html`<gr-picture
      .scene=${{ ...scene, frame: { sequence, number: turnOf(this.#shown) } }}
    ></gr-picture>`;
  }
}
