import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Board, GameName } from '../../shared/games/models.ts';
import { dialog } from '../components/dialog.ts';
import { choice, valueOf } from '../components/fields.ts';
import { checkFields, seedField } from '../components/option-fields.ts';
import { Lazy } from '../components/lazy.ts';
import { View } from '../components/view.ts';
import type { Picked, Showcase } from '../games/game-view.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import { noSolutionWarning, rulesChoice, useButtons, type BoardUse } from './board-use.ts';
import './games.css';
import './live-game.ts';
import type { ScenarioEditor } from './scenario-editor.ts';

const LARGEST_SEED = 999_999;

const SCENARIO_EDITOR = new Lazy(() => import('./scenario-editor.ts'));

/** A game to choose a board from: a live picture, its presets, an editor, and the buttons that use the board. */
@customElement('gr-game-card')
export class GameCard extends View {
  @property() game!: GameName;
  @property({ attribute: false }) uses: readonly BoardUse[] = [];
  /** Whether the board is for a new room, which can be given a title. */
  @property({ type: Boolean }) titled = false;
  @state() private changes: Partial<Picked> & { title?: string } = {};
  @state() private refusal: (() => string) | undefined;
  @state() private isMaking = false;
  @state() private ownScenario: Board | undefined;
  readonly #seed = Math.floor(Math.random() * LARGEST_SEED);

  private get showcase(): Showcase | undefined {
    return GAME_VIEWS[this.game].showcase.value;
  }

  get #picked(): Picked & { title?: string } {
    const preset = this.showcase?.presets()[0]?.[0] ?? '';
    return { preset, rules: this.showcase?.rulesFor(preset), seed: this.#seed, ...this.changes };
  }

  override render(): unknown {
    return GAME_VIEWS[this.game].showcase.render((showcase) => this.#card(showcase), nothing);
  }

  #card(showcase: Showcase): TemplateResult | typeof nothing {
    const { appearance, blurb } = GAME_VIEWS[this.game];
    const { preset, rules, seed, title = '' } = this.#picked;
    const first = showcase.begin(this.#picked);
    if (!first) return nothing;
    return html`
      <section
        class="card game"
        aria-label=${appearance.name()}
        @dragover=${(event: Event) => event.preventDefault()}
        @drop=${(event: DragEvent) => this.#onDrop(event, first)}
      >
        <gr-live-game .first=${first} .next=${showcase.next}></gr-live-game>
        <div>
          <h2>${appearance.name()}</h2>
          <p class="blurb">${blurb()}</p>
          ${choice(msg('Scenario'), showcase.presets(), preset, (name) => this.#pick({ preset: name }))}
          ${showcase.next(first) ? nothing : noSolutionWarning()}
          ${useButtons(this.uses, !this.isMaking, (use) => this.#use(use))}
          <p class="problem" role="alert">${this.refusal?.()}</p>
          <button class="quiet" @click=${() => this.#bringOwn(first)}>
            ${msg('Load or draw your own…')}
          </button>
          <details>
            <summary>${msg('Options')}</summary>
            ${rules ? rulesChoice(showcase, rules, (chosen) => this.#pick({ rules: chosen })) : nothing}
            ${showcase.usesSeed(preset) ? seedField(seed, (typed) => this.#pick({ seed: typed ?? this.#seed })) : nothing}
            <label class="field" ?hidden=${!this.titled}>
              <span>${msg('Title')}</span>
              <input
                maxlength="120"
                .value=${title}
                @input=${(event: Event) => this.#pick({ title: valueOf(event) })}
              />
            </label>
          </details>
        </div>
      </section>
      ${
        this.ownScenario
          ? dialog(
              msg('Your own scenario'),
              SCENARIO_EDITOR.render(() =>
                GAME_VIEWS[this.game].editor.render(
                  (editor) =>
                    html`<gr-scenario-editor
                      .board=${this.ownScenario}
                      .showcase=${showcase}
                      .editor=${editor}
                      .roomTitle=${title}
                      .uses=${this.uses}
                    ></gr-scenario-editor>`,
                ),
              ),
              () => (this.ownScenario = undefined),
              'wide',
            )
          : nothing
      }
    `;
  }

  #pick(changes: typeof this.changes): void {
    const rules = changes.preset ? this.showcase?.rulesFor(changes.preset) : this.#picked.rules;
    this.changes = { ...this.changes, rules, ...changes };
  }

  async #bringOwn(first: Board): Promise<void> {
    // If either fails, the dialog says so.
    await Promise.allSettled([SCENARIO_EDITOR.load(), GAME_VIEWS[this.game].editor.load()]);
    this.ownScenario = first;
    await this.updateComplete;
  }

  async #onDrop(event: DragEvent, first: Board): Promise<void> {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    await this.#bringOwn(first);
    if (file) await this.querySelector<ScenarioEditor>('gr-scenario-editor')?.readFile(file);
  }

  async #use(use: BoardUse): Promise<void> {
    if (!checkFields(this)) return;
    this.isMaking = true;
    const { title = '', ...picked } = this.#picked;
    this.refusal = await use.run({ game: this.game, ...picked }, title);
    this.isMaking = false;
  }
}
