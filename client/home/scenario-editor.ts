import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { modelOf, type Board, type GameName } from '../../shared/games/models.ts';
import { isUnwinnable, openGame, type Setup } from '../../shared/games/registry.ts';
import type { Size } from '../../shared/grid.ts';
import { messageOf } from '../../shared/refusal.ts';
import { exportScenario } from '../../shared/scenario/export.ts';
import { SCENARIO_LIMITS } from '../../shared/scenario/limits.ts';
import { openScenario } from '../../shared/scenario/source.ts';
import { download, fileName } from '../browser/download.ts';
import { keyName } from '../browser/keyboard.ts';
import { editorDrafts, type ScenarioDraft } from '../browser/storage.ts';
import { counterList } from '../components/counter-list.ts';
import { checkFields } from '../components/option-fields.ts';
import { icon } from '../components/icons.ts';
import { View } from '../components/view.ts';
import type { GameEditor, Showcase } from '../games/game-view.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import { noSolutionWarning, rulesChoice, useButtons, type BoardUse } from './board-use.ts';
import { EditHistory } from './edit-history.ts';
import './scenario-editor.css';
import { fileReading, scenarioSources, type Reading } from './scenario-sources.ts';

/** So many versions outlast the editor, so that closing it does not make a slip final. */
const VERSIONS_KEPT = 5;

/** What the author has chosen for one scenario. It never carries over to the next. */
type Chosen = Pick<Setup, 'rules' | 'size'>;

/** A file that could not be read. */
interface Failure {
  readonly error: unknown;
  readonly text?: string;
  /** A larger size on which it could be. */
  readonly fitsOn?: Size | undefined;
}

/** The set of rules that a board is played under, if its game has a choice. */
function rulesOn(board: Board): string | undefined {
  return 'rules' in board ? board.rules : undefined;
}

/** Reads a scenario from a file, a paste or a URL, and shows either its problems or a board that can be edited. */
@customElement('gr-scenario-editor')
export class ScenarioEditor extends View {
  /** What it begins with, unless it has kept a draft. */
  @property({ attribute: false }) board!: Board<GameName>;
  @property({ attribute: false }) showcase!: Showcase;
  @property({ attribute: false }) editor!: GameEditor;
  @property() roomTitle = '';
  @property({ attribute: false }) uses: readonly BoardUse[] = [];
  /** While there is one, the present draft is not that file's board. */
  @state() private failure: Failure | undefined;
  /** What is being fetched or decoded. */
  @state() private reading: Reading | undefined;
  @state() private refusal: (() => string) | undefined;
  #history!: EditHistory<ScenarioDraft>;
  /** Changes with each press of a pointer or a key outside the paste box. */
  #gesture = {};
  #pasted = '';

