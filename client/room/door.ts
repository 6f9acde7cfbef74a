import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Door, JoinStatus } from '../../shared/protocol/api.ts';
import { linkTo, normalCode, PERSONAL_CODE_LENGTH } from '../../shared/protocol/links.ts';
import { LONGEST_OWN_NAME } from '../../shared/room/seats.ts';
import { keepSeat, Remembered } from '../browser/storage.ts';
import { Ticker } from '../browser/ticker.ts';
import { submitted } from '../components/fields.ts';
import { masthead } from '../components/masthead.ts';
import { View } from '../components/view.ts';
import { codeOf, explainError } from '../locales/refusals.ts';
import { redeemCode } from '../sdk/invitation.ts';
import { requestJson } from '../sdk/http.ts';
import type { Link } from '../sdk/link.ts';
import './door.css';

const ASK_EVERY_MS = 1500;

/** This browser's request to come in, so that a reload does not lose its answer. */
const pendingRequest = new Remembered<{ readonly room: string; readonly key: string } | null>('asking', null);

/** The page for a locked room, if that has a class list. */
export async function doorOf(link: Link): Promise<TemplateResult | undefined> {
  const { address, room, key } = link;
  const { title, hasClassList } = await requestJson<Door>(address, `rooms/${room}/door`, { key });
  return hasClassList ? html`<gr-door .link=${link} .roomTitle=${title}></gr-door>` : undefined;
}

/** The way into a room with a class list: the code on a card, or a request that the host answers. */
@customElement('gr-door')
export class DoorView extends View {
  @property({ attribute: false }) link!: Link;
  @property() roomTitle = '';
  @state() private cardProblem: (() => string) | undefined;
  @state() private requestProblem: (() => string) | undefined;
  #isBusy = false;

  readonly ticker = new Ticker(this, ASK_EVERY_MS, () => void this.#fetchAnswer());

  get #requestKey(): string | undefined {
    const request = pendingRequest.get();
    return request?.room === this.link.room ? request.key : undefined;
  }

  override render(): TemplateResult {
    return html`${masthead(this.roomTitle || 'Gridroom')}
      <main class="message door">
        <form @submit=${this.#useCard}>
          <label for="card">${msg('Type the code on your card')}</label>
          <input
            id="card"
            name="code"
            required
            maxlength="64"
            placeholder="ACDF 2345 HJKM"
            autocomplete="off"
            autocapitalize="characters"
            spellcheck="false"
          />
          <button class="primary large">${msg('Join')}</button>
          <p class="problem" role="alert">${this.cardProblem?.()}</p>
        </form>
        <div role="status">
          ${this.#requestKey ? html`<p class="note">${msg('The host has been asked. This page opens by itself when they let you in.')}</p>` : ''}
        </div>
        ${this.#requestKey ? '' : this.#requestForm()}
      </main>`;
  }

  #requestForm(): TemplateResult {
    return html`<form @submit=${this.#ask}>
      <label class="field stacked">
        <span>${msg('No card? Give your name')}</span>
        <input name="name" required maxlength=${LONGEST_OWN_NAME} autocomplete="off" />
      </label>
      <button>${msg('Ask to come in')}</button>
      <p class="problem" role="alert">${this.requestProblem?.()}</p>
    </form>`;
  }

  async #useCard(event: Event): Promise<void> {
    const code = normalCode(submitted(event)('code'));
    if (code.length !== PERSONAL_CODE_LENGTH) {
      this.cardProblem = () => msg('The code on a card has 12 characters. It is not the one on the screen.');
      return;
    }
    try {
      const { room, key, token } = await redeemCode(this.link.address, code);
      this.#comeIn({ ...this.link, room, key }, token);
    } catch (error) {
      this.cardProblem = () =>
        codeOf(error) === 'wrong-code' ? msg('No card has this code.') : explainError(error);
    }
  }

  async #ask(event: Event): Promise<void> {
    const body = { name: submitted(event)('name') };
    const { address, room, key } = this.link;
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      const made = await requestJson<{ key: string }>(address, `rooms/${room}/join-requests`, { key, body });
      pendingRequest.set({ room, key: made.key });
      this.requestUpdate();
    } catch (error) {
      this.requestProblem = () =>
        codeOf(error) === 'room-full'
          ? msg('Too many are waiting. Try again in a moment.')
          : explainError(error);
    }
    this.#isBusy = false;
  }

  async #fetchAnswer(): Promise<void> {
    const { address, room } = this.link;
    const key = this.#requestKey;
    if (key === undefined || this.#isBusy) return;
    this.#isBusy = true;
    // Without an answer, the next tick asks again.
    const answer = await requestJson<JoinStatus>(address, `rooms/${room}/join-status`, { key }).catch(
      () => undefined,
    );
    this.#isBusy = false;
    if (answer?.status === 'seated') this.#comeIn(this.link, answer.token);
    if (answer?.status !== 'closed') return;
    pendingRequest.set(null);
    this.requestProblem = () => msg('The host has not let you in. Speak to them, and then ask again.');
  }

  #comeIn({ address, room, key }: Link, token: string | undefined): void {
    pendingRequest.set(null);
    keepSeat(room, token);
    history.replaceState(null, '', linkTo(address, 'play', room, key));
    location.reload();
  }
}
