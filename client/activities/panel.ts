import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Activity, Predict, Standing } from '../../shared/activities/state.ts';
import { cellName } from '../../shared/grid.ts';
import { admitted } from '../../shared/room/state.ts';
import '../components/countdown.ts';
import { icon } from '../components/icons.ts';
import { nameTag } from '../components/name-tag.ts';
import { RoomView } from '../components/view.ts';
import './activities.css';
import { ownControls } from './own-controls.ts';
import { activityName, markText, scoreName, taskOf } from './words.ts';

/** How much of the ranking fits beside the board on a projector, and on a phone. */
const PLACES_SHOWN = { host: Infinity, watch: Infinity, screen: 6, play: 3 };

/** The activity, for any role: the task and the time while it runs, and the results afterwards. */
@customElement('gr-activity')
export class ActivityPanel extends RoomView {
  override render(): TemplateResult | typeof nothing {
    const { session } = this;
    const { activity } = session.connection.room;
    if (!activity?.shown) return nothing;
    const { results } = activity;
    return html`<section class="card activity">
      <header>
        <h2>${activityName(activity.kind)}</h2>
        ${results ? html`<span class="aside">${msg('Results')}</span>` : html`<gr-countdown .session=${session} .until=${activity.endsAt}></gr-countdown>`}
      </header>
      ${session.writes && !results ? ownControls(session, activity) : nothing}
      ${results || session.connection.ownBoard ? nothing : html`<p role="status">${taskOf(activity, session.board)}</p>`}
      ${this.#facts(activity)} ${this.#leaders(activity)}
      ${results && !session.reveal ? this.#ranking(activity, results) : nothing}
      ${session.isHost ? this.#hostControls(activity) : nothing}
    </section>`;
  }

  #facts(activity: Activity): TemplateResult | typeof nothing {
    if (activity.kind === 'race') return nothing;
    if (activity.kind === 'predict') return html`<p class="aside">${this.#predictFacts(activity)}</p>`;
    const { nothing: idle, computer } = activity.survivors;
    return html`<p class="aside">
      ${msg(str`Doing nothing saves ${idle}. The computer's try saves ${computer}.`)}
    </p>`;
  }

  /** The wall's names are too small for the back row, so the projector repeats the first few. */
  #leaders(activity: Activity): TemplateResult | typeof nothing {
    const { wall, role } = this.session.connection;
    const isShown = role === 'screen' && !activity.results && wall?.activityId === activity.id;
    const leaders = isShown ? wall.tiles.filter(({ score }) => score !== null).slice(0, 4) : [];
    return leaders.length > 0 ? this.#ranking(activity, leaders) : nothing;
  }

  #predictFacts({ reveal, guessed }: Predict): string {
    if (!reveal)
      return msg(str`Guesses so far: ${guessed.length} of ${admitted(this.session.connection.room).length}`);
    const eaten = msg(
      str`Guesses for "eaten": ${reveal.guesses.filter(({ guess }) => guess === 'eaten').length}.`,
    );
    if (this.session.reveal) return eaten;
    return `${reveal.answer === 'eaten' ? msg('It was eaten.') : msg(str`It ended at ${cellName(reveal.answer)}.`)} ${eaten}`;
  }

  #ranking({ kind }: Activity, results: readonly Standing[]): TemplateResult {
    const { session } = this;
    const { role, seat: own } = session.connection;
    const shown = results.filter(({ seat }, place) => place < PLACES_SHOWN[role] || seat === own);
    const name = (seat: string): TemplateResult =>
      session.isHost && kind !== 'predict'
        ? html`<button
            class="quiet"
            title=${msg('Replay')}
            @click=${() => session.send({ type: 'spotlight', seat, replay: true })}
          >
            ${nameTag(session.whoIs(seat))}${icon('play')}
          </button>`
        : nameTag(session.whoIs(seat));
    return html`<div class="ranking" tabindex="0" role="group" aria-label=${msg('Results')}>
      <table>
        <tr>
          <th>${msg('Rank')}</th>
          <th>${msg('Name')}</th>
          <th>${scoreName(kind)}</th>
        </tr>
        ${shown.map(
          (standing) =>
            html`<tr aria-current=${standing.seat === own}>
              <td>${standing.rank}</td>
              <td>${name(standing.seat)}</td>
              <td>${markText(standing)}</td>
            </tr>`,
        )}
      </table>
    </div>`;
  }

  #hostControls({ kind, results }: Activity): TemplateResult {
    const { session } = this;
    if (!results) {
      return html`<button class="primary large" @click=${() => session.send({ type: 'finish-activity' })}>
        ${kind === 'predict' ? msg('Reveal') : msg('Finish now')}
      </button>`;
    }
    return html`<div class="row">
      <button @click=${() => session.save('results.csv')}>${icon('download')}${msg('Results (CSV)')}</button>
      <button @click=${() => session.send({ type: 'dismiss-activity' })}>${msg('Put away')}</button>
    </div>`;
  }
}
