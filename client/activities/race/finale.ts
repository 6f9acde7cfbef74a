import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Race } from '../../../shared/activities/race/model.ts';
import type { BestAttempt } from '../../../shared/protocol/api.ts';
import '../../games/jewels/parade.ts';
import type { Runner } from '../../games/jewels/parade.ts';
import { Finale } from '../finale.ts';

/** Everyone's best run, replayed together. */
@customElement('gr-race-finale')
export class RaceFinale extends Finale<Race> {
  protected renderAttempts(attempts: readonly BestAttempt[]): TemplateResult {
    const { session, activity } = this;
    const runners = attempts.map(({ seat = '', route, isComplete }): Runner => ({
      name: '',
      hue: 0,
      ...session.whoIs(seat),
      route,
      wins: isComplete,
    }));
    return html`<gr-parade
      class="show"
      .map=${activity.puzzle}
      .runners=${runners}
      @done=${() => session.endSuspense()}
    ></gr-parade>`;
  }
}
