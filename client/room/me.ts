import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { LONGEST_OWN_NAME } from '../../shared/room/seats.ts';
import type { Seat } from '../../shared/room/state.ts';
import { keepSeat } from '../browser/storage.ts';
import { dialog } from '../components/dialog.ts';
import { renameForm } from '../components/fields.ts';
import { nameTag } from '../components/name-tag.ts';
import { SessionView } from '../session/session-view.ts';

/** A player's own name. It opens what they can do about their seat. */
@customElement('gr-me')
export class Me extends SessionView {
  @state() private isOpen = false;

  override render(): TemplateResult | typeof nothing {
    const { seat, room } = this.session.connection;
    const own = room.seats.find(({ id }) => id === seat);
    if (!own) return nothing;
    return html`<button class="me" title=${msg('Your seat')} @click=${() => (this.isOpen = true)}>
        ${nameTag(this.session.whoIs(own.id))}
      </button>
      ${this.isOpen ? dialog(msg('Your seat'), this.#actions(own), () => (this.isOpen = false)) : nothing}`;
  }

  #actions({ id, hasCard }: Seat): TemplateResult {
    const { session } = this;
    const { room, link } = session.connection;
    const rename = (name: string): void => {
      this.querySelector('dialog')?.close();
      void session.send({ type: 'rename', name });
    };
    const leave = (): void => {
      if (!hasCard && !confirm(msg('Without a card you cannot come back to this seat. Leave it?'))) return;
      keepSeat(link.room, undefined);
      location.assign('./');
    };
    return html`<div class="choices">
      ${room.settings.typedNames && !hasCard ? renameForm(session.typedName(id), LONGEST_OWN_NAME, rename) : nothing}
      <p>
        ${msg('Is this device shared? Leave your seat, so that the next student does not play under your name.')}
      </p>
      <button @click=${leave}>${msg('Leave this seat')}</button>
    </div>`;
  }
}
