import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { ROLL_CALL_MS } from '../../shared/protocol/events.ts';
import { Ticker } from '../browser/ticker.ts';
import { SessionView } from '../session/session-view.ts';

/** How many players keep up. They are asked only while this is on the page. */
@customElement('gr-roll-call')
export class RollCall extends SessionView {
  readonly ticker = new Ticker(this, ROLL_CALL_MS / 2, () => this.session.connection.callRoll());

  override firstUpdated(): void {
    this.session.connection.callRoll();
  }

  override render(): TemplateResult | typeof nothing {
    const { players, current } = this.session.connection.presence;
    if (current === undefined) return nothing;
    return html`<p class="aside">
      ${msg(str`Devices that show the latest board: ${current} of ${players}`)}
    </p>`;
  }
}
