import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { ref } from 'lit/directives/ref.js';
import { activityOnScreen } from '../../shared/room/state.ts';
import { Ticker } from '../browser/ticker.ts';
import { cue } from '../components/cue.ts';
import { SessionView } from '../session/session-view.ts';
import './intro.css';

const COUNT_FROM = 3;

/** An activity's goal and a countdown, over the page for its first seconds. It takes no taps, and holds nobody up. */
@customElement('gr-intro')
export class Intro extends SessionView {
  @property() name = '';
  @property() goal = '';
  readonly ticker = new Ticker(this, 200);

  override render(): TemplateResult | typeof nothing {
    const { room, serverTime } = this.session.connection;
    const left = Math.min(
      COUNT_FROM,
      Math.ceil(COUNT_FROM - (serverTime - (activityOnScreen(room)?.beganAt ?? 0)) / 1000),
    );
    if (left <= 0 || room.settings.frozen) return nothing;
    // The words are drawn by the style, because the status has them too, and a page should say a thing once.
    return html`<div class="intro" aria-hidden="true">
      <b data-text=${this.name}></b
      ><span data-text=${this.goal}></span
      >${keyed(left, html`<i data-text=${left} ${ref(cue('count'))}></i>`)}
    </div>`;
  }
}
