import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Board } from '../../shared/games/models.ts';
import { Ticker } from '../browser/ticker.ts';
import { counterList } from '../components/counter-list.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import { SessionView } from '../session/session-view.ts';

const SPEAK_EVERY_MS = 2500;

/** The game's counters. A screen reader hears, now and then, those that have changed. */
@customElement('gr-counters')
export class Counters extends SessionView {
  #spoken: string[] = [];
  #news = '';
  readonly ticker = new Ticker(this, SPEAK_EVERY_MS, () => {
    const board = this.#board;
    const { appearance } = GAME_VIEWS[board.game];
    const facts = [
      ...appearance.counters(board).map(({ label, value }) => `${label}: ${value}`),
      appearance.summary(board),
    ];
    const news = facts.filter((fact) => !this.#spoken.includes(fact));
    if (news.length > 0 && this.#spoken.length > 0) this.#news = news.join('. ');
    this.#spoken = facts;
  });

  get #board(): Board {
    return this.session.replay?.board ?? this.session.board;
  }

  override render(): TemplateResult {
    return html`${counterList(GAME_VIEWS[this.#board.game].appearance.counters(this.#board))}
      <p class="unseen" aria-live="polite">${this.#news}</p>`;
  }
}
