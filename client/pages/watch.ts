import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { turnOf } from '../../shared/games/models.ts';
import '../commentary/commentary.ts';
import { icon } from '../components/icons.ts';
import { Lazy } from '../components/lazy.ts';
import { masthead } from '../components/masthead.ts';
import '../exhibit/next-up.ts';
import '../room/crowd.ts';
import '../room/driving.ts';
import { roomLayout } from '../room/room-layout.ts';
import '../room/timeline.ts';
import { controlsOf, showsBoard } from '../room/views.ts';
import { countersOnShow, stageOrWall } from '../room/wall.ts';
import type { Connection } from '../sdk/connection.ts';
import { enter } from '../sdk/enter.ts';
import type { Session } from '../session/session.ts';
import { RoomPage } from './room-page.ts';
import './watch.css';

const CHART = new Lazy(() => import('../room/chart.ts'));
const FINALES = new Lazy(() => import('../watch/finales.ts'));

/** The activity whose finale the address asks for. A mail program may have spelled out the `&` before it. */
function finaleAsked(): string | undefined {
  const query = new URLSearchParams(location.search);
  return /^[\w-]+/.exec(query.get('activity') ?? query.get('amp;activity') ?? '')?.[0];
}

/** A spectator's page. It may be framed by anyone, and so never writes. */
@customElement('gr-watch')
export default class WatchPage extends RoomPage {
  protected readonly writes = false;
  @state() private listsFinales = false;

  protected connect(): Promise<Connection> {
    return enter(location.href);
  }

  protected renderRoom(session: Session): TemplateResult {
    const finale = finaleAsked();
    const badge = html`<span class="badge">${icon('eye')}${finale ? msg('Replay') : msg('Watching')}</span>`;
    return html`
      ${masthead(this.titleOf(session), badge, { leadsHome: false })}
      ${finale ? FINALES.render(() => html`<gr-finale-replay .session=${session} .activityId=${finale}></gr-finale-replay>`) : this.#live(session)}
    `;
  }

  #live(session: Session): TemplateResult {
    const { room } = session.connection;
    const hasChart =
      showsBoard(session) &&
      session.board === room.board &&
      session.appearance.series(room.board).length > 0 &&
      turnOf(room.board) > room.firstTurn;
    const onToggle = ({ target }: Event): unknown =>
      (this.listsFinales = target instanceof HTMLDetailsElement && target.open);
    return roomLayout(session, {
      middle: html`${countersOnShow(session)}${stageOrWall(session)}`,
      isWide: !showsBoard(session),
      isOver: session.showsResults && !session.isInSuspense && !session.reveal,
      controls: html`<gr-commentary .session=${session}></gr-commentary>
        <gr-next-up .session=${session}></gr-next-up><gr-activity .session=${session}></gr-activity>`,
      more: html`
        <gr-standings .session=${session}></gr-standings>
        <gr-driving .session=${session}></gr-driving>
        ${controlsOf(session).inspector(session)}
        ${hasChart ? CHART.render(() => html`<gr-chart .session=${session}></gr-chart>`, nothing) : nothing}
        ${session.activity ? nothing : html`<gr-crowd .listsDeeds=${false} .session=${session}></gr-crowd>`}
        <gr-timeline .session=${session}></gr-timeline>
        <details .open=${this.listsFinales} @toggle=${onToggle}>
          <summary>${msg('Earlier finales')}</summary>
          ${this.listsFinales ? FINALES.render(() => html`<gr-finale-list .session=${session}></gr-finale-list>`) : nothing}
        </details>
      `,
    });
  }
}
