import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { turnOf } from '../../shared/games/models.ts';
import type { Command } from '../../shared/room/commands.ts';
import { choice } from '../components/fields.ts';
import { icon, type IconName } from '../components/icons.ts';
import { SessionView } from '../session/session-view.ts';
import type { Session } from '../session/session.ts';
import { undoLabel } from '../session/undo.ts';
import './transport.css';
import { controlsOf } from './views.ts';

const SPEEDS = [0.5, 1, 2, 5, 10, 30];

/** Moves time on by one turn: for everyone, or in private for a viewer who is looking back. */
export function stepForward(session: Session): void {
  const { scrubber, connection } = session;
  if (session.showsResults) session.closeResults();
  else if (scrubber.wanted === undefined)
    void session.act(controlsOf(session).step?.command ?? { type: 'hint' });
  else if (scrubber.run) scrubber.seek(Math.min(scrubber.wanted + 1, scrubber.run.turn));
  else if (scrubber.wanted + 1 < turnOf(connection.state)) scrubber.seek(scrubber.wanted + 1);
  else scrubber.goLive();
}

/** The host's choice of how fast the board plays by itself. */
export function speedChoice(session: Session): TemplateResult | typeof nothing {
  const { room } = session.connection;
  if (session.activity) return nothing;
  return choice(
    msg('Speed'),
    SPEEDS.map((speed) => [speed, msg(str`${speed} a second`)]),
    room.settings.epochsPerSecond,
    (epochsPerSecond) => session.send({ type: 'configure', epochsPerSecond }),
  );
}

/** Step, play and reset, as far as this viewer may. In a game without steps, it is the solver that plays. */
@customElement('gr-transport')
export class Transport extends SessionView {
  override render(): TemplateResult | typeof nothing {
    const { session } = this;
    const { isHost, connection } = session;
    const { settings } = connection.room;
    const { step } = controlsOf(session);
    const mayStep = step && (isHost || settings.playersStep);
    const mayRun = isHost || settings.playersRun;
    if (session.activity || !(mayStep || mayRun)) return nothing;
    const undo = mayRun && !isHost && connection.room.undoable?.isLatest && undoLabel(session);
    const button = (picture: IconName, label: string, command: Command): TemplateResult =>
      html`<button @click=${() => session.act(command)}>${icon(picture)}<span>${label}</span></button>`;
    const play = settings.playing
      ? button('pause', msg('Pause'), { type: 'pause' })
      : button('play', step ? msg('Play') : msg('Let the solver play'), { type: 'play' });
    return html`<div class="row transport ${mayStep ? 'steps' : ''}">
      ${
        mayStep
          ? html`<button
              class="large ${isHost && connection.room.lesson ? '' : 'primary'}"
              data-repeats
              @click=${() => stepForward(session)}
            >
              ${icon('step')}${step.label()}
            </button>`
          : nothing
      }
      ${mayRun ? play : nothing} ${!step && isHost ? button('hint', msg('Hint'), { type: 'hint' }) : nothing}
      ${undo ? button('undo', undo, { type: 'undo' }) : mayRun ? button('reset', msg('Reset'), { type: 'reset' }) : nothing}
    </div>`;
  }
}
