import { msg, str } from '@lit/localize';
import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { Parameter } from '../../../shared/games/game.ts';
import { turnOf } from '../../../shared/games/models.ts';
import { OCEAN_PARAMETERS } from '../../../shared/games/ocean/presets.ts';
import { population } from '../../../shared/games/ocean/state.ts';
import type { StateAt } from '../../../shared/protocol/api.ts';
import { checkFields, numberField, seedField } from '../../components/option-fields.ts';
import { icon } from '../../components/icons.ts';
import { codeOf, explainError } from '../../locales/refusals.ts';
import { saveTable } from '../../session/save-table.ts';
import { SessionView } from '../../session/session-view.ts';
import { oceanAppearance } from './appearance.ts';

/** A form that begins a living ocean with other numbers, and buttons that run it ahead. It starts from the room's own numbers. */
@customElement('gr-what-if')
export class WhatIf extends SessionView {
  @state() private numbers: Readonly<Record<string, number>> = {};
  @state() private seed: number | undefined;
  @state() private failure: unknown;
  #filledFor: number | undefined;

  override willUpdate(changes: PropertyValues): void {
    if (changes.has('numbers') || changes.has('seed')) this.failure = undefined;
    const { origin } = this.session.connection.room;
    if (origin !== this.#filledFor) void this.#fill((this.#filledFor = origin));
  }

  override render(): TemplateResult {
    const { session } = this;
    const field = ([name, { bounds, usual }]: [string, Parameter]): TemplateResult =>
      numberField(
        oceanAppearance.numberName?.(name) ?? name,
        this.numbers[name] ?? usual,
        bounds,
        (value) => (this.numbers = { ...this.numbers, [name]: value }),
      );
    return html`${this.#ahead()}
      <section aria-label=${msg('What if…')}>
        <h2>${msg('What if…')}</h2>
        ${Object.entries(OCEAN_PARAMETERS).map(field)} ${seedField(this.seed, (seed) => (this.seed = seed))}
        <p class="problem" role="alert">${this.failure ? this.#explain() : nothing}</p>
        <div class="row">
          <button @click=${this.#begin}>${msg('Begin this living ocean')}</button>
          <button @click=${() => session.act({ type: 'reset', keepObstacles: true })}>
            ${msg('Start again with these obstacles')}
          </button>
          <button @click=${() => saveTable(session, 'runs.csv', msg('runs'))}>
            ${icon('download')}${msg('All runs (CSV)')}
          </button>
        </div>
      </section>`;
  }

  #ahead(): TemplateResult {
    const { session } = this;
    const { ahead, board } = session.connection.room;
    if (ahead)
      return html`<div class="row">
        <progress
          aria-label=${msg('Running ahead')}
          max=${ahead.to - ahead.from}
          .value=${turnOf(board) - ahead.from}
        ></progress>
        <button @click=${() => session.send({ type: 'pause' })}>${msg('Stop')}</button>
      </div>`;
    return html`<div class="row">
      ${[100, 1000].map((epochs) => html`<button @click=${() => session.act({ type: 'run-ahead', epochs })}>${msg(str`+${epochs} epochs`)}</button>`)}
    </div>`;
  }

  #explain(): string {
    return codeOf(this.failure) === 'bad-request'
      ? msg('That many animals do not fit into an ocean of that size.')
      : explainError(this.failure);
  }

  async #fill(origin: number): Promise<void> {
    this.failure = undefined;
    // Without an answer the form keeps the numbers that it has.
    const { state: first } =
      (await this.session.fetch<StateAt>(`state?at=${origin}`).catch(() => undefined)) ?? {};
    if (origin !== this.#filledFor || first?.game !== 'ocean' || !first.life) return;
    this.numbers = {
      size: first.rows,
      orcas: population(first, 'orca'),
      seaLions: population(first, 'sea-lion'),
      ...first.life,
    };
    this.seed = first.seed;
  }

  async #begin(): Promise<void> {
    if (!checkFields(this)) return;
    const body = { game: 'ocean', preset: 'living', seed: this.seed, parameters: this.numbers };
    this.failure = await this.session.fetch('board', { method: 'PUT', body }).then(
      () => undefined,
      (error: unknown) => error,
    );
  }
}
