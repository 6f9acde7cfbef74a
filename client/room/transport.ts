import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { runningActivity } from '../../shared/room/state.ts';
import { choice } from '../components/fields.ts';
import { icon } from '../components/icons.ts';
import { SessionView } from '../session/session-view.ts';
import { controlsOf } from './views.ts';

const SPEEDS = [0.5, 1, 2, 5, 10, 30];

/** Step, play and reset, as far as this viewer may. In a game without steps, it is the solver that plays. */
@customElement('gr-transport')
export class Transport extends SessionView {
  override render(): TemplateResult | typeof nothing {
    const { session } = this;
    const { isHost, connection } = session;
    const { settings } = connection.room;
    if (runningActivity(connection.room)) return nothing;
    const { step } = controlsOf(session);
    const stepButton =
      step &&
      html`<button class="primary large" @click=${() => session.act(step.command)}>
        ${icon('step')}${step.label()}
      </button>`;
    const hint = html`<button @click=${() => session.act({ type: 'hint' })}>
      ${icon('hint')}${msg('Hint')}
    </button>`;
    return html`
      ${isHost || settings.playersStep ? stepButton : nothing}
      ${
        isHost || settings.playersRun
          ? html`<div class="row">
              <button @click=${() => session.act({ type: settings.playing ? 'pause' : 'play' })}>
                ${icon(settings.playing ? 'pause' : 'play')}
                ${settings.playing ? msg('Pause') : step ? msg('Play') : msg('Let the solver play')}
              </button>
              ${!step && isHost ? hint : nothing}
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
