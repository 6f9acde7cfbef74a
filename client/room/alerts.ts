import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { isGameCommand } from '../../shared/games/models.ts';
import type { Command } from '../../shared/room/commands.ts';
import { SessionView } from '../session/session-view.ts';
import type { Session } from '../session/session.ts';
import './alerts.css';
import { activityView, controlsOf } from './views.ts';

const MOST_NAMED = 3;

function nameOf(session: Session, command: Command): string {
  if (isGameCommand(command)) return controlsOf(session).commandName?.(command) ?? msg('your last action');
  if (command.type === 'freeze') return command.frozen ? msg('Freeze players') : msg('Unfreeze players');
  if (command.type === 'start-activity') return activityView(command.activity)?.name() ?? command.activity;
  const names: Partial<Record<Command['type'], string>> = {
    guess: msg('your answer'),
    program: msg('your answer'),
    play: msg('Play'),
    pause: msg('Pause'),
    reset: msg('Reset'),
    undo: msg('Undo'),
    rename: msg('Rename'),
    configure: msg('Settings'),
    'finish-activity': msg('Finish now'),
  };
  return names[command.type] ?? msg('your last action');
}

/** The state of the connection, and the commands that were lost. In a dialog, which hides the status, also refusals. */
@customElement('gr-alerts')
export class Alerts extends SessionView {
  override render(): TemplateResult {
    const { connection, notices } = this.session;
    const refusal = this.closest('dialog') && notices.latest?.code ? notices.latest.text() : '';
    const isStale = connection.status !== 'live';
    return html`
      <div role="alert">
        ${isStale ? html`<p class="alert">${msg('Connection lost: this picture is stale. Reconnecting…')}</p>` : nothing}
        ${refusal ? html`<p class="alert">${refusal}</p>` : nothing}
      </div>
      <div role="alert">${notices.lost.length > 0 ? this.#lost() : nothing}</div>
    `;
  }

  #lost(): TemplateResult {
    const { notices } = this.session;
    const named = (isCertain: boolean): string => {
      const lost = notices.lost.filter((each) => each.isCertain === isCertain);
      const names = [...new Set(lost.map(({ command }) => nameOf(this.session, command)))];
      return names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? ', …' : '');
    };
    const [certain, unknown] = [named(true), named(false)];
    return html`<div class="alert lost">
      <p>
        ${certain && msg(str`This did not get through: ${certain}.`)}
        ${unknown && msg(str`This got no answer, and may not have happened: ${unknown}.`)}
      </p>
      <button @click=${() => notices.dismissLost()}>${msg('OK')}</button>
    </div>`;
  }
}
