import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { ref } from 'lit/directives/ref.js';
import { goalOf } from '../../../shared/activities/guard/keeping.ts';
import type { Guard } from '../../../shared/activities/guard/model.ts';
import { timerTime } from '../../../shared/room/state.ts';
import { reducedMotion } from '../../browser/measure.ts';
import { Ticker } from '../../browser/ticker.ts';
import { cue } from '../../components/cue.ts';
import { nameTag } from '../../components/name-tag.ts';
import { SessionView } from '../../session/session-view.ts';
import './gauge.css';

const MOST_SAVES_NAMED = 3;

/** The class's meter against its target, the beat to the next epoch, and on big screens who has just saved one. */
@customElement('gr-guard-gauge')
export class GuardGauge extends SessionView {
  @property({ attribute: false }) round!: Guard;
  readonly ticker = new Ticker(this, 100);
  /** The latest saves. They stay until there are others. */
  #saves: Guard['saves'] = [];

  override render(): TemplateResult | typeof nothing {
    const { round, session } = this;
    const { board, connection } = session;
    if (board.game !== 'ocean') return nothing;
    const { start, target, alive, met } = goalOf(round, board);
    if (round.saves.length > 0 || board.epoch === 0) this.#saves = round.saves;
    const text = msg(str`${alive} alive · target ${target}`);
    return html`<div
        class="meter ${met ? '' : 'missed'}"
        role="meter"
        aria-label=${msg('Sea lions')}
        aria-valuemin="0"
        aria-valuemax=${start}
        aria-valuenow=${alive}
        aria-valuetext=${text}
        .style=${`--alive:${alive / start};--target:${target / start}`}
      >
        <b>${text}</b>
      </div>
      ${round.results ? nothing : this.#beat(board.epoch)}
      ${round.results || connection.seat !== null ? nothing : this.#saviours()}`;
  }

  #beat(epoch: number): TemplateResult {
    const { beganAt, beatMs, epochsPerSecond, epochs } = this.round;
    const { room, serverTime } = this.session.connection;
    const leftMs = Math.max(0, beganAt + beatMs - timerTime(room, serverTime));
    const shownMs = reducedMotion.matches ? Math.ceil(leftMs / 1000) * 1000 : leftMs;
    return html`<div class="beat" .style=${`--left:${Math.min(1, (shownMs * epochsPerSecond) / 1000)}`}>
      ${msg(str`Epoch ${epoch} of ${epochs}`)}
    </div>`;
  }

  #saviours(): TemplateResult {
    const seats = [...new Set(this.#saves.map(({ seat }) => seat))];
    const row = (seat: string): TemplateResult =>
      html`<li ${ref(cue('save'))}>
        ${nameTag(this.session.whoIs(seat))} <span>${msg('saved one!')}</span>
      </li>`;
    return html`<ul class="saviours" data-gives-way="0.85">
      ${keyed(this.#saves, seats.slice(0, MOST_SAVES_NAMED).map(row))}
    </ul>`;
  }
}
