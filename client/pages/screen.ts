import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { hasAction, turnOf } from '../../shared/games/models.ts';
import { hasBegun, type RoomState } from '../../shared/room/state.ts';
import { WakeLock } from '../browser/wake-lock.ts';
import '../components/fit.ts';
import { iconButton } from '../components/icons.ts';
import { languageSwitch } from '../components/masthead.ts';
import { exhibitSide } from '../exhibit/exhibit-side.ts';
import { Recovery } from '../exhibit/recovery.ts';
import '../room/chart.ts';
import '../room/crowd.ts';
import '../room/driving.ts';
import '../room/invitation.ts';
import { lessonPrompt } from '../room/lesson-prompt.ts';
import { Sound } from '../room/sound.ts';
import '../room/status.ts';
import { activityView, controlsOf, showsBoard } from '../room/views.ts';
import { countersOnShow, stageOrWall } from '../room/wall.ts';
import type { Connection } from '../sdk/connection.ts';
import { enter } from '../sdk/enter.ts';
import type { Session } from '../session/session.ts';
import { SharedSelection } from '../session/shared-selection.ts';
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
  readonly recovery = new Recovery(this, () => this.session);
  readonly #sound = new Sound(this);
  readonly selection = new SharedSelection(this, () => this.session);
  #waitingAt: number | undefined;

  protected connect(): Promise<Connection> {
    return enter(location.href);
  }

  protected renderRoom(session: Session): TemplateResult {
    const { activity, connection } = session;
    const isInviting = !!connection.room.exhibit && !activity;
    const isArriving =
      !isInviting && this.#isWaiting(connection.room) && !activity && session.selected === undefined;
    const isFinale =
      activity && (session.isInSuspense || activityView(activity.kind)?.fillsScreen?.(activity));
    const layout = isArriving ? 'arriving' : isFinale ? 'finale' : showsBoard(session) ? '' : 'wide';
    return html`
      <main class="projector ${isInviting ? 'inviting' : layout}">
        ${isFinale ? html`<h1 class="unseen">${this.titleOf(session)}</h1>` : nothing} ${stageOrWall(session)}
        <gr-status .session=${session}></gr-status>
        <gr-fit class="side">
          <header>
            <h1>${this.titleOf(session)}</h1>
            <div class="on-demand">
              ${this.#sound.button()}${languageSwitch()}${'exitFullscreen' in document ? iconButton('expand', msg('Full screen'), toggleFullScreen) : nothing}
            </div>
          </header>
          ${isInviting ? exhibitSide(session) : this.#side(session, isArriving)}
        </gr-fit>
      </main>
    `;
  }

  #side(session: Session, isArriving: boolean): TemplateResult {
    return html`${lessonPrompt(session)} ${isArriving ? nothing : this.#standing(session)}
      <gr-next-up .session=${session}></gr-next-up>
      <gr-invitation .session=${session}></gr-invitation>
      ${isArriving ? html`<gr-crowd isArriving .session=${session}></gr-crowd>` : nothing}`;
  }

  /** Whether nothing has been played yet: in a new room, or since a lesson has come to wait for its class. */
  #isWaiting(room: RoomState): boolean {
    const turn = turnOf(room.board);
    this.#waitingAt = room.lesson?.step === null ? (this.#waitingAt ?? turn) : undefined;
    return !hasBegun(room) || (this.#waitingAt === turn && !room.settings.playing);
  }

  /** How things stand. Where space is short, recent events give way first, and then the chart. Nothing else does. */
  #standing(session: Session): TemplateResult {
    const { settings, exhibit } = session.connection.room;
    const { activity } = session;
    const isPlain = !activity && session.selected === undefined;
    const isVoting = settings.driving === 'voting' && !settings.playing && hasAction(session.board, 'drive');
    return html`${countersOnShow(session)}
      <gr-activity .session=${session}></gr-activity>
      <gr-standings .session=${session}></gr-standings>
      ${exhibit || (activity && activityView(activity.kind)?.isCommentedForAll) ? html`<gr-commentary .session=${session}></gr-commentary>` : nothing}
      <gr-driving .session=${session}></gr-driving>
      ${controlsOf(session).inspector(session)}
      ${isPlain && !isVoting ? html`<gr-chart data-gives-way="0.6" .session=${session}></gr-chart>` : nothing}
      ${isPlain ? html`<gr-crowd data-gives-way="0.95" .session=${session}></gr-crowd>` : nothing}`;
  }
}
