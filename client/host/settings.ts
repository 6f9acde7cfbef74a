import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Command } from '../../shared/room/commands.ts';
import { exportScenario } from '../../shared/scenario/export.ts';
import { download } from '../browser/download.ts';
import { forgetHosted } from '../browser/storage.ts';
import { toggle } from '../components/fields.ts';
import { icon } from '../components/icons.ts';
import { controlsOf } from '../room/views.ts';
import { request } from '../sdk/http.ts';
import { SessionView } from '../session/session-view.ts';
import { problemOf } from '../session/status.ts';

/** What a host needs only now and then. */
@customElement('gr-settings')
export class SettingsView extends SessionView {
  override render(): TemplateResult {
    const { session } = this;
    const { settings, board } = session.connection.room;
    const { step, hostSettings } = controlsOf(session);
    const sendAndClose = (command: Command): void => {
      this.closest('dialog')?.close();
      void session.act(command);
    };
    const flag = (
      name: 'locked' | 'playersStep' | 'playersRun' | 'typedNames',
      label: string,
    ): TemplateResult =>
      toggle(label, settings[name], (isOn) => session.send({ type: 'configure', [name]: isOn }));
    return html`
      <p class="problem" role="alert">${problemOf(session)}</p>
      <section>
        <h3>${msg('Players')}</h3>
        ${flag('locked', msg('Lock the room to newcomers'))}
        ${step ? flag('playersStep', msg('Let players step')) : nothing}
        ${flag('playersRun', msg('Let players play, pause and reset'))}
        ${flag('typedNames', msg('Let players type their own names'))}
      </section>
      ${hostSettings?.(session, sendAndClose)}
      <section>
        <h3>${msg('This room')}</h3>
        <div class="row">
          <button @click=${() => session.save('history.csv')}>
            ${icon('download')}${msg('History (CSV)')}
          </button>
          <button @click=${() => download(`${board.game}.json`, exportScenario(session.board))}>
            ${icon('download')}${msg('Board as a scenario')}
          </button>
          <button @click=${() => session.fork()}>${icon('fork')}${msg('Fork a new room from here')}</button>
          <button class="danger" @click=${this.#delete}>${msg('Delete the room')}</button>
        </div>
      </section>
      <section>
        <h3>${msg('Keyboard')}</h3>
        <ul class="shortcuts">
          <li><kbd>N</kbd> <kbd>Page Down</kbd> ${step?.label() ?? msg('Hint')}</li>
          <li><kbd>Page Up</kbd> ${msg('Look back')}</li>
          <li><kbd>P</kbd> ${msg('Play or pause')}</li>
          <li><kbd>F</kbd> ${msg('Freeze players')}</li>
        </ul>
      </section>
    `;
  }

  async #delete(): Promise<void> {
    if (!confirm(msg('Delete this room and its whole history? This cannot be undone.'))) return;
    const { address, room, key } = this.session.connection.link;
    try {
      await request(address, `rooms/${room}`, { method: 'DELETE', key });
      forgetHosted(room);
      location.assign('./');
    } catch (error) {
      this.session.showError(error);
    }
  }
}
