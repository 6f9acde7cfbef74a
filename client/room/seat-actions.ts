import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { LONGEST_OWN_NAME } from '../../shared/room/seats.ts';
import type { Seat } from '../../shared/room/state.ts';
import { keepSeat } from '../browser/storage.ts';
import { renameForm } from '../components/option-fields.ts';
import type { Session } from '../session/session.ts';

/** What a player can do about their own seat. */
export function seatActions(session: Session, { id, hasCard }: Seat, close: () => void): TemplateResult {
  const { room, link } = session.connection;
  const rename = (name: string): void => {
    close();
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
