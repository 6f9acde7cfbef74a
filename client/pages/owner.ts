import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { ownerKey } from '../browser/storage.ts';
import { submitted } from '../components/fields.ts';
import { masthead } from '../components/masthead.ts';
import { View } from '../components/view.ts';
import { fetchAllRooms } from '../home/owner-calls.ts';
import { codeOf, explainError } from '../locales/refusals.ts';

/** The key in the owner's link, or in a text that is only the key. */
function keyIn(text: string): string {
  const inLink = /^(?:\S*\/owner\/?)?#(.*)/.exec(text.trim())?.[1];
  return inLink === undefined ? text.trim() : (new URLSearchParams(`key=${inLink}`).get('key') ?? '');
}

/** Where the owner's link leads. It keeps the key in this browser, and goes on to the home page, which lists every room. */
@customElement('gr-owner')
export default class OwnerPage extends View {
  @state() private isTrying = false;
  @state() private refusal: (() => string) | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    const key = keyIn(location.hash);
    // The page may be projected, so the key leaves the address bar.
    history.replaceState(null, '', location.pathname);
    if (key) void this.#signIn(key);
  }

  override render(): TemplateResult {
    if (this.isTrying) return html`<main class="message"><p role="status">${msg('Connecting…')}</p></main>`;
    return html`${masthead('Gridroom')}
      <main class="message">
        <p>
          ${msg('Whoever started this server can open all its rooms. Their link is shown in the window where Gridroom runs, and its key is in the file “owner-key” of the data folder.')}
        </p>
        <form class="row link" @submit=${(event: Event) => this.#signIn(keyIn(submitted(event)('key')))}>
          <label class="field stacked">
            <span>${msg('The owner’s link, or its key')}</span>
            <input name="key" type="password" required autocomplete="off" />
          </label>
          <button class="primary">${msg('Open')}</button>
        </form>
        <p class="problem" role="alert">${this.refusal?.()}</p>
      </main>`;
  }

  async #signIn(key: string): Promise<void> {
    this.isTrying = true;
    try {
      await fetchAllRooms(key);
      ownerKey.set(key);
      location.replace('./');
    } catch (error) {
      const isWrong = codeOf(error) === 'bad-key';
      this.refusal = () =>
        isWrong ? msg('That is not the key of this server. It may have been renewed.') : explainError(error);
      this.isTrying = false;
    }
  }
}
