import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { reachOf } from '../../shared/protocol/addresses.ts';
import { linkTo } from '../../shared/protocol/links.ts';
import type { RenewableRole, Role } from '../../shared/room/roles.ts';
import { shortAddress } from '../browser/address.ts';
import '../components/copy-field.ts';
import { choice } from '../components/fields.ts';
import { iconButton } from '../components/icons.ts';
import { addressesOf } from '../room/invitation.ts';
import { SessionView } from '../session/session-view.ts';
import { isOwnersConnection, renewHostKey } from './host-key.ts';

/** The room's links, each to be copied or renewed. */
@customElement('gr-share')
export class Share extends SessionView {
  override render(): TemplateResult | typeof nothing {
    const { connection } = this.session;
    const { keys } = connection.access;
    if (!keys) return nothing;
    const { all, chosen } = addressesOf(connection);
    const link = (role: RenewableRole): string => linkTo(chosen, role, connection.link.room, keys[role]);
    const snippet = `<iframe src="${link('watch')}" title="Gridroom" width="720" height="560"></iframe>`;
    return html`
      <gr-alerts .session=${this.session}></gr-alerts>
      <gr-invitation .session=${this.session}></gr-invitation>
      ${
        all.length > 1
          ? choice(
              msg('Network address'),
              all.map((address) => [address, shortAddress(address)]),
              chosen,
              (address) => this.session.send({ type: 'configure', address }),
            )
          : nothing
      }
      ${
        reachOf(chosen) !== 'anywhere'
          ? html`<p class="note">
              ${reachOf(chosen) === 'this-machine' ? msg('These links work only on this computer.') : msg('These links work only on this network.')}
              ${msg('To publish them, put the server behind a public address and start it with --public-url.')}
            </p>`
          : nothing
      }
      ${this.#field(msg('Play link'), link('play'), 'play')}
      ${this.#field(msg('Spectator link'), link('watch'), 'watch')}
      <details>
        <summary>${msg('Projector, embedding and host links')}</summary>
        ${this.#field(msg('Projector link (shows the code)'), link('screen'), 'screen')}
        ${this.#field(msg('Embed in a web page'), snippet)}
        ${
          // The server keeps only a digest of the room's own host key, so the owner can hand out only a new one.
          isOwnersConnection(connection)
            ? html`<button @click=${() => this.#renew('host')}>${msg('Make a new host link')}</button>`
            : this.#field(
                msg('Host link (keep it secret)'),
                linkTo(chosen, 'host', connection.link.room, connection.link.key),
                'host',
              )
        }
      </details>
    `;
  }

  #field(label: string, text: string, renews?: Role): TemplateResult {
    const renew = renews && iconButton('reset', msg('Renew this link'), () => this.#renew(renews));
    return html`<gr-copy-field
      .label=${label}
      .text=${text}
      ?secret=${renews === 'host'}
      .action=${renew}
    ></gr-copy-field>`;
  }

  #renew(link: Role): void {
    const questions: Partial<Record<Role, string>> = {
      play: msg('Renew the play link and the code? The old ones stop working. Seated players stay.'),
      host: msg('Renew the host link? This browser keeps the room. Every other device needs the new link.'),
    };
    if (!confirm(questions[link] ?? msg('Renew this link? Everyone who uses the old one is cut off.')))
      return;
    void (link === 'host' ? renewHostKey(this.session) : this.session.send({ type: 'renew', link }));
  }
}
