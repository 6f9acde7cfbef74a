import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { shareAddresses } from '../../shared/protocol/addresses.ts';
import { joinLink } from '../../shared/protocol/links.ts';
import { hasClassList, type RoomState } from '../../shared/room/state.ts';
import { OWN_ADDRESS, shortAddress } from '../browser/address.ts';
import { qrCode } from '../components/qr-code.ts';
import type { Connection } from '../sdk/connection.ts';
import { SessionView } from '../session/session-view.ts';
import './invitation.css';

/** The addresses that a room's links could carry, and the one that they do. */
export function addressesOf({ access, room }: Connection): { all: readonly string[]; chosen: string } {
  const all = shareAddresses(OWN_ADDRESS, access.addresses ?? { published: null, lan: [] });
  return { all, chosen: all.find((address) => address === room.settings.address) ?? all[0] ?? OWN_ADDRESS };
}

function howToJoin(room: RoomState): string {
  if (!room.settings.locked) return msg('Scan, or go to');
  return hasClassList(room) ? msg('Scan your card, or go to') : msg('Locked to newcomers');
}

/** The three ways in: a QR code, or an address and a code. */
@customElement('gr-invitation')
export class Invitation extends SessionView {
  override render(): TemplateResult | typeof nothing {
    const { connection } = this.session;
    const { code } = connection.access;
    if (!code) return nothing;
    const address = addressesOf(connection).chosen;
    const link = joinLink(address, code);
    const label = msg('QR code to join');
    return html`
      ${guard([link, label], () => qrCode(link, label))}
      <div>
        <p class="aside">${howToJoin(connection.room)}</p>
        <p class="address">
          ${shortAddress(address)
            .split(/(?=[:/])/)
            .map((part) => html`<wbr />${part}`)}
        </p>
        <p class="code" translate="no">${code.slice(0, 3)} ${code.slice(3)}</p>
      </div>
    `;
  }
}
