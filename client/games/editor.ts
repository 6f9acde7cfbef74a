import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { Board } from '../../shared/games/models.ts';
import type { Appearance } from '../board/appearance.ts';
import '../board/board.ts';
import { icon } from '../components/icons.ts';
import { View } from '../components/view.ts';

/** A board in, `edit` events out, and a palette of what can be put on it. */
export abstract class Editor<Edited extends Board, Kind extends string> extends View {
  @property({ attribute: false }) board!: Edited;
  @state() protected tool: Kind | 'erase' = 'erase';
  protected abstract readonly appearance: Appearance<Edited>;

  protected edit(changes: Partial<Edited>): void {
    this.dispatchEvent(new CustomEvent('edit', { detail: { ...this.board, ...changes } }));
  }

  protected palette(kinds: readonly Kind[], clear: () => void): TemplateResult {
    const { appearance } = this;
    const button = (tool: Kind | 'erase', label: string, picture: TemplateResult): TemplateResult =>
      html`<button
        aria-label=${label}
        title=${label}
        aria-pressed=${this.tool === tool}
        @click=${() => (this.tool = tool)}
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
