import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { modelOf } from '../../shared/games/models.ts';
import type { Command } from '../../shared/room/commands.ts';
import type { Settings } from '../../shared/room/state.ts';
import { exportScenario } from '../../shared/scenario/export.ts';
import { download } from '../browser/download.ts';
import { forgetHosted } from '../browser/memory.ts';
import { choice, toggle } from '../components/fields.ts';
import { icon } from '../components/icons.ts';
import { alarmOf } from '../components/status.ts';
import { RoomView } from '../components/view.ts';
import { request } from '../sdk/http.ts';

/** What a host needs only now and then. */
@customElement('gr-settings')
export class SettingsView extends RoomView {
  override render(): TemplateResult {
    const { session } = this;
    const { settings, board } = session.connection.room;
    const { isDriven } = modelOf(board);
    const flag = (
      name: 'locked' | 'playersStep' | 'playersRun' | 'typedNames',
      label: string,
    ): TemplateResult =>
      toggle(label, settings[name], (isOn) => session.send({ type: 'configure', [name]: isOn }));
    return html`
      <p class="problem" role="alert">${alarmOf(session)}</p>
      <section>
        <h3>${msg('Players')}</h3>
        ${flag('locked', msg('Lock the room to newcomers'))}
        ${isDriven ? nothing : flag('playersStep', msg('Let players step'))}
        ${flag('playersRun', msg('Let players play, pause and reset'))}
        ${flag('typedNames', msg('Let players type their own names'))}
      </section>
      ${isDriven ? nothing : this.#obstacles(settings)}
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
          <li><kbd>N</kbd> <kbd>Page Down</kbd> ${isDriven ? msg('Hint') : msg('Next epoch')}</li>
          <li><kbd>Page Up</kbd> ${msg('Look back')}</li>
          <li><kbd>P</kbd> ${msg('Play or pause')}</li>
          <li><kbd>F</kbd> ${msg('Freeze players')}</li>
        </ul>
      </section>
    `;
  }

  #obstacles({ melt, budget }: Settings): TemplateResult {
    const { session } = this;
    const sendAndShow = (command: Command): void => {
      this.closest('dialog')?.close();
      void session.act(command);
    };
    return html`<section>
      <h3>${msg('Obstacles')}</h3>
      ${choice<number | null>(
        msg('They melt'),
        [
          [null, msg('never')],
          ...[3, 5, 10, 20].map((epochs) => [epochs, msg(str`after ${epochs} epochs`)] as const),
        ],
        melt,
        (value) => session.send({ type: 'configure', melt: value }),
      )}
      ${choice<number | null>(
        msg('Each player may have'),
        [[null, msg('any number')], ...[1, 2, 3, 5, 10].map((count) => [count, String(count)] as const)],
        budget,
        (value) => session.send({ type: 'configure', budget: value }),
      )}
      <div class="row">
        <button @click=${() => sendAndShow({ type: 'clear' })}>
          ${icon('erase')}${msg('Clear all obstacles')}
        </button>
        <button @click=${() => sendAndShow({ type: 'reset', keepObstacles: true })}>
          ${icon('reset')}${msg('Start again with these obstacles')}
        </button>
      </div>
    </section>`;
  }

  async #delete(): Promise<void> {
    if (!confirm(msg('Delete this room and its whole history? This cannot be undone.'))) return;
    const { address, room, key } = this.session.connection.link;
    try {
      await request(address, `rooms/${room}`, { method: 'DELETE', key });
      forgetHosted(room);
      location.assign('./');
    } catch (error) {
      this.session.complain(error);
    }
  }
}
