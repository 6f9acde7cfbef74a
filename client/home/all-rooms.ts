import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { ListedRoom } from '../../shared/protocol/api.ts';
import { ownerKey } from '../browser/storage.ts';
import { dialog } from '../components/dialog.ts';
import { iconButton } from '../components/icons.ts';
import { View } from '../components/view.ts';
import { codeOf, explainError } from '../locales/refusals.ts';
import { deleteRoom } from '../session/delete-room.ts';
import './backup-buttons.ts';
import { fetchAllRooms } from './owner-calls.ts';
import { roomRow, titleOf } from './room-row.ts';

/** So many of the latest rooms are shown, until the others are asked for. */
const SHOWN_AT_FIRST = 10;

/** Every room on the server, and its backup, for a browser that has opened the owner's link. */
@customElement('gr-all-rooms')
export class AllRooms extends View {
  @state() private rooms: readonly ListedRoom[] | undefined;
  @state() private showsAll = false;
  @state() private chosen: ListedRoom | undefined;
  @state() private refusal: (() => string) | undefined;
  #stopWatching: (() => void) | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#stopWatching = ownerKey.watch(() => void this.#refresh());
    void this.#refresh();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopWatching?.();
  }

  override render(): TemplateResult {
    const { rooms, chosen } = this;
    return html`<section class="card hosted">
        <header>
          <h2>${msg('All rooms on this server')}</h2>
          <button class="quiet" @click=${this.#signOut}>${msg('Sign out')}</button>
        </header>
        <p class="problem" role="alert">${chosen ? nothing : this.refusal?.()}</p>
        ${rooms && this.#list(rooms)}
      </section>
      ${chosen ? dialog(titleOf(chosen), this.#actions(chosen), () => (this.chosen = this.refusal = undefined)) : nothing}`;
  }

  #list(rooms: readonly ListedRoom[]): TemplateResult {
    const shown = this.showsAll ? rooms : rooms.slice(0, SHOWN_AT_FIRST);
    return html`<ul>
        ${shown.map((room) =>
          roomRow(
            room,
            iconButton('more', msg('Delete…'), () => (this.chosen = room)),
          ),
        )}
      </ul>
      ${shown.length < rooms.length ? html`<button class="quiet" @click=${() => (this.showsAll = true)}>${msg(str`Show all (${rooms.length})`)}</button>` : nothing}
      <gr-backup-buttons .hasRooms=${rooms.length > 0} @restored=${this.#refresh}></gr-backup-buttons>`;
  }

  #actions({ id }: ListedRoom): TemplateResult {
    return html`<div class="choices">
      <button class="danger" @click=${() => this.#delete(id)}>${msg('Delete the room')}</button>
      <p class="problem" role="alert">${this.refusal?.()}</p>
    </div>`;
  }

  async #refresh(): Promise<void> {
    try {
      [this.rooms, this.refusal] = [await fetchAllRooms(ownerKey.get()), undefined];
    } catch (error) {
      // The key has been renewed, or another server has this address now.
      if (codeOf(error) === 'bad-key') this.#signOut();
      else this.refusal = () => explainError(error);
    }
  }

  #signOut(): void {
    ownerKey.set('');
    this.dispatchEvent(new Event('signed-out'));
  }

  async #delete(id: string): Promise<void> {
    try {
      if (!(await deleteRoom(id, ownerKey.get()))) return;
      this.querySelector('dialog')?.close();
      await this.#refresh();
    } catch (error) {
      this.refusal = () => explainError(error);
    }
  }
}
