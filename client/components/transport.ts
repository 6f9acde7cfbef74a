import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { runningActivity } from '../../shared/activities/running.ts';
import { modelOf } from '../../shared/games/models.ts';
import { choice } from './fields.ts';
import { icon } from './icons.ts';
import { RoomView } from './view.ts';

const SPEEDS = [0.5, 1, 2, 5, 10, 30];

/** Step, play and reset, as far as this viewer may. Where there is a robot, it is the solver that plays. */
@customElement('gr-transport')
export class Transport extends RoomView {
  override render(): TemplateResult | typeof nothing {
    const { session } = this;
    const { isHost, connection } = session;
    const { board, settings } = connection.room;
    if (runningActivity(connection.room)) return nothing;
    const { isDriven } = modelOf(board);
    const step = html`<button class="primary large" @click=${() => session.act({ type: 'step' })}>
      ${icon('step')}${msg('Next epoch')}
    </button>`;
    const hint = html`<button @click=${() => session.act({ type: 'hint' })}>
      ${icon('hint')}${msg('Hint')}
    </button>`;
    return html`
      ${!isDriven && (isHost || settings.playersStep) ? step : nothing}
      ${
        isHost || settings.playersRun
          ? html`<div class="row">
              <button @click=${() => session.act({ type: settings.playing ? 'pause' : 'play' })}>
                ${icon(settings.playing ? 'pause' : 'play')}
                ${settings.playing ? msg('Pause') : isDriven ? msg('Let the solver play') : msg('Play')}
              </button>
              ${isDriven && isHost ? hint : nothing}
              <button @click=${() => session.act({ type: 'reset' })}>${icon('reset')}${msg('Reset')}</button>
            </div>`
          : nothing
      }
      ${
        isHost
          ? choice(
              msg('Speed'),
              SPEEDS.map((speed) => [speed, msg(str`${speed} a second`)]),
              settings.epochsPerSecond,
              (epochsPerSecond) => session.send({ type: 'configure', epochsPerSecond }),
            )
          : nothing
      }
    `;
  }
}
