import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { hasAction } from '../../shared/games/models.ts';
import { tally } from '../../shared/room/driving.ts';
import '../session/countdown.ts';
import { driverLine } from '../session/driving.ts';
import { SessionView } from '../session/session-view.ts';
import './driving.css';
import { controlsOf } from './views.ts';

/** Says who may drive now, or how the vote stands. */
@customElement('gr-driving')
export class Driving extends SessionView {
  override render(): TemplateResult | typeof nothing {
    const { room } = this.session.connection;
    const { board, settings } = room;
    if (!hasAction(board, 'drive') || settings.driving === 'everyone' || this.session.activity)
      return nothing;
    // While the solver plays, or the players are frozen, nobody is waited for.
    if (settings.playing || settings.frozen) return nothing;
    if (settings.driving === 'voting') return this.#vote();
    // A player has this in their status.
    return this.session.connection.seat === null ? this.#driver() : nothing;
  }

  #driver(): TemplateResult {
    const { connection } = this.session;
    const { driver } = connection.room;
    return html`
      <section class="card driving">
        <header>
          <h2>${driverLine(this.session)}</h2>
          ${driver?.stint ? html`<gr-countdown .session=${this.session} .until=${driver.stint.endsAt}></gr-countdown>` : nothing}
        </header>
        ${driver?.stint ? html`<p>${msg(str`Commands left: ${driver.stint.commandsLeft}`)}</p>` : nothing}
      </section>
    `;
  }

  #vote(): TemplateResult {
    const { vote } = this.session.connection.room;
    return html`
      <section class="card driving">
        <header>
          <h2>${msg('Vote for the next move')}</h2>
          ${vote ? html`<gr-countdown .session=${this.session} .until=${vote.closesAt}></gr-countdown>` : nothing}
        </header>
        <ul class="tally">
          ${(vote ? tally(vote) : []).map(({ command, votes }) => html`<li>${controlsOf(this.session).commandName?.(command) ?? command.type} <b>${votes}</b></li>`)}
        </ul>
        <p class="aside">${msg('One vote each. In a tie, the earliest vote wins.')}</p>
      </section>
    `;
  }
}
