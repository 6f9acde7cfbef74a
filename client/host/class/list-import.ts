import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { Card } from '../../../shared/protocol/api.ts';
import { matchList, rosterProblems, type ListLine } from '../../../shared/room/roster.ts';
import { decodeText } from '../../../shared/scenario/decode.ts';
import { valueOf } from '../../components/fields.ts';
import { icon } from '../../components/icons.ts';
import { codeOf, explainError } from '../../locales/refusals.ts';
import { request } from '../../sdk/http.ts';
import { Fetched } from '../../session/fetched.ts';
import { SessionView } from '../../session/session-view.ts';
import { printCards } from '../cards.ts';
import { ListDraft, tooLarge } from './list-draft.ts';
import { listPreview } from './list-preview.ts';

/** Turns the school's export into seats with cards. Only the names and the ids leave the browser. */
@customElement('gr-list-import')
export class ListImport extends SessionView {
  @state() private draft = new ListDraft('');
  @state() private isBusy = false;
  /** What has come of the last thing that the teacher did. */
  @state() private outcome:
    { readonly text: () => string; readonly is: 'added' | 'undone' | 'refused' } | undefined;
  readonly #cards = new Fetched<{ seats: Card[]; hasLatest: boolean }>(this, () => 'roster');

  override render(): TemplateResult {
    const { draft, outcome, session } = this;
    const cards = this.#cards.value?.seats ?? [];
    const onInput = (event: Event): void => this.#read(valueOf(event));
    return html`<section class="card">
      <header>
        <h2>${msg('Class list')}</h2>
        ${cards.length > 0 ? html`<button class=${draft.text ? '' : 'primary'} @click=${() => printCards(session, cards)}>${icon('print')}${msg(str`Print the cards (${cards.length})`)}</button>` : nothing}
      </header>
      <p>
        ${msg('A card gives a student the same seat on any device, all term. The first list locks the room: whoever has no card can ask you to let them in.')}
      </p>
      <div class="row link">
        <label class="field stacked">
          <span>${msg('Paste names, or the cells of a spreadsheet')}</span>
          <textarea
            rows="3"
            wrap="off"
            spellcheck="false"
            .value=${live(draft.problem ? '' : draft.text)}
            @input=${onInput}
          ></textarea>
        </label>
        <label class="button"
          >${msg('Choose a file')}<input class="unseen" type="file" @change=${this.#pick}
        /></label>
      </div>
      <div class="outcome" role="status">
        ${outcome ? html`<p class=${outcome.is === 'refused' ? 'problem' : ''}>${outcome.text()}</p>` : nothing}
        ${outcome?.is !== 'undone' && this.#cards.value?.hasLatest && !draft.text ? html`<button class="quiet" ?disabled=${this.isBusy} @click=${this.#undo}>${icon('undo')}${msg('Take the latest list back')}</button>` : nothing}
      </div>
      ${draft.text.trim() ? this.#proposal(cards) : nothing}
    </section>`;
  }

  #proposal(cards: readonly Card[]): TemplateResult {
    const { draft } = this;
    const { students, problem, columns } = draft;
    const problems = problem
      ? [problem]
      : columns.names.length === 0
        ? [msg('Choose the column that has the names.')]
        : rosterProblems(students, cards);
    const matched = matchList(students, cards);
    const count = matched.filter(({ known }) => !known).length;
    const hasNewIds = matched.some(({ id, known }) => id && known && !known.id);
    const label = count > 0 || !hasNewIds ? msg(str`Add these students (${count})`) : msg('Add their ids');
    return html`
      ${problem ? nothing : listPreview(draft, matched, () => this.requestUpdate())}
      <div role="alert">${problems.map((each) => html`<p class="problem">${each}</p>`)}</div>
      ${
        problems.length === 0
          ? html`<p class="aside">
                ${msg('Only the names and the ids are sent. The other columns stay in this browser.')}
              </p>
              <button
                class="primary"
                ?disabled=${this.isBusy || (count === 0 && !hasNewIds)}
                @click=${() => this.#add(students)}
              >
                ${label}
              </button>`
          : nothing
      }
    `;
  }

  #read(text: string): void {
    this.draft = new ListDraft(text);
    this.outcome = undefined;
  }

  async #pick({ target }: Event): Promise<void> {
    const file = target instanceof HTMLInputElement && target.files?.[0];
    if (!file) return;
    this.#read(tooLarge(file.size) ? '' : decodeText(new Uint8Array(await file.arrayBuffer())));
    if (!this.draft.text.trim())
      this.outcome = { text: () => tooLarge(file.size) ?? msg('The list has no names.'), is: 'refused' };
    // Choosing the same file again, once it is mended, has to be a change.
    target.value = '';
  }

  async #change(work: () => Promise<ListImport['outcome']>): Promise<void> {
    this.isBusy = true;
    this.outcome = await work().catch((error: unknown) => ({
      text: () =>
        codeOf(error) === 'nothing-to-undo'
          ? msg('Students of that list have played. Remove the others one by one.')
          : explainError(error),
      is: 'refused' as const,
    }));
    this.isBusy = false;
  }

  #add(students: readonly ListLine[]): Promise<void> {
    return this.#change(async () => {
      const names = students.map(({ name, id }) => (id ? { name, id } : name));
      const { seats } = await this.session.fetch<{ seats: Card[] }>('roster', { body: { names } });
      this.draft = new ListDraft('');
      return { text: () => msg(str`Students added: ${seats.length}.`), is: 'added' };
    });
  }

  async #undo(): Promise<void> {
    if (!confirm(msg('Take the latest list back? Its names are erased, and its cards stop working.'))) return;
    const { address, room, key } = this.session.connection.link;
    return this.#change(async () => {
      await request(address, `rooms/${room}/roster/latest`, { method: 'DELETE', key });
      return { text: () => msg('The list has been taken back, and its names are erased.'), is: 'undone' };
    });
  }
}
