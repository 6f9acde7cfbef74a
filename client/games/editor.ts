import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { modelOf, type Board } from '../../shared/games/models.ts';
import type { Appearance } from '../board/appearance.ts';
import '../board/board.ts';
import { icon } from '../components/icons.ts';
import { View } from '../components/view.ts';
import './editor.css';

function piecesOn(board: Board): string {
  return modelOf(board)
    .pieces(board)
    .map(({ kind, row, col }) => `${kind}${row},${col}`)
    .sort()
    .join();
}

/** A board in, `edit` events out, and a palette of what can be put on it. */
export abstract class Editor<Edited extends Board, Kind extends string> extends View {
  @property({ attribute: false }) board!: Edited;
  @state() protected tool: Kind | 'erase' = 'erase';
  protected abstract readonly appearance: Appearance<Edited>;

  #resizing: { readonly whole: Edited; readonly pieces: string } | undefined;

  protected edit(changes: Partial<Edited>): void {
    this.#resizing = undefined;
    this.dispatchEvent(new CustomEvent('edit', { detail: { ...this.board, ...changes } }));
  }

  protected pickTool(tool: Kind | 'erase'): void {
    this.tool = tool;
  }

  /**
   * Changes the board's size. Sizes that are tried one after another all start from the same board, so that what a
   * smaller one cut off is back in a larger one.
   */
  protected resize(changes: (whole: Edited) => Partial<Edited>): void {
    const whole = this.#resizing?.pieces === piecesOn(this.board) ? this.#resizing.whole : this.board;
    const changed = changes(whole);
    const pieces = piecesOn({ ...this.board, ...changed });
    this.edit(changed);
    this.#resizing = { whole, pieces };
  }

  protected palette(kinds: readonly Kind[], clear: () => void): TemplateResult {
    const { appearance } = this;
    const button = (tool: Kind | 'erase', label: string, picture: TemplateResult): TemplateResult =>
      html`<button
        aria-label=${label}
        title=${label}
        aria-pressed=${this.tool === tool}
        @click=${() => this.pickTool(tool)}
      >
        ${picture}
      </button>`;
    return html`<div class="row">
      <div class="palette" role="group" aria-label=${msg('What to place')}>
        ${kinds.map((kind) => button(kind, appearance.kindName(kind), html`<img src=${appearance.sprites[kind] ?? ''} alt="" />`))}
        ${button('erase', msg('Erase'), icon('erase'))}
      </div>
      <button class="quiet" @click=${clear}>${msg('Empty the board')}</button>
    </div>`;
  }
}
