import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { applyToBoard, turnOf, type Board, type GameName } from '../../shared/games/models.ts';
import type { ErrorCode } from '../../shared/refusal.ts';
import '../board/picture.ts';
import { reducedMotion } from '../browser/measure.ts';
import { Ticker } from '../browser/ticker.ts';
import { dialog } from '../components/dialog.ts';
import { choice, numberField, valueOf } from '../components/fields.ts';
import { View } from '../components/view.ts';
import { LOOKS } from '../games/looks.ts';
import { explain } from '../locales/refusals.ts';
import { makeRoom, noSolutionWarning, rulesChoice, startButtons, type Mode } from './make-room.ts';
import { SHOWCASES, type Picked, type Showcase } from './showcases.ts';
import type { Workbench } from './workbench.ts';

const FRAME_MS = 800;
const TURNS_SHOWN = 45;
const LARGEST_SEED = 999_999;

/** A game on the home page: a live picture, its presets, and the buttons that make a room. */
@customElement('gr-game-card')
export class GameCard extends View {
  @property() game: GameName = 'ocean';
  @state() private changes: Partial<Picked> & { title?: string } = {};
  @state() private refusal: ErrorCode | undefined;
  @state() private isMaking = false;
  @state() private ownScenario: Board | undefined;
  readonly #seed = Math.floor(Math.random() * LARGEST_SEED);
  #shown: Board | undefined;

  readonly ticker = new Ticker(this, FRAME_MS, () => {
    if (reducedMotion.matches || this.ownScenario || !this.#shown) return;
    const delta = turnOf(this.#shown) < TURNS_SHOWN ? this.#showcase.next(this.#shown) : undefined;
    this.#shown = delta && applyToBoard(this.#shown, delta);
  });

  get #showcase(): Showcase {
    return SHOWCASES[this.game];
  }

  get #picked(): Picked & { title?: string } {
    return { ...this.#showcase.first, seed: this.#seed, ...this.changes };
  }

  override render(): TemplateResult | typeof nothing {
    const look = LOOKS[this.game];
    const { preset, rules, seed, title = '' } = this.#picked;
    const first = this.#showcase.begin(this.#picked);
    if (!first) return nothing;
    const shown = (this.#shown ??= first);
    return html`
      <section
        class="card game"
        aria-label=${look.name()}
        @dragover=${(event: Event) => event.preventDefault()}
        @drop=${(event: DragEvent) => this.#onDrop(event, first)}
      >
        <gr-picture
          .scene=${{ ...look.scene(shown), frame: { reel: preset, number: turnOf(shown) } }}
        ></gr-picture>
        <div>
          <h2>${look.name()}</h2>
          <p class="blurb">${this.#showcase.blurb()}</p>
          ${choice(msg('Scenario'), this.#showcase.presets(), preset, (name) => this.#pick({ preset: name }))}
          ${this.#showcase.next(first) ? nothing : noSolutionWarning()}
          ${startButtons(!this.isMaking, (mode) => this.#start(mode))}
          <p class="problem" role="alert">${this.refusal && explain(this.refusal)}</p>
          <button class="quiet" @click=${() => this.#bringOwn(first)}>
            ${msg('Load or draw your own…')}
          </button>
          <details>
            <summary>${msg('Options')}</summary>
            ${rules ? rulesChoice(rules, (chosen) => this.#pick({ rules: chosen })) : nothing}
            ${rules || preset === 'random' ? numberField(msg('Seed'), seed, [0, LARGEST_SEED], (number) => this.#pick({ seed: number })) : nothing}
            <label class="field">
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
              html`<gr-workbench .board=${this.ownScenario} .roomTitle=${title}></gr-workbench>`,
              () => (this.ownScenario = undefined),
              'wide',
            )
          : nothing
      }
    `;
  }

  #pick(changes: typeof this.changes): void {
    // The starter map was made for the classic rules, and cannot be won under the others.
    const fitting = changes.preset === 'starter' ? 'classic' : 'energy';
    const { rules } = this.#picked;
    this.changes = { ...this.changes, rules: rules && changes.preset ? fitting : rules, ...changes };
    this.#shown = undefined;
  }

  async #bringOwn(first: Board): Promise<void> {
    await import('./workbench.ts');
    this.ownScenario = first;
    await this.updateComplete;
  }

  async #onDrop(event: DragEvent, first: Board): Promise<void> {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    await this.#bringOwn(first);
    if (file) await this.querySelector<Workbench>('gr-workbench')?.readFile(file);
  }

  async #start(mode: Mode): Promise<void> {
    this.isMaking = true;
    this.refusal = await makeRoom({ game: this.game, mode, ...this.#picked });
    this.isMaking = false;
  }
}
