import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { reachOf } from '../../shared/protocol/addresses.ts';
import { linkTo } from '../../shared/protocol/links.ts';
import type { RenewableRole, Role } from '../../shared/room/roles.ts';
import { shortAddress } from '../browser/address.ts';
import { choice } from '../components/fields.ts';
import { icon, iconButton } from '../components/icons.ts';
import { addressesOf } from '../room/invitation.ts';
import { SessionView } from '../session/session-view.ts';
import { renewHostKey } from './host-key.ts';

/** `navigator.clipboard` does not exist on plain HTTP, where the older way still works. */
async function copy(field: HTMLInputElement): Promise<boolean> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand('copy');
  }
}

/** The room's links, each to be copied or renewed. */
@customElement('gr-share')
export class Share extends SessionView {
  @state() private copied = '';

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
        ${this.#field(msg('Host link (keep it secret)'), linkTo(chosen, 'host', connection.link.room, connection.link.key), 'host', 'password')}
      </details>
    `;
  }

  #field(label: string, text: string, renews?: Role, type = 'text'): TemplateResult {
    const isCopied = this.copied === text;
    const onCopy = async ({ currentTarget }: Event): Promise<void> => {
      const field =
        currentTarget instanceof Element ? currentTarget.parentElement?.querySelector('input') : null;
      if (!field) return;
      // A browser will not copy from a field whose text it hides.
      field.type = 'text';
      if (await copy(field)) this.copied = text;
      field.type = type;
    };
    return html`<div class="row link" role="group" aria-label=${label}>
      <label class="field stacked"><span>${label}</span><input type=${type} readonly .value=${text} /></label>
      <button @click=${onCopy}>
        ${icon(isCopied ? 'check' : 'copy')}${isCopied ? msg('Copied') : msg('Copy')}
      </button>
      ${renews ? iconButton('reset', msg('Renew this link'), () => this.#renew(renews)) : nothing}
    </div>`;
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
