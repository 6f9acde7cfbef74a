import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { turnOf } from '../../shared/games/models.ts';
import type { Command } from '../../shared/room/commands.ts';
import { icon, type IconName } from '../components/icons.ts';
import type { Session } from '../session/session.ts';
import { undoLabel } from '../session/undo.ts';
import './transport.css';
import { controlsOf } from './views.ts';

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

function button(session: Session, picture: IconName, label: string, command: Command): TemplateResult {
  return html`<button @click=${() => session.act(command)}>${icon(picture)}<span>${label}</span></button>`;
}

/** The button that plays one turn, in a game that has steps. */
export function stepButton(session: Session, isMain: boolean): TemplateResult | typeof nothing {
  const { step } = controlsOf(session);
  if (!step) return nothing;
  return html`<button
    class=${isMain ? 'primary large' : ''}
    data-repeats
    @click=${() => stepForward(session)}
  >
    ${icon('step')}${step.label()}
  </button>`;
}

/** Play or pause. In a game without steps, it is the solver that plays. */
export function playButton(session: Session): TemplateResult {
  if (session.connection.room.settings.playing)
    return button(session, 'pause', msg('Pause'), { type: 'pause' });
  return button(session, 'play', controlsOf(session).step ? msg('Play') : msg('Let the solver play'), {
    type: 'play',
  });
}

/** The button that takes the board back to its start. */
export function resetButton(session: Session): TemplateResult {
  return button(session, 'reset', msg('Reset'), { type: 'reset' });
}

/** The button that undoes the room's latest loss, if this viewer is to be offered one. */
export function undoButton(session: Session): TemplateResult | undefined {
  const label = undoLabel(session);
  return label ? button(session, 'undo', label, { type: 'undo' }) : undefined;
}

/** Step, play and reset, as far as a player may. */
export function playersTransport(session: Session): TemplateResult | typeof nothing {
  const { settings, undoable } = session.connection.room;
  const mayStep = controlsOf(session).step && settings.playersStep;
  if (session.activity || !(mayStep || settings.playersRun)) return nothing;
  return html`<div class="row transport ${mayStep ? 'steps' : ''}">
    ${mayStep ? stepButton(session, true) : nothing}
    ${settings.playersRun ? [playButton(session), (undoable?.isLatest && undoButton(session)) || resetButton(session)] : nothing}
  </div>`;
}
