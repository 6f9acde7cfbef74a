import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { ActivityState } from '../../shared/activities/models.ts';
import { hasPuzzle } from '../../shared/activities/own-board.ts';
import type { Tile, Wall } from '../../shared/activities/wall.ts';
import { scoreLine, scoreText, type ActivityView } from '../activities/activity-view.ts';
import { icon } from '../components/icons.ts';
import { Lazy } from '../components/lazy.ts';
import { nameTag } from '../components/name-tag.ts';
import { SessionView } from '../session/session-view.ts';
import { podium } from './podium.ts';
import { activityView } from './views.ts';
import './activities.css';

const RESULT_TOOLS = new Lazy(() => import('./result-tools.ts'));

/** How the activity stands: its task and its facts while it runs, and the ranking afterwards. */
@customElement('gr-standings')
export class Standings extends SessionView {
  override render(): TemplateResult | typeof nothing {
    const { session } = this;
    const { activity } = session;
    const view = activity && activityView(activity.kind);
    if (!activity || !view) return nothing;
    const { results } = activity;
    // A player has the task in their status.
    const task = results || session.connection.seat !== null ? '' : view.task(activity, session.board);
    const facts = view.facts(session, activity);
    if (!task && !facts && !results) return nothing;
    return html`<section class="card standings">
      ${
        results
          ? html`<header>
              <h2>${view.name()}</h2>
              <span class="aside">${msg('Results')}</span>
            </header>`
          : nothing
      }
      ${task ? html`<p role="status">${task}</p>` : nothing}
      ${facts ? html`<p class="aside">${facts}</p>` : nothing} ${this.#leaders(view, activity)}
      ${results && session.wall?.finished && !session.reveal ? this.#outcome(view, activity, session.wall) : nothing}
      ${session.isHost && results ? RESULT_TOOLS.render((module) => module.resultTools(session, view, activity), nothing) : nothing}
    </section>`;
  }

  /** The wall's names are too small for the back row, so the projector repeats the first few. */
  #leaders(view: ActivityView, activity: ActivityState): TemplateResult | typeof nothing {
    const { wall, role } = this.session.connection;
    const isShown =
      role === 'screen' && hasPuzzle(activity) && !activity.results && wall?.activityId === activity.id;
    const leaders = isShown ? wall.tiles.filter(({ score }) => score !== null).slice(0, 3) : [];
    return leaders.length > 0 ? this.#ranking(view, activity, leaders) : nothing;
  }

  /** The host has the whole ranking. Everyone else has the podium, once the finale has played. */
  #outcome(view: ActivityView, activity: ActivityState, wall: Wall): TemplateResult | typeof nothing {
    const { session } = this;
    if (session.isHost) {
      // Where nobody has scored, nobody is first.
      const isRanked = wall.tiles.some(({ onPodium }) => onPodium);
      const tiles = isRanked ? wall.tiles : wall.tiles.map((tile) => ({ ...tile, rank: null }));
      return html`${isRanked ? nothing : podium(session, view, wall)}${this.#ranking(view, activity, tiles)}
        <p class="aside">${view.markRule()}</p>`;
    }
    return session.isInSuspense
      ? html`<p role="status">${msg('The podium follows the finale.')}</p>`
      : podium(session, view, wall);
  }

  #ranking(view: ActivityView, activity: ActivityState, shown: readonly Tile[]): TemplateResult {
    const { session } = this;
    const { seat: own } = session.connection;
    const name = (seat: string): TemplateResult =>
      session.isHost && hasPuzzle(activity)
        ? html`<button
            class="quiet"
            title=${msg('Replay')}
            @click=${() => session.send({ type: 'spotlight', seat, replay: true })}
          >
            ${nameTag(session.whoIs(seat))}${icon('play')}
          </button>`
        : nameTag(session.whoIs(seat));
    return html`<div
      class="ranking"
      data-gives-way="0.6"
      tabindex="0"
      role="group"
      aria-label=${msg('Results')}
    >
      <table>
        <tr>
          <th>${msg('Rank')}</th>
          <th>${msg('Name')}</th>
          <th>${view.scoreName()}</th>
          ${session.isHost ? html`<th>${msg('Mark')}</th>` : nothing}
        </tr>
        ${shown.map(
          (standing) =>
            html`<tr aria-current=${standing.seat === own}>
              <td>${standing.rank}</td>
              <td>${name(standing.seat)}</td>
              <td>
                ${(standing.score === null ? scoreLine(view, standing) : scoreText(view, standing)) ?? '–'}
              </td>
              ${session.isHost ? html`<td>${standing.mark ?? '–'}</td>` : nothing}
            </tr>`,
        )}
      </table>
    </div>`;
  }
}
