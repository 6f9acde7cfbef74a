import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { isGameName, turnOf } from '../../shared/games/models.ts';
import type { Command } from '../../shared/room/commands.ts';
import { exportScenario } from '../../shared/scenario/export.ts';
import { download, fileName } from '../browser/download.ts';
import { updateHosted } from '../browser/storage.ts';
import { submitted } from '../components/fields.ts';
import { toggle } from '../components/option-fields.ts';
import { icon } from '../components/icons.ts';
import { controlsOf } from '../room/views.ts';
import { deleteRoom } from '../session/delete-room.ts';
import { forkRoom } from '../session/fork.ts';
import { saveTable } from '../session/save-table.ts';
import { SessionView } from '../session/session-view.ts';

/** What a host needs only now and then. */
@customElement('gr-settings')
export class SettingsView extends SessionView {
  override render(): TemplateResult {
    const { session } = this;
    const { settings } = session.connection.room;
    const { step, hostSettings } = controlsOf(session);
    const seed = session.activity && 'seed' in session.activity ? session.activity.seed : null;
    const sendAndClose = (command: Command): void => {
      this.closest('dialog')?.close();
      void session.act(command);
    };
    const flag = (
      name: 'locked' | 'playersStep' | 'playersRun' | 'playersStart' | 'typedNames',
      label: string,
    ): TemplateResult =>
      toggle(label, settings[name], (isOn) => session.send({ type: 'configure', [name]: isOn }));
    return html`
      <gr-alerts .session=${session}></gr-alerts>
      <section>
        <h3>${msg('Players')}</h3>
        ${flag('locked', msg('Lock the room to newcomers'))}
        ${step ? flag('playersStep', msg('Let players step')) : nothing}
        ${flag('playersRun', msg('Let players play, pause and reset'))}
        ${flag('playersStart', msg('Let players start the next round'))}
        ${flag('typedNames', msg('Let players type their own names'))}
      </section>
      ${hostSettings?.(session, sendAndClose)}
      <section>
        <h3>${msg('This room')}</h3>
        <form class="row link" @submit=${this.#retitle}>
          <label class="field stacked"
            ><span>${msg('Title')}</span>
            <input
              name="title"
              maxlength="120"
              autocomplete="off"
              .defaultValue=${session.connection.access.title}
          /></label>
          <button>${msg('Rename')}</button>
        </form>
        <div class="row">
          <button @click=${() => this.#saveHistory()}>${icon('download')}${msg('History (CSV)')}</button>
          <button @click=${() => saveTable(session, 'runs.csv', msg('runs'))}>
            ${icon('download')}${msg('All runs (CSV)')}
          </button>
          <button
            ?disabled=${!isGameName(session.board.game)}
            @click=${() => download(fileName([session.title, session.appearance.turnName(turnOf(session.board))], 'json'), exportScenario(session.board))}
          >
            ${icon('download')}${msg('Board as a scenario')}
          </button>
          <button ?disabled=${!isGameName(session.board.game)} @click=${() => forkRoom(session)}>
            ${icon('fork')}${msg('Fork a new room from here')}
          </button>
          <button class="danger" @click=${this.#delete}>${msg('Delete the room')}</button>
        </div>
      </section>
      ${seed === null ? nothing : html`<p class="aside">${msg(str`Seed of this puzzle: ${seed}`)}</p>`}
      <section>
        <h3>${msg('Keyboard')}</h3>
        <ul class="shortcuts">
          <li><kbd>N</kbd> ${step?.label() ?? msg('Hint')}</li>
          <li><kbd>Page Down</kbd> <kbd>→</kbd> ${msg('The main button')}</li>
          <li><kbd>Page Up</kbd> <kbd>←</kbd> ${msg('Look back')}</li>
          <li><kbd>P</kbd> ${msg('Play or pause')}</li>
          <li><kbd>F</kbd> ${msg('Freeze players')}</li>
        </ul>
      </section>
    `;
  }

  /** Saves the history of the run on show. */
  #saveHistory(): Promise<void> {
    const { run } = this.session.scrubber;
    if (!run) return saveTable(this.session, 'history.csv', msg('history'));
    return saveTable(
      this.session,
      `history.csv?run=${run.seq}`,
      `${msg('history')} ${msg(str`Run ${run.run}`)}`,
    );
  }

  async #retitle(event: Event): Promise<void> {
    const title = submitted(event)('title');
    try {
      await this.session.fetch('', { method: 'PATCH', body: { title } });
      updateHosted(this.session.connection.link.room, { title });
      this.closest('dialog')?.close();
    } catch (error) {
      this.session.notices.report(error);
    }
  }

  async #delete(): Promise<void> {
    const { room, key } = this.session.connection.link;
    try {
      if (await deleteRoom(room, key)) location.assign('./');
    } catch (error) {
      this.session.notices.report(error);
    }
  }
}
