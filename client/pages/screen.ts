import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { hasBegun } from '../../shared/room/state.ts';
import { projectorSelection } from '../browser/storage.ts';
import { WakeLock } from '../browser/wake-lock.ts';
import { iconButton } from '../components/icons.ts';
import { languageSwitch } from '../components/masthead.ts';
import '../room/chart.ts';
import '../room/crowd.ts';
import '../room/driving.ts';
import '../room/invitation.ts';
import { lessonPrompt } from '../room/lesson-prompt.ts';
import { Sound } from '../room/sound.ts';
import '../room/status.ts';
import { controlsOf } from '../room/views.ts';
import { countersOnShow, stageOrWall } from '../room/wall.ts';
import type { Connection } from '../sdk/connection.ts';
import { enter } from '../sdk/enter.ts';
import type { Session } from '../session/session.ts';
import { RoomPage } from './room-page.ts';
import './screen.css';

function toggleFullScreen(): Promise<void> {
  return document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
}

/** The projector's page, for the back row. */
@customElement('gr-screen')
export default class ScreenPage extends RoomPage {
  protected readonly writes = false;
  readonly wakeLock = new WakeLock(this);
  readonly #sound = new Sound(this);
  #selected: number | undefined;

  /** What is picked here is picked for the host too, if their page is in this browser. */
  override updated(): void {
    if (!this.session || this.session.selected === this.#selected) return;
    this.#selected = this.session.selected;
    projectorSelection.set({ room: this.session.connection.link.room, piece: this.#selected });
  }

  protected connect(): Promise<Connection> {
    return enter(location.href);
  }

  protected renderRoom(session: Session): TemplateResult {
    const { room } = session.connection;
    const hasActivity = session.activity !== undefined;
    const isInspecting = session.selected !== undefined;
    const isArriving = !hasBegun(room) && !hasActivity && !isInspecting;
    // There is room for one of these: the activity, an animal, the vote or the chart.
    const crowd = html`<gr-crowd .session=${session}></gr-crowd>`;
    const isVoting = room.settings.driving === 'voting' && !room.settings.playing;
    const showsChart = !isArriving && !hasActivity && !isInspecting && !isVoting;
    return html`
      <main class="projector ${isArriving ? 'arriving' : ''} ${hasActivity ? 'ranked' : ''}">
        ${stageOrWall(session)}
        <gr-status .session=${session}></gr-status>
        <div class="side">
          <header>
            <h1>${this.titleOf(session)}</h1>
            <div class="on-demand">
              ${this.#sound.button()}${languageSwitch()}${'exitFullscreen' in document ? iconButton('expand', msg('Full screen'), toggleFullScreen) : nothing}
            </div>
          </header>
          ${lessonPrompt(session)} ${isArriving ? nothing : countersOnShow(session)}
          <gr-activity .session=${session}></gr-activity>
          <gr-standings .session=${session}></gr-standings>
          ${isArriving || hasActivity ? nothing : html`<gr-driving .session=${session}></gr-driving>`}
          ${controlsOf(session).inspector(session)}
          ${isArriving || hasActivity || isInspecting ? nothing : crowd}
          ${showsChart ? html`<gr-chart .session=${session}></gr-chart>` : nothing}
          <gr-invitation .session=${session}></gr-invitation>
          ${isArriving ? crowd : nothing}
        </div>
      </main>
    `;
  }
}
