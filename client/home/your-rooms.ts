import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { RoomSummary } from '../../shared/protocol/api.ts';
import { OWN_ADDRESS } from '../browser/address.ts';
import { forgetHosted, hostedRooms, updateHosted, type Hosted } from '../browser/storage.ts';
import '../components/copy-field.ts';
import { dialog } from '../components/dialog.ts';
import { iconButton } from '../components/icons.ts';
import { View } from '../components/view.ts';
import { codeOf, explainError } from '../locales/refusals.ts';
import { deleteRoom } from '../session/delete-room.ts';
import { fetchSummary, hostingLink, takeInRooms } from './hosting-link.ts';
import { roomRow, titleOf } from './room-row.ts';

/** The rooms that this browser hosts. No click here loses a room's key while the room is still there. */
@customElement('gr-your-rooms')
export class YourRooms extends View {
  @state() private chosen: Hosted | undefined;
  @state() private refusal: (() => string) | undefined;
  @state() private summaries: Readonly<Record<string, RoomSummary>> = {};
  /** The rooms that the server does not have. Their keys are kept, since a backup may bring them back. */
  @state() private gone: ReadonlySet<string> = new Set();
  @state() private isSharing = false;
  /** What came of the link that has brought rooms here. */
  @state() private arrival: (() => string) | undefined;
  #stopWatching: (() => void) | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#stopWatching = hostedRooms.watch(() => void this.#refresh());
    void takeInRooms().then((arrival) => {
      this.arrival = arrival;
      return this.#refresh();
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopWatching?.();
  }

  override render(): TemplateResult | typeof nothing {
    const rooms = hostedRooms.get().filter(({ id }) => !this.gone.has(id));
    if (rooms.length === 0 && !this.arrival) return nothing;
    const hidden = rooms.filter(({ isHidden }) => isHidden);
    const close = (): void => (this.chosen = this.refusal = undefined);
    return html`<section class="card hosted">
        <header>
          <h2>${msg('Your rooms')}</h2>
          <button class="quiet" @click=${() => (this.isSharing = true)}>
            ${msg('Host from another device…')}
          </button>
        </header>
        ${this.arrival ? html`<p class="note" role="status">${this.arrival()}</p>` : nothing}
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
      ${this.isSharing ? dialog(msg('Host from another device'), this.#sharing(rooms), () => (this.isSharing = false)) : nothing}
      ${this.chosen ? dialog(titleOf(this.summaries[this.chosen.id] ?? this.chosen), this.#actions(this.chosen), close) : nothing}`;
  }

  /** Asks the server how each room stands. One that does not answer is shown as it was last seen. */
  async #refresh(): Promise<void> {
    this.requestUpdate();
    for (const { id, key } of hostedRooms.get()) {
      const summary = await fetchSummary(id, key).catch((error: unknown) => {
        if (codeOf(error) === 'room-not-found') this.gone = new Set([...this.gone, id]);
      });
      if (summary) this.summaries = { ...this.summaries, [id]: summary };
    }
  }

  #sharing(rooms: readonly Hosted[]): TemplateResult {
    const link = hostingLink(Object.values(this.summaries)[0]?.address ?? OWN_ADDRESS, rooms);
    return html`<div class="choices">
      <p>
        ${msg('Open this link on another device, and it hosts these rooms too, for as long as this server runs. Keep the link secret: whoever has it is their host.')}
      </p>
      <gr-copy-field .label=${msg('Link to your rooms')} .text=${link} secret></gr-copy-field>
      <p>
        ${msg('The rooms stay on this server. To take them to a computer with its own Gridroom, save a backup here and restore it there.')}
        <a href="owner">${msg('All rooms and backups')}</a>
      </p>
    </div>`;
  }

  #row(room: Hosted): TemplateResult {
    const button = iconButton('more', msg('Hide or delete…'), () => (this.chosen = room));
    return roomRow(this.summaries[room.id] ?? { ...room, usedAt: room.openedAt }, button);
  }

  #list(rooms: readonly Hosted[]): TemplateResult {
    return html`<ul>
      ${rooms.map((room) => this.#row(room))}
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
