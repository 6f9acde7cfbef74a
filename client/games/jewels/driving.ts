import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { tally } from '../../../shared/room/tally.ts';
import '../../components/countdown.ts';
import { RoomView } from '../../components/view.ts';
import type { Session } from '../../session/session.ts';
import { commandName } from './look.ts';

/** Whose turn it is, in words. */
export function driverLine({ connection, whoIs }: Session): string {
  const { driver } = connection.room;
  if (!driver) return msg('Waiting for a driver');
  return driver.seat === connection.seat
    ? msg('Your turn to drive!')
    : msg(str`${whoIs(driver.seat)?.name} is driving`);
}

/** Says who may drive now, or how the vote stands. */
@customElement('gr-driving')
export class Driving extends RoomView {
  override render(): TemplateResult | typeof nothing {
    const { board, settings, activity } = this.session.connection.room;
    if (board.game !== 'jewels' || settings.driving === 'everyone' || activity?.results === null)
      return nothing;
    return settings.driving === 'voting' ? this.#vote() : this.#driver();
  }

  #driver(): TemplateResult {
    const { connection } = this.session;
    const { driver } = connection.room;
    const isMine = driver !== null && driver.seat === connection.seat;

    return html`
      <section class="card driving ${isMine ? 'lit' : ''}">
        <header>
          <h2>${driverLine(this.session)}</h2>
          ${driver?.turn ? html`<gr-countdown .session=${this.session} .until=${driver.turn.endsAt}></gr-countdown>` : nothing}
        </header>
        ${driver?.turn ? html`<p>${msg(str`Commands left: ${driver.turn.commandsLeft}`)}</p>` : nothing}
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
          ${(vote ? tally(vote) : []).map(({ command, votes }) => html`<li>${commandName(command)} <b>${votes}</b></li>`)}
        </ul>
        <p class="aside">${msg('One vote each. In a tie, the earliest vote wins.')}</p>
      </section>
    `;
  }
}
