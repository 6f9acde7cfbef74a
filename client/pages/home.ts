import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { GAME_NAMES } from '../../shared/games/models.ts';
import { linkTo } from '../../shared/protocol/links.ts';
import type { ErrorCode } from '../../shared/refusal.ts';
import { OWN_ADDRESS } from '../browser/address.ts';
import { forgetHosted, hostedRooms, type Hosted } from '../browser/storage.ts';
import { submitted } from '../components/fields.ts';
import { iconButton } from '../components/icons.ts';
import { masthead } from '../components/masthead.ts';
import { View } from '../components/view.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import '../home/game-card.ts';
import { language } from '../locales/language.ts';
import { codeOf, explain } from '../locales/refusals.ts';
import { redeemCode } from '../sdk/enter.ts';
import './home.css';

/** Where students type a code, and hosts make a room or find one again. */
@customElement('gr-home')
export default class HomePage extends View {
  @state() private refusal: ErrorCode | undefined;

  override render(): TemplateResult {
    const hosted = hostedRooms.get();
    return html`
      ${masthead('Gridroom')}
      <main class="home">
        <form class="join" @submit=${this.#join}>
          <label for="code">${msg('Got a code?')}</label>
          <input
            id="code"
            name="code"
            required
            maxlength="20"
            placeholder="ACD 234"
            autocomplete="off"
            autocapitalize="characters"
            spellcheck="false"
            aria-describedby="refusal"
          />
          <button class="primary">${msg('Join')}</button>
          <p id="refusal" class="problem" role="alert">${this.refusal && explain(this.refusal)}</p>
        </form>
        <div class="games">${GAME_NAMES.map((game) => html`<gr-game-card game=${game}></gr-game-card>`)}</div>
        <p class="aside">
          ${msg('With a class, you step and drivers take turns. With friends, everyone may step, play, reset and drive.')}
        </p>
        ${
          hosted.length > 0
            ? html`<section class="card hosted">
                <h2>${msg('Your rooms')}</h2>
                <ul>
                  ${hosted.map((room) => this.#hostedRoom(room))}
                </ul>
              </section>`
            : nothing
        }
      </main>
    `;
  }

  #hostedRoom({ id, game, title, openedAt }: Hosted): TemplateResult {
    const appearance = GAME_VIEWS[game].appearance;
    const forget = (): void => {
      if (confirm(msg('Take this room off the list? Without its host link you cannot host it again.')))
        forgetHosted(id);
      this.requestUpdate();
    };
    return html`<li>
      <a href="host?room=${id}">
        <img src=${Object.values(appearance.sprites)[0] ?? ''} alt="" />
        <bdi>${title || appearance.name()}</bdi>
        <span class="aside"
          >${new Date(openedAt).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' })}</span
        >
      </a>
      ${iconButton('close', msg('Take off the list'), forget)}
    </li>`;
  }

  async #join(event: Event): Promise<void> {
    const code = submitted(event)('code');
    this.refusal = undefined;
    try {
      const { room, key } = await redeemCode(OWN_ADDRESS, code);
      location.assign(linkTo(OWN_ADDRESS, 'play', room, key));
    } catch (error) {
      this.refusal = codeOf(error);
    }
  }
}