  override connectedCallback(): void {
    super.connectedCallback();
    this.#history = new EditHistory<ScenarioDraft>({ board: this.board, problems: [], unread: [] });
    for (const { board, rules, unread } of editorDrafts.get()[this.board.game] ?? []) {
      const isFirst = JSON.stringify(board) === JSON.stringify(this.board);
      this.#history.record(
        { ...this.#checked(board, rules), ...(isFirst && { board: this.board }), unread },
        {},
      );
    }
    addEventListener('keydown', this.#onKey);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('keydown', this.#onKey);
  }

  /** Reads a file that was dropped. */
  readFile(file: Blob): Promise<void> {
    return this.#read(fileReading(file));
  }

  override render(): TemplateResult {
    const draft = this.#history.present;
    const { board } = draft;
    const rules = draft.rules ?? rulesOn(board);
    const problems = this.failure
      ? messageOf(this.failure.error).split('\n').filter(Boolean)
      : draft.problems;
    const isSound = !this.failure && !this.reading && problems.length === 0;
    const counters = this.editor.counters?.(board) ?? GAME_VIEWS[board.game].appearance.counters(board);
    const onEdit = ({ detail }: CustomEvent<Board>): void =>
      this.#record(this.#checked(detail, this.#history.present.rules));
    return html`
      <div
        class="scenario-editor"
        @dragover=${(event: Event) => event.preventDefault()}
        @drop=${this.#onDrop}
        @pointerdown=${{ handleEvent: () => (this.#gesture = {}), capture: true }}
      >
        <div class="sources">
          ${scenarioSources(
            (reading) => this.#read(reading),
            (text, isInserted) => this.#paste(text, isInserted),
          )}
          ${rules ? rulesChoice(this.showcase, rules, (chosen) => this.#setRules(chosen)) : nothing}
          <div role="alert">
            ${this.reading ? html`<p class="note">${msg('Loading…')}</p>` : nothing}
            <ul class="problems">
              ${problems.map((problem) => html`<li class="problem">${problem}</li>`)}
              ${this.failure ? nothing : draft.unread.map((line) => html`<li class="note">${line}</li>`)}
            </ul>
          </div>
          ${isSound ? counterList(counters) : nothing}
          ${isSound && isUnwinnable(board) ? noSolutionWarning() : nothing}
          <div class="row">
            ${useButtons(this.uses, isSound, (use) => this.#use(use))}
            <button class="quiet" ?disabled=${!isSound} @click=${this.#save}>
              ${icon('download')}${msg('Save as a file')}
            </button>
          </div>
          <p class="problem" role="alert">${this.refusal?.()}</p>
        </div>
        <div class="drawing">
          ${
            this.failure
              ? this.#failureButtons(this.failure)
              : html`${this.#historyButtons()}${this.editor.render(board, onEdit)}`
          }
        </div>
      </div>
    `;
  }

  #failureButtons({ text, fitsOn: size }: Failure): TemplateResult {
    return html`<div class="row">
      <button @click=${() => (this.failure = undefined)}>${msg('Back to the last board')}</button>
      ${
        text !== undefined && size
          ? html`<button @click=${() => this.#load(text, {}, { size })}>
              ${msg(str`Load it on ${size.rows} rows and ${size.cols} columns`)}
            </button>`
          : nothing
      }
    </div>`;
  }

  #historyButtons(): TemplateResult {
    const { canUndo, canRedo, present } = this.#history;
    const discard = (): void => this.#record({ board: this.board, problems: [], unread: [] });
    return html`<div class="row">
      <button data-repeats ?disabled=${!canUndo} @click=${() => this.#travel('undo')}>
        ${icon('undo')}${msg('Undo')}
      </button>
      <button data-repeats ?disabled=${!canRedo} @click=${() => this.#travel('redo')}>
        ${icon('redo')}${msg('Redo')}
      </button>
      <button class="quiet" ?disabled=${present.board === this.board} @click=${discard}>
        ${msg('Discard the draft')}
      </button>
    </div>`;
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    const isTyping =
      event.target instanceof Element && event.target.matches('textarea, input:not([type=file])');
    if (!(event.target instanceof HTMLTextAreaElement)) this.#gesture = {};
    const key = keyName(event);
    if (isTyping || !(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
    event.preventDefault();
    this.#travel(key === 'z' && !event.shiftKey ? 'undo' : 'redo');
  };

  #onDrop(event: DragEvent): void {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void this.readFile(file);
  }

  /** A scenario as a draft. Nothing but `chosen` and the board that the editor began with bears on what it means. */
  #open(scenario: string, { rules, size }: Chosen = {}): ScenarioDraft {
    const { board: first } = this;
    // An export names its own rules. A map does not, and takes those of the board that we began with.
    const isExport = openScenario(scenario, SCENARIO_LIMITS).form === 'json';
    const setup = { scenario, rules: rules ?? (isExport ? undefined : rulesOn(first)), size };
    const { board, unread } = openGame(first.game, setup, ('seed' in first && first.seed) || 0);
    return { board, rules, problems: [], unread: unread.map(({ message }) => message) };
  }

  /** A drawing goes through the same reader as a file, and so is held to the same rules. */
  #checked(board: Board, rules: string | undefined): ScenarioDraft {
    const { unread } = this.#history.present;
    try {
      return { ...this.#open(exportScenario(board), { rules }), unread };
    } catch (error) {
      return { board, rules, problems: messageOf(error).split('\n'), unread };
    }
  }

  /** The size of the board on show, if a file that was refused names none and would fit on that. */
  #sizeThatFits(text: string): Size | undefined {
    const { board } = this.#history.present;
    try {
      const { board: fitted } = this.#open(text, { size: modelOf(board).size(board) });
      return modelOf(fitted).size(fitted);
    } catch {
      return undefined;
    }
  }

  #paste(text: string, isInserted: boolean): void {
    const [before, filled] = [this.#pasted, text.replace(/\s+/g, ' ').trim()];
    this.#pasted = text;
    // A stray Enter in the box must not replace what has been drawn since.
    const isStray = !isInserted && text !== before && filled === before.replace(/\s+/g, ' ').trim();
    if (isStray && !this.failure) return;
    if (filled === '') this.failure = undefined;
    else this.#load(text, 'paste');
  }

  async #read(reading: Reading): Promise<void> {
    this.reading = reading;
    try {
      const text = await reading();
      if (this.reading === reading) this.#load(text, reading);
    } catch (error) {
      if (this.reading === reading) [this.failure, this.reading] = [{ error }, undefined];
    }
  }

  #load(text: string, gesture: unknown, chosen?: Chosen): void {
    this.reading = undefined;
    try {
      this.#record(this.#open(text, chosen), gesture);
    } catch (error) {
      this.failure = { error, text, fitsOn: chosen ? undefined : this.#sizeThatFits(text) };
    }
  }

  #setRules(rules: string): void {
    const text = this.failure?.text;
    this.#record(this.#checked(this.#history.present.board, rules), {});
    if (text !== undefined) this.#load(text, {}, { rules });
  }

  #record(draft: ScenarioDraft, gesture: unknown = this.#gesture): void {
    this.#history.record(draft, gesture);
    this.#keep();
  }

  #travel(way: 'undo' | 'redo'): void {
    this.#history[way]();
    this.#keep();
  }

  /** Shows the present draft, and keeps it for the next time that the editor is opened. */
  #keep(): void {
    this.failure = this.reading = undefined;
    editorDrafts.set({ ...editorDrafts.get(), [this.board.game]: this.#history.latest(VERSIONS_KEPT) });
    this.requestUpdate();
  }

  #save(): void {
    const { board } = this.#history.present;
    download(
      fileName([this.roomTitle, GAME_VIEWS[board.game].appearance.name()], 'json'),
      exportScenario(board),
    );
  }

  async #use(use: BoardUse): Promise<void> {
    if (!checkFields(this)) return;
    const { board } = this.#history.present;
    this.refusal = await use.run({ game: this.board.game, scenario: exportScenario(board) }, this.roomTitle);
  }
}
