import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Card } from '../../shared/protocol/api.ts';
import { toggle } from '../components/option-fields.ts';
import { icon } from '../components/icons.ts';
import { explainError } from '../locales/refusals.ts';
import { SessionView } from '../session/session-view.ts';
import { cardFace, printCards } from './cards.ts';

/** Gives one seat a card, or replaces the one that it has. */
@customElement('gr-seat-card')
export class SeatCard extends SessionView {
  @property() seat = '';
  @property({ attribute: false }) hasCard: boolean | undefined;
  @state() private card: Card | undefined;
  @state() private signOut = false;
  @state() private refusal: (() => string) | undefined;

  override render(): TemplateResult {
    const { card, session } = this;
    if (card)
      return html`${cardFace(session, card)}
        <button @click=${() => printCards(session, [card])}>
          ${icon('print')}${msg('Print this card')}
        </button>`;
    const replacing = html`<button @click=${this.#show}>${msg('Show their card')}</button>
      <details>
        <summary>${msg('Replace a lost card')}</summary>
        <p class="aside">${msg('The old code stops working. Their seat and their marks stay.')}</p>
        ${toggle(msg('Also sign out every device that is in this seat'), this.signOut, (isOn) => (this.signOut = isOn))}
        <button @click=${this.#give}>${msg('Make a new card')}</button>
      </details>`;
    return html`${this.hasCard ? replacing : html`<button @click=${this.#give}>${msg('Give them a card')}</button>`}
      <p class="problem" role="alert">${this.refusal?.()}</p>`;
  }

  async #give(): Promise<void> {
    await this.#show(this.session.fetch(`seats/${this.seat}/code`, { body: { signOut: this.signOut } }));
  }

  async #show(before: unknown): Promise<void> {
    try {
      await before;
      const { seats } = await this.session.fetch<{ seats: Card[] }>('roster');
      this.card = seats.find(({ seat }) => seat === this.seat);
    } catch (error) {
      this.refusal = () => explainError(error);
    }
  }
}
