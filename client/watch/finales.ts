import { msg } from '@lit/localize';
import { Task } from '@lit/task';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { activityModel } from '../../shared/activities/models.ts';
import type { FinaleListed, FinaleRecord } from '../../shared/protocol/api.ts';
import { finaleLink, linkTo } from '../../shared/protocol/links.ts';
import { ACTIVITY_VIEWS } from '../activities/registry.ts';
import { icon } from '../components/icons.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import { language } from '../locales/language.ts';
import { codeOf, explainError } from '../locales/refusals.ts';
import { loadViews } from '../room/load-views.ts';
import { roomLayout } from '../room/room-layout.ts';
import { showsBoard } from '../room/views.ts';
import { countersOnShow, stageOrWall } from '../room/wall.ts';
import { Fetched } from '../session/fetched.ts';
import { FinaleSession } from '../session/finale-session.ts';
import { SessionView } from '../session/session-view.ts';

/** So many of the latest finales are listed. */
const MOST_LISTED = 20;

/** The links to a room's latest finales. */
@customElement('gr-finale-list')
export class FinaleList extends SessionView {
  readonly #list = new Fetched<{ finales: FinaleListed[] }>(this, () => 'finales');

  override render(): unknown {
    const { address, room, key } = this.session.connection.link;
    const item = ({ activityId, activity, startedAt }: FinaleListed): TemplateResult =>
      html`<li>
        <a href=${finaleLink(address, room, key, activityId)}>
          ${ACTIVITY_VIEWS[activity].render((view) => view.name(), nothing)}
          <span class="aside"
            >${new Date(startedAt).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' })}</span
          >
        </a>
      </li>`;
    return this.#list.render(({ finales }) =>
      finales.length === 0
        ? html`<p class="aside">${msg('A finale comes here when a round has ended.')}</p>`
        : html`<ul>
            ${finales.slice(-MOST_LISTED).reverse().map(item)}
          </ul>`,
    );
  }
}

/** The finale of one finished activity, in the place of the live room. */
@customElement('gr-finale-replay')
export class FinaleReplay extends SessionView {
  @property() activityId = '';
  @state() private showing: FinaleSession | undefined;

  readonly #finale = new Task(this, {
    args: () => [this.activityId] as const,
    task: async ([id]) => {
      const finale = await this.session.fetch<FinaleRecord>(`finale?activity=${id}`);
      await loadViews({ board: this.session.board, activity: finale.activity, isHost: false });
      await GAME_VIEWS[activityModel(finale.activity.kind).game].controls.load();
      return finale;
    },
    onComplete: (finale) => this.#play(finale),
  });

  override render(): unknown {
    const { showing } = this;
    const { value: finale, error } = this.#finale;
    const { address, room, key } = this.session.connection.link;
    const toLive = html`<a class="button" href=${linkTo(address, 'watch', room, key)}
      >${msg('Watch live')}</a
    >`;
    if (!showing || !finale) {
      const failure =
        codeOf(error) === 'no-activity'
          ? msg('This finale is not there, or no longer is.')
          : explainError(error);
      return html`<main class="message">
        <p role="status">${error ? failure : msg('Loading…')}</p>
        ${error ? toLive : nothing}
      </main>`;
    }
    return keyed(
      showing,
      roomLayout(showing, {
        middle: html`${countersOnShow(showing)}${stageOrWall(showing)}`,
        isWide: !showsBoard(showing),
        isOver: !showing.isInSuspense && !showing.reveal,
        controls: html`<gr-activity .session=${showing}></gr-activity>`,
        more: html`<gr-standings .session=${showing}></gr-standings>
          <div class="row">
            <button class="primary" @click=${() => this.#play(finale)}>
              ${icon('play')}${msg('Show the finale again')}
            </button>
            ${toLive}
          </div>`,
      }),
    );
  }

  #play(finale: FinaleRecord): void {
    this.showing?.reveal?.stop();
    this.showing = new FinaleSession(this.session, finale);
    this.showing.changed.listen(() => this.requestUpdate());
  }
}
