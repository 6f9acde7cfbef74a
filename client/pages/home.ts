import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { GAME_NAMES } from '../../shared/games/models.ts';
import { linkTo } from '../../shared/protocol/links.ts';
import type { ErrorCode } from '../../shared/refusal.ts';
import { ROLES } from '../../shared/room/roles.ts';
import { OWN_ADDRESS } from '../browser/address.ts';
import { hostedRooms, keepSeat, ownerKey } from '../browser/storage.ts';
import { submitted } from '../components/fields.ts';
import { Lazy } from '../components/lazy.ts';
import { masthead } from '../components/masthead.ts';
import { View } from '../components/view.ts';
import '../home/game-offer.ts';
import { codeOf, explain } from '../locales/refusals.ts';
import { redeemCode } from '../sdk/invitation.ts';
import { parseLink } from '../sdk/link.ts';
import './home.css';

const ROOM_LISTS = new Lazy(() =>
  Promise.all([import('../home/your-rooms.ts'), import('../home/all-rooms.ts')]),
);

const LESSON_LIST = new Lazy(() =>
  Promise.all([import('../home/lesson-list.ts'), import('../home/exhibit-offer.ts')]),
);

/** Where the text in the code box leads. It may be a code, or a message with a whole link in it. */
async function destinationOf(typed: string): Promise<string> {
  if (typed.includes('#rooms=')) return OWN_ADDRESS + typed.slice(typed.indexOf('#rooms='));
  if (/\/owner#/.test(typed)) return OWN_ADDRESS + typed.slice(typed.indexOf('owner#')).trim();
  const pasted = /\/(?:join|host|play|screen|watch)\/?[?#%]\S*/.exec(typed)?.[0];
  const link = pasted === undefined ? undefined : parseLink(location.origin + pasted);
  const role = ROLES.find((each) => each === link?.page);
  if (link && role) return linkTo(OWN_ADDRESS, role, link.room, link.key);
  // A code may come with a word before it, as in "Code: ACD 234".
  const code = link?.key ?? typed.replace(/^.*:/s, '').slice(0, 64);
  const { room, key, token } = await redeemCode(OWN_ADDRESS, code);
  if (token) keepSeat(room, token);
  return linkTo(OWN_ADDRESS, 'play', room, key);
}

/** Where students type a code, and hosts make a room or find one again. */
@customElement('gr-home')
export default class HomePage extends View {
  @state() private refusal: ErrorCode | undefined;
  /** A student's browser hosts no rooms, and so never loads their list. */
  @state() private hasRooms = false;
  @state() private isOwner = false;
  /** Nor does a student's phone load the lessons, unless they scroll down to them. */
  @state() private hasSeenLessons = false;

  override connectedCallback(): void {
    super.connectedCallback();
    const noteRooms = (): void => {
      this.isOwner = ownerKey.get() !== '';
      this.hasRooms ||= this.isOwner || hostedRooms.get().length > 0 || location.hash !== '';
    };
    hostedRooms.watch(noteRooms);
    ownerKey.watch(noteRooms);
    noteRooms();
  }

  override firstUpdated(): void {
    const observer = new IntersectionObserver((entries) => {
      this.hasSeenLessons ||= entries.some(({ isIntersecting }) => isIntersecting);
    });
    for (const lessons of this.querySelectorAll('.lessons > div')) observer.observe(lessons);
  }

  #roomList(): TemplateResult {
    return this.isOwner
      ? html`<gr-all-rooms @signed-out=${() => (this.isOwner = false)}></gr-all-rooms>`
      : html`<gr-your-rooms></gr-your-rooms>`;
  }

  override render(): TemplateResult {
    return html`
      ${masthead('Gridroom')}
      <main class="home">
        <h2 class="pitch">
          ${msg('Gridroom puts a live world on the big screen, and the whole class plays in it from their phones.')}
        </h2>
        <form class="join" @submit=${this.#join}>
          <label for="code">${msg('Got a code?')}</label>
          <input
            id="code"
            name="code"
            required
            placeholder="ACD 234"
            autocomplete="off"
            autocapitalize="characters"
            spellcheck="false"
            aria-describedby="refusal"
          />
          <button>${msg('Join')}</button>
          <p id="refusal" class="problem" role="alert">${this.refusal && explain(this.refusal)}</p>
        </form>
        ${this.hasRooms ? ROOM_LISTS.render(() => this.#roomList(), nothing) : nothing}
        <div class="games">
          ${GAME_NAMES.map((game) => html`<gr-game-offer game=${game}></gr-game-offer>`)}
        </div>
        <section class="lessons">
          <h2>${msg('Ready-made lessons')}</h2>
          <div>
            ${this.hasSeenLessons ? LESSON_LIST.render(() => html`<gr-lesson-list></gr-lesson-list><gr-exhibit-offer></gr-exhibit-offer>`) : nothing}
          </div>
        </section>
        ${this.isOwner ? nothing : html`<p class="aside"><a href="owner">${msg('All rooms and backups')}</a></p>`}
      </main>
    `;
  }

  async #join(event: Event): Promise<void> {
    const typed = submitted(event)('code');
    this.refusal = undefined;
    try {
      location.assign(await destinationOf(typed));
    } catch (error) {
      this.refusal = codeOf(error);
    }
  }
}
