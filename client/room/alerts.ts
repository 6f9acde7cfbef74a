import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { SessionView } from '../session/session-view.ts';
import './alerts.css';
import { lostCommands } from './lost-commands.ts';

/** The state of the connection. In a dialog, or a page that has no status, also refusals and the commands that were lost. */
@customElement('gr-alerts')
export class Alerts extends SessionView {
  override render(): TemplateResult {
    const { connection, notices } = this.session;
    const refusal = notices.latest?.code ? notices.latest.text() : lostCommands(this.session);
    const isOverPage = this.parentElement?.matches('.page');
    const isStale = connection.status !== 'live' && (isOverPage || this.closest('dialog'));
    return html`<div role="alert">
      ${isStale ? html`<p class="alert">${msg('Connection lost: this picture is stale. Reconnecting…')}</p>` : nothing}
      ${refusal && !isOverPage ? html`<p class="alert">${refusal}</p>` : nothing}
    </div>`;
  }
}
