import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { turnOf } from '../../shared/games/models.ts';
import { runningActivity } from '../../shared/room/state.ts';
import { valueOf } from '../components/fields.ts';
import { icon } from '../components/icons.ts';
import { SessionView } from '../session/session-view.ts';
import './timeline.css';

/** Lets anyone look back in private, and the host take the room back with them. */
@customElement('gr-timeline')
export class Timeline extends SessionView {
  override render(): TemplateResult | typeof nothing {
    const { connection, scrubber, appearance, isHost } = this.session;
    const { room } = connection;
    if (runningActivity(room)) return nothing;
    const last = turnOf(room.board);
    const turn = scrubber.wanted ?? last;
    const seek = (event: Event): void => {
      const wanted = Number(valueOf(event));
      if (wanted < last) scrubber.seek(wanted);
      else scrubber.goLive();
    };
    const mayUndo = isHost && room.undoTo !== null && !scrubber.past;
    return html`
      <div class="timeline">
        <input
          type="range"
          aria-label=${msg('Timeline')}
          aria-valuetext=${appearance.turnName(turn)}
          min=${room.firstTurn}
          max=${last}
          .value=${live(String(turn))}
          ?disabled=${last === room.firstTurn}
          @input=${seek}
        />
        ${
          scrubber.wanted === undefined
            ? html`<span class="live">${msg('Live')}</span>`
            : html`<button class="primary" @click=${() => scrubber.goLive()}>${msg('Back to live')}</button>`
        }
      </div>
      ${isHost && scrubber.past ? this.#hostActions(scrubber.past.seq) : nothing}
      ${mayUndo ? html`<button class="quiet" @click=${() => this.session.send({ type: 'undo' })}>${icon('undo')}${msg('Undo the rewind')}</button>` : nothing}
    `;
  }

  #hostActions(to: number): TemplateResult {
    return html`<div class="row">
      <button @click=${() => this.session.send({ type: 'rewind', to })}>
        ${icon('undo')}${msg('Rewind everyone to here')}
      </button>
      <button @click=${() => this.session.fork()}>${icon('fork')}${msg('Fork a new room from here')}</button>
    </div>`;
  }
}
