import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { EXHIBIT_BOARD } from '../../shared/room/exhibit-programme.ts';
import { icon } from '../components/icons.ts';
import { View } from '../components/view.ts';
import { makeRoom } from './make-room.ts';

/** The one click that turns this browser into an exhibit's screen. */
@customElement('gr-exhibit-offer')
export class ExhibitOffer extends View {
  @state() private refusal: (() => string) | undefined;

  override render(): TemplateResult {
    const start = async (): Promise<void> => {
      this.refusal = await makeRoom({ game: EXHIBIT_BOARD.game, mode: 'exhibit' }, { opens: 'screen' });
    };
    return html`<section class="card exhibit-offer">
      <div>
        <h2>${msg('A screen that runs itself')}</h2>
        <p class="aside">
          ${msg('For a corridor or a museum. Passers-by scan the code and play, and it needs no host.')}
        </p>
        <p class="problem" role="alert">${this.refusal?.()}</p>
      </div>
      <button @click=${start}>${icon('screen')}${msg('Start an exhibit')}</button>
    </section>`;
  }
}
