import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Board } from '../../shared/games/models.ts';
import { Ticker } from '../browser/ticker.ts';
import type { Counter } from '../games/look.ts';
import './counters.css';
import { RoomView } from './view.ts';

const SPEAK_EVERY_MS = 2500;

/** Figures with their labels, side by side. */
export function counterList(counters: readonly Counter[]): TemplateResult {
  return html`<dl class="counters">
    ${counters.map(
      ({ label, value, sprite }) =>
        html`<div>
          <dt>${label}</dt>
          <dd>${sprite ? html`<img src=${sprite} alt="" />` : nothing}${value}</dd>
        </div>`,
    )}
  </dl>`;
}

/** The game's counters. A screen reader hears, now and then, those that have changed. */
@customElement('gr-counters')
export class Counters extends RoomView {
  #spoken: string[] = [];
  #news = '';
  readonly ticker = new Ticker(this, SPEAK_EVERY_MS, () => {
    const { look } = this.session;
    const board = this.#board;
    const facts = [
      ...look.counters(board).map(({ label, value }) => `${label}: ${value}`),
      look.summary(board),
    ];
    const news = facts.filter((fact) => !this.#spoken.includes(fact));
    if (news.length > 0 && this.#spoken.length > 0) this.#news = news.join('. ');
    this.#spoken = facts;
  });

  get #board(): Board {
    return this.session.replay?.board ?? this.session.board;
  }

  override render(): TemplateResult {
    return html`${counterList(this.session.look.counters(this.#board))}
      <p class="unseen" aria-live="polite">${this.#news}</p>`;
  }
}
