import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { linkTo } from '../../shared/protocol/links.ts';
import { Refusal } from '../../shared/refusal.ts';
import { seatTokens } from '../browser/storage.ts';
import { dialog } from '../components/dialog.ts';
import { renameForm } from '../components/fields.ts';
import { masthead } from '../components/masthead.ts';
import { nameTag } from '../components/name-tag.ts';
import '../room/activity-panel.ts';
import '../room/driving.ts';
import { roomLayout } from '../room/room-layout.ts';
import '../room/standings.ts';
import '../room/timeline.ts';
import '../room/transport.ts';
import { controlsOf } from '../room/views.ts';
import { Connection } from '../sdk/connection.ts';
import { redeemCode, takeSeat } from '../sdk/enter.ts';
import { parseLink } from '../sdk/link.ts';
import type { Session } from '../session/session.ts';
import { RoomPage } from './room-page.ts';

/** A player's page, which is also where the QR code leads. */
@customElement('gr-player')
export default class PlayerPage extends RoomPage {
  protected readonly writes = true;
  @state() private isRenaming = false;

  protected async connect(): Promise<Connection> {
    let link = parseLink(location.href);
    if (link.page === 'join') {
      if (!link.key) throw new Refusal('bad-link', 'The link has no code.');
      link = await redeemCode(link.address, link.key);
      history.replaceState(null, '', linkTo(link.address, 'play', link.room, link.key));
    }
    // A browser that has a seat goes back to it, even if the room is locked or its link was renewed.
    let token = seatTokens.get()[link.room];
    if (token === undefined) {
      if (!link.key) throw new Refusal('bad-link', 'The link has no key.');
      token = await takeSeat(link);
      if (token !== link.key) seatTokens.set({ ...seatTokens.get(), [link.room]: token });
    }
    return Connection.open({ ...link, key: token }).catch((error: unknown) => {
      // The seat is newer than the backup that the server was restored from, so the next try takes another.
      const { [link.room]: _, ...others } = seatTokens.get();
      if (error instanceof Refusal && error.code === 'bad-key') seatTokens.set(others);
      throw error;
    });
  }

  protected renderRoom(session: Session): TemplateResult {
    const { connection } = session;
    const player = session.whoIs(connection.seat ?? '');
    const rename = (name: string): void => {
      this.querySelector('dialog')?.close();
      void session.send({ type: 'rename', name });
    };
    const controls = controlsOf(session);
    const transport = html`<gr-transport .session=${session}></gr-transport>`;
    const tag = connection.room.settings.typedNames
      ? html`<button class="me" title=${msg('Rename')} @click=${() => (this.isRenaming = true)}>
          ${nameTag(player)}
        </button>`
      : html`<span class="me">${nameTag(player)}</span>`;
    return html`
      ${masthead(this.titleOf(session), player && tag)}
      ${roomLayout(session, {
        controls: html`<gr-activity .session=${session}></gr-activity
          >${controls.input(session)}${controls.step ? transport : nothing}`,
        more: html`
          <gr-driving .session=${session}></gr-driving>
          ${controls.inspector(session)}
          <gr-standings .session=${session}></gr-standings>
          <gr-timeline .session=${session}></gr-timeline>
          ${controls.step ? nothing : transport} ${controls.rareInput?.(session)}
        `,
      })}
      ${this.isRenaming ? dialog(msg('Your name'), renameForm(session.typedName(connection.seat ?? ''), rename), () => (this.isRenaming = false)) : nothing}
    `;
  }
}
