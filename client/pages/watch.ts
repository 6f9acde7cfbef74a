import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { icon } from '../components/icons.ts';
import { masthead } from '../components/masthead.ts';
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

/** A spectator's page. It may be framed by anyone, and so never writes. */
@customElement('gr-watch')
export default class WatchPage extends RoomPage {
  protected readonly writes = false;

  protected connect(): Promise<Connection> {
    return enter(location.href);
  }

  protected renderRoom(session: Session): TemplateResult {
    const badge = html`<span class="badge">${icon('eye')}${msg('Watching')}</span>`;
    return html`
      ${masthead(this.titleOf(session), badge, { leadsHome: false })}
      ${roomLayout(session, {
        middle: html`${countersOnShow(session)}${stageOrWall(session)}`,
        isWide: !showsBoard(session),
        controls: html`<gr-activity .session=${session}></gr-activity
          ><gr-timeline .session=${session}></gr-timeline>`,
        more: html`
          <gr-standings .session=${session}></gr-standings>
          ${session.activity ? nothing : html`<gr-crowd .session=${session}></gr-crowd>`}
          <gr-driving .session=${session}></gr-driving>
          ${controlsOf(session).inspector(session)}
        `,
      })}
    `;
  }
}
