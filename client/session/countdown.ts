import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { timerTime } from '../../shared/room/state.ts';
import { Ticker } from '../browser/ticker.ts';
import './countdown.css';
import { SessionView } from './session-view.ts';

/** The time left until a moment on the server's clock. It stands still while the players are frozen. */
@customElement('gr-countdown')
export class Countdown extends SessionView {
  @property({ type: Number }) until = 0;
  /** Whether it goes on in a freeze all the same. */
  @property({ attribute: false }) runsOn = false;
  readonly ticker = new Ticker(this, 250);

  override render(): TemplateResult {
    const { room, serverTime } = this.session.connection;
    const now = this.runsOn ? serverTime : timerTime(room, serverTime);
    const seconds = Math.max(0, Math.ceil((this.until - now) / 1000));
    return html`<span role="timer" translate="no"
      >${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}</span
    >`;
  }
}
