import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Board } from '../../shared/games/models.ts';
import { isUnwinnable, startGame } from '../../shared/games/registry.ts';
import { messageOf } from '../../shared/refusal.ts';
import { exportScenario } from '../../shared/scenario/export.ts';
import { checkLength, SCENARIO_LIMITS } from '../../shared/scenario/limits.ts';
import { openScenario } from '../../shared/scenario/source.ts';
import { download } from '../browser/download.ts';
import { counterList } from '../components/counter-list.ts';
import { submitted, valueOf } from '../components/fields.ts';
import { icon } from '../components/icons.ts';
import { View } from '../components/view.ts';
import type { GameEditor, Showcase } from '../games/game-view.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import { explain } from '../locales/refusals.ts';
import { fetchScenario } from './fetch-scenario.ts';
import { makeRoom, noSolutionWarning, rulesChoice, startButtons, type Mode } from './make-room.ts';
import './scenario-editor.css';

async function textOf(bytes: Uint8Array): Promise<string> {
  checkLength(bytes.length);
  return (await import('../../shared/scenario/decode.ts')).decodeText(bytes);
}

/** The set of rules that a board is played under, if its game has a choice. */
function rulesOn(board: Board): string | undefined {
  return 'rules' in board ? board.rules : undefined;
}

/** Reads a scenario from a file, a paste or a URL, and shows either its problems or a board that can be edited. */
@customElement('gr-scenario-editor')
export class ScenarioEditor extends View {
  /** What it begins with. */
  @property({ attribute: false }) board!: Board;
  @property({ attribute: false }) showcase!: Showcase;
  @property({ attribute: false }) editor!: GameEditor;
  @property() roomTitle = '';
  @state() private edited: Board | undefined;
  @state() private problems: readonly string[] = [];
  /** Whether the problems are those of a file, and so not of the board on show. */
  @state() private isUnread = false;
  @state() private refusal = '';
  #rules: string | undefined;
  #source: string | undefined;
  #readings = 0;

  get #current(): Board {
    return this.edited ?? this.board;
  }

  /** Reads a file that was picked or dropped. */
  readFile(file: Blob): Promise<void> {
    return this.#read(async () => {
      checkLength(file.size);
      return textOf(new Uint8Array(await file.arrayBuffer()));
    });
  }

  override render(): TemplateResult {
    const board = this.#current;
    const rules = rulesOn(board);
    const isSound = this.problems.length === 0;
    const onEdit = ({ detail }: CustomEvent<Board>): void => this.#edit(detail);
    return html`
      <div
        class="scenario-editor"
        @dragover=${(event: Event) => event.preventDefault()}
        @drop=${this.#onDrop}
      >
        <div class="sources">
          ${this.#sources()}
          ${rules ? rulesChoice(this.showcase, rules, (chosen) => this.#setRules(chosen)) : nothing}
          <div role="alert">
            <ul class="problems">
              ${this.problems.map((problem) => html`<li class="problem">${problem}</li>`)}
            </ul>
          </div>
          ${isSound ? counterList(GAME_VIEWS[board.game].appearance.counters(board)) : nothing}
          ${isSound && isUnwinnable(board) ? noSolutionWarning() : nothing}
          <div class="row">
            ${startButtons(isSound, (mode) => this.#start(mode))}
            <button
              class="quiet"
              ?disabled=${!isSound}
              @click=${() => download(`${board.game}.json`, exportScenario(board))}
            >
              ${icon('download')}${msg('Save as a file')}
            </button>
          </div>
          <p class="problem" role="alert">${this.refusal}</p>
        </div>
        ${
          this.isUnread
            ? html`<div class="unread">
                <button @click=${() => this.#edit(board)}>${msg('Back to the last board')}</button>
              </div>`
            : this.editor.render(board, onEdit)
        }
      </div>
    `;
  }

  #sources(): TemplateResult {
    const onPick = ({ target }: Event): void => {
      if (!(target instanceof HTMLInputElement) || !target.files?.[0]) return;
      // Emptied afterwards, so that picking the same file again, once mended, is a change.
      void this.readFile(target.files[0]).then(() => (target.value = ''));
    };
    const onType = (event: Event): void => {
      const text = valueOf(event);
      if (text.trim() === '') this.#edit(this.#current);
      else void this.#read(() => Promise.resolve(text));
    };
    const onUrl = (event: Event): void => {
      const url = submitted(event)('url').trim();
      void this.#read(async () => textOf(await fetchScenario(url)));
    };
    return html`
      <label class="button drop"
        >${msg('Choose a file, or drop it here')}<input class="unseen" type="file" @change=${onPick}
      /></label>
      <label class="field stacked"
        ><span>${msg('Or paste it')}</span><textarea rows="4" spellcheck="false" @input=${onType}></textarea>
      </label>
      <form class="row link" @submit=${onUrl}>
        <label class="field stacked"
          ><span>${msg('Or give its address')}</span
          ><input name="url" inputmode="url" required placeholder="https://"
        /></label>
        <button>${msg('Load')}</button>
      </form>
    `;
  }

  #onDrop(event: DragEvent): void {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void this.readFile(file);
  }

  #parse(scenario: string): Board {
    const { board } = this;
    // An export names its own rules. A map does not, and takes those of the board that we began with.
    const isExport = openScenario(scenario, SCENARIO_LIMITS).form === 'json';
    const rules = this.#rules ?? (isExport ? undefined : rulesOn(board));
    return startGame(board.game, { scenario, rules }, 'seed' in board ? board.seed : 0);
  }

  async #read(obtain: () => Promise<string>): Promise<void> {
    const reading = ++this.#readings;
    try {
      const source = await obtain();
      if (reading !== this.#readings) return;
      this.#source = source;
      this.#edit(this.#parse(source));
    } catch (error) {
      if (reading !== this.#readings) return;
      this.problems = messageOf(error).split('\n');
      this.isUnread = true;
    }
  }

  /** A drawing goes through the same reader as a file, and so is held to the same rules. */
  #edit(board: Board): void {
    this.isUnread = false;
    try {
      this.edited = this.#parse(exportScenario(board));
      this.problems = [];
    } catch (error) {
      this.edited = board;
      this.problems = messageOf(error).split('\n');
    }
  }

  #setRules(rules: string): void {
    this.#rules = rules;
    const source = this.#source;
    if (this.isUnread && source !== undefined) void this.#read(() => Promise.resolve(source));
    else this.#edit(this.#current);
  }

  async #start(mode: Mode): Promise<void> {
    const board = this.#current;
    const refusal = await makeRoom({
      game: board.game,
      mode,
      title: this.roomTitle,
      scenario: exportScenario(board),
    });
    this.refusal = refusal ? explain(refusal) : '';
  }
}
