import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { forgetHosted, hostedRooms, updateHosted, type Hosted } from '../browser/storage.ts';
import { dialog } from '../components/dialog.ts';
import { iconButton } from '../components/icons.ts';
import { View } from '../components/view.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import { language } from '../locales/language.ts';
import { codeOf, explainError } from '../locales/refusals.ts';
import { deleteRoom } from '../session/delete-room.ts';

function titleOf({ title, game }: Hosted): string {
  return title || GAME_VIEWS[game].appearance.name();
}

/** The rooms that this browser hosts. No click here loses a room's key while the room is still there. */
@customElement('gr-your-rooms')
export class YourRooms extends View {
  @state() private chosen: Hosted | undefined;
  @state() private refusal: (() => string) | undefined;
  #stopWatching: (() => void) | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#stopWatching = hostedRooms.watch(() => this.requestUpdate());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopWatching?.();
  }

  override render(): TemplateResult | typeof nothing {
    const rooms = hostedRooms.get();
    if (rooms.length === 0) return nothing;
    const hidden = rooms.filter(({ isHidden }) => isHidden);
    const close = (): void => (this.chosen = this.refusal = undefined);
    return html`<section class="card hosted">
        <h2>${msg('Your rooms')}</h2>
        ${this.#list(rooms.filter(({ isHidden }) => !isHidden))}
        ${
          hidden.length > 0
            ? html`<details>
                <summary>${msg('Hidden rooms')}</summary>
                ${this.#list(hidden)}
              </details>`
            : nothing
        }
      </section>
      ${this.chosen ? dialog(titleOf(this.chosen), this.#actions(this.chosen), close) : nothing}`;
  }

  #list(rooms: readonly Hosted[]): TemplateResult {
    return html`<ul>
      ${rooms.map(
        (room) =>
          html`<li>
            <a href="host?room=${room.id}">
              <img src=${Object.values(GAME_VIEWS[room.game].appearance.sprites)[0] ?? ''} alt="" />
              <bdi>${titleOf(room)}</bdi>
              <span class="aside"
                >${new Date(room.openedAt).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' })}</span
              >
            </a>
            ${iconButton('more', msg('Hide or delete…'), () => (this.chosen = room))}
          </li>`,
      )}
    </ul>`;
  }

  #actions(room: Hosted): TemplateResult {
    const hide = (): void => {
      updateHosted(room.id, { isHidden: !room.isHidden });
      this.querySelector('dialog')?.close();
    };
    return html`<div class="choices">
      <p>
        ${msg('A hidden room stays open to its players, and you can still host it. A deleted one is gone for everyone.')}
      </p>
      <button @click=${hide}>
        ${room.isHidden ? msg('Show it in the list') : msg('Hide it from the list')}
      </button>
      <button class="danger" @click=${() => this.#delete(room)}>${msg('Delete the room')}</button>
      <p class="problem" role="alert">${this.refusal?.()}</p>
    </div>`;
  }

  async #delete({ id, key }: Hosted): Promise<void> {
    try {
      if (await deleteRoom(id, key)) this.querySelector('dialog')?.close();
    } catch (error) {
      const isDead = codeOf(error) === 'bad-key';
      if (
        isDead &&
        confirm(
          msg('This browser’s key no longer opens the room, so it cannot delete it. Take it off the list?'),
        )
      ) {
        forgetHosted(id);
        this.querySelector('dialog')?.close();
      } else this.refusal = () => explainError(error);
    }
  }
}
