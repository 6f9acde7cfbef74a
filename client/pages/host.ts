import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { hasAction, turnOf } from '../../shared/games/models.ts';
import { linkTo } from '../../shared/protocol/links.ts';
import { runningActivity, type Settings } from '../../shared/room/state.ts';
import { OWN_ADDRESS } from '../browser/address.ts';
import { PageKeys } from '../browser/keyboard.ts';
import { dialog } from '../components/dialog.ts';
import { choice } from '../components/fields.ts';
import { icon } from '../components/icons.ts';
import { masthead } from '../components/masthead.ts';
import { connectAsHost } from '../host/host-key.ts';
import '../host/launcher.ts';
import '../host/roster.ts';
import '../host/settings.ts';
import '../host/share.ts';
import '../room/activity-panel.ts';
import '../room/chart.ts';
import '../room/driving.ts';
import '../room/invitation.ts';
import '../room/timeline.ts';
import '../room/transport.ts';
import { controlsOf } from '../room/views.ts';
import { contestOnShow, countersOnShow, stageOrWall } from '../room/wall.ts';
import type { Connection } from '../sdk/connection.ts';
import { parseLink } from '../sdk/link.ts';
import type { Session } from '../session/session.ts';
import './host.css';
import { RoomPage } from './room-page.ts';

/** What a key does for the host. A presenter's clicker sends Page Down and Page Up, or the arrows. */
function shortcut(session: Session, key: string): (() => unknown) | undefined {
  const { scrubber, connection } = session;
  const { board, settings, firstTurn } = connection.room;
  const { step } = controlsOf(session);
  // Where something is driven, the arrows steer it.
  const isDriven = hasAction(board, 'drive');
  const turn = scrubber.wanted ?? turnOf(board);
  if (key === 'n' || key === 'pagedown' || (key === 'arrowright' && !isDriven)) {
    if (scrubber.wanted === undefined) return () => session.act(step?.command ?? { type: 'hint' });
    return () => (turn + 1 < turnOf(board) ? scrubber.seek(turn + 1) : scrubber.goLive());
  }
  if (key === 'pageup' || (key === 'arrowleft' && !isDriven)) {
    return () => turn > firstTurn && !runningActivity(connection.room) && scrubber.seek(turn - 1);
  }
  if (key === 'p') return () => session.act({ type: settings.playing ? 'pause' : 'play' });
  return key === 'f' ? () => session.send({ type: 'freeze', frozen: !settings.frozen }) : undefined;
}

/** The host's page. */
@customElement('gr-host')
export default class HostPage extends RoomPage {
  protected readonly writes = true;
  @state() private open: 'share' | 'settings' | undefined;

  readonly keys = new PageKeys(this, ({ key, repeat }) => {
    const action = this.session && shortcut(this.session, key.toLowerCase());
    if (!repeat) action?.();
    return action !== undefined;
  });

  protected connect(): Promise<Connection> {
    return connectAsHost(parseLink(location.href));
  }

  protected renderRoom(session: Session): TemplateResult {
    const { room } = session.connection;
    const showsWall = contestOnShow(session) !== undefined;
    const drives = hasAction(room.board, 'drive') && !showsWall;
    const close = (): void => (this.open = undefined);
    return html`
      ${masthead(this.titleOf(session), this.#tools(session))}
      <main class="room hosting">
        ${countersOnShow(session)} ${stageOrWall(session)}
        <div class="side">
          <gr-activity .session=${session}></gr-activity>
          ${showsWall ? nothing : controlsOf(session).input(session)}
          <gr-transport .session=${session}></gr-transport>
          <gr-timeline .session=${session}></gr-timeline>
          ${controlsOf(session).inspector(session)}
          ${showsWall ? nothing : html`<gr-chart .session=${session}></gr-chart>`}
        </div>
        <div class="side people">
          <section class="card"><gr-invitation .session=${session}></gr-invitation></section>
          ${drives ? this.#driving(session) : nothing}
          <gr-launcher .session=${session}></gr-launcher>
          <gr-roster .session=${session}></gr-roster>
        </div>
      </main>
      ${this.open === 'share' ? dialog(msg('Share'), html`<gr-share .session=${session}></gr-share>`, close) : nothing}
      ${this.open === 'settings' ? dialog(msg('Settings'), html`<gr-settings .session=${session}></gr-settings>`, close) : nothing}
    `;
  }

  #tools(session: Session): TemplateResult {
    const { room, access, link } = session.connection;
    const { frozen } = room.settings;
    return html`<nav class="tools" aria-label=${msg('Host')}>
      <button aria-pressed=${frozen} @click=${() => session.send({ type: 'freeze', frozen: !frozen })}>
        ${icon('freeze')}<span>${msg('Freeze players')}</span>
      </button>
      <a
        class="button"
        target="_blank"
        href=${linkTo(OWN_ADDRESS, 'screen', link.room, access.keys?.screen ?? '')}
      >
        ${icon('screen')}<span>${msg('Projector')}</span>
      </a>
      <button @click=${() => (this.open = 'share')}>${icon('share')}<span>${msg('Share')}</span></button>
      <button @click=${() => (this.open = 'settings')}>
        ${icon('settings')}<span>${msg('Settings')}</span>
      </button>
    </nav>`;
  }

  #driving(session: Session): TemplateResult {
    const ways: [Settings['driving'], string][] = [
      ['everyone', msg('everyone')],
      ['rotating', msg('each in turn')],
      ['picked', msg('whoever I pick')],
      ['voting', msg('the majority')],
    ];
    const { driving } = session.connection.room.settings;
    return html`${choice(msg('Who drives'), ways, driving, (way) => session.send({ type: 'configure', driving: way }))}
      <gr-driving .session=${session}></gr-driving>`;
  }
}
