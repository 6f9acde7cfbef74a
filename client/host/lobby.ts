import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { hasClassList } from '../../shared/room/state.ts';
import { icon } from '../components/icons.ts';
import '../room/invitation.ts';
import { SessionView } from '../session/session-view.ts';
import { projectorLink } from './host-key.ts';
import './join-requests.ts';
import './lobby.css';
import './roster.ts';

const LONELY_AFTER_MS = 60_000;

/** The host's page while people arrive. It emits `start`, and `share` for the links. */
@customElement('gr-lobby')
export class Lobby extends SessionView {
  /** What its main button says. */
  @property() startLabel = '';
  @state() private hasWaited = false;

  protected override listen(): (() => void)[] {
    const timer = setTimeout(() => (this.hasWaited = true), LONELY_AFTER_MS);
    return [() => clearTimeout(timer)];
  }

  override render(): TemplateResult {
    const { session } = this;
    const { room, presence, seat } = session.connection;
    const arrived = presence.online?.filter((each) => each !== seat).length ?? 0;
    const emit = (name: string) => (): unknown => this.dispatchEvent(new CustomEvent(name));
    return html`<main class="lobby">
      <section class="card way-in">
        <h2>
          ${hasClassList(room) ? msg('Students come in with their cards') : msg('Players join on their phones')}
        </h2>
        <gr-invitation .session=${session}></gr-invitation>
        <p class="aside">
          ${presence.projected ? msg('The projector is on.') : msg('Open the projector, and drag its tab to the big screen. It shows this code too.')}
        </p>
        <div class="row">
          <a class="button" target="_blank" href=${projectorLink(session.connection)}
            >${icon('screen')}${msg('Projector')}</a
          >
          <button @click=${emit('share')}>${icon('share')}${msg('Share links')}</button>
        </div>
      </section>
      <section class="arrived">
        <gr-alerts .session=${session}></gr-alerts>
        <h2 aria-live="polite">
          ${arrived === 0 ? msg('Waiting for the first phone…') : arrived === 1 ? msg('The first phone has got through.') : msg(str`Players here: ${arrived}`)}
        </h2>
        <button class="primary large next" @click=${emit('start')}>${this.startLabel}${icon('east')}</button>
        <p class="aside">${msg('You can start at any time. Latecomers still get in.')}</p>
        ${arrived === 0 ? this.#help() : nothing}
        <gr-join-requests .session=${session}></gr-join-requests>
        ${room.seats.length > 0 ? html`<gr-roster .session=${session}></gr-roster>` : nothing}
      </section>
    </main>`;
  }

  #help(): TemplateResult {
    return html`<details ?open=${this.hasWaited}>
      <summary>${msg('Can nobody get in?')}</summary>
      <p class="note">
        ${msg('Phones must be on the same network as this server, and its firewall must let Node.js accept connections. Guest Wi-Fi often keeps devices apart, so try a phone’s hotspot.')}
      </p>
    </details>`;
  }
}
