import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { Card } from '../../shared/protocol/api.ts';
import { rosterProblems } from '../../shared/room/roster.ts';
import { admitted } from '../../shared/room/state.ts';
import type { Line } from '../../shared/scenario/problems.ts';
import { valueOf } from '../components/fields.ts';
import { icon } from '../components/icons.ts';
import { SessionView } from '../session/session-view.ts';
import { printCards } from './cards.ts';
import { pastedNames } from './pasted-names.ts';

/** Longer than any list that is within the limits. It keeps a wrong paste from holding up the page. */
const LONGEST_PASTE = 200_000;

/** What was pasted and not yet added, so that closing the dialog loses nothing. */
let pasted = '';

/** Turns a pasted list of names into seats, and prints their cards. */
@customElement('gr-class-list')
export class ClassList extends SessionView {
  @state() private isAdding = false;

  override render(): TemplateResult {
    const { session } = this;
    const listed = admitted(session.connection.room).filter(({ hasCard }) => hasCard);
    const names = pastedNames(pasted.slice(0, LONGEST_PASTE));
    const problems =
      pasted.trim() === '' || this.isAdding
        ? []
        : rosterProblems(
            names,
            listed.map(({ id }) => session.typedName(id)),
          );
    const onInput = (event: Event): void => {
      pasted = valueOf(event);
      this.requestUpdate();
    };
    return html`
      <gr-alerts .session=${session}></gr-alerts>
      <p>
        ${msg('A card gives a student the same seat on any device, all term. The first list locks the room: whoever has no card can ask you to let them in.')}
      </p>
      ${listed.length > 0 ? html`<button class=${names.length === 0 ? 'primary' : ''} @click=${this.#print}>${icon('print')}${msg(str`Print the cards (${listed.length})`)}</button>` : nothing}
      <label class="field stacked">
        <span>${msg('Paste names, one on each line, or a column of a spreadsheet')}</span>
        <textarea rows="6" spellcheck="false" .value=${live(pasted)} @input=${onInput}></textarea>
      </label>
      <div role="alert">${problems.map((problem) => html`<p class="problem">${problem}</p>`)}</div>
      ${
        names.length > 0 && problems.length === 0
          ? html`<p class="aside names" tabindex="0" translate="no">
                ${names.map(({ text }) => text).join(' · ')}
              </p>
              <button class="primary" ?disabled=${this.isAdding} @click=${() => this.#add(names)}>
                ${msg(str`Add these students (${names.length})`)}
              </button>`
          : nothing
      }
    `;
  }

  async #add(names: readonly Line[]): Promise<void> {
    this.isAdding = true;
    try {
      await this.session.fetch('roster', { body: { names: names.map(({ text }) => text) } });
      pasted = '';
    } catch (error) {
      this.session.notices.report(error);
    }
    this.isAdding = false;
  }

  async #print(): Promise<void> {
    try {
      printCards(this.session, (await this.session.fetch<{ seats: Card[] }>('roster')).seats);
    } catch (error) {
      this.session.notices.report(error);
    }
  }
}
