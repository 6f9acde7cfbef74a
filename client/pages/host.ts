import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { hasAction, turnOf } from '../../shared/games/models.ts';
import { runningActivity, type RoomState } from '../../shared/room/state.ts';
import { keyName, PageKeys } from '../browser/keyboard.ts';
import { hostedRooms } from '../browser/storage.ts';
import { WakeLock } from '../browser/wake-lock.ts';
import { icon } from '../components/icons.ts';
import { masthead } from '../components/masthead.ts';
import '../exhibit/next-up.ts';
import { boardControls, moreControls } from '../host/board-controls.ts';
import { connectAsHost, hostsLink, projectorLink } from '../host/host-key.ts';
import '../host/join-requests.ts';
import { stepNotes } from '../host/lesson-strip.ts';
import '../host/lobby.ts';
import {
  FORWARD_KEYS,
  lessonKey,
  nextAction,
  nextButton,
  timeControls,
  type NextAction,
} from '../host/next.ts';
import { panelDialog, type Destination, type Panel } from '../host/panels.ts';
import '../host/roster.ts';
import '../room/chart.ts';
import '../room/driving.ts';
import '../room/invitation.ts';
import { roomLayout } from '../room/room-layout.ts';
import { stepForward } from '../room/transport.ts';
import { activityWorkspace, controlsOf, showsBoard } from '../room/views.ts';
import { countersOnShow, stageOrWall } from '../room/wall.ts';
import type { Connection } from '../sdk/connection.ts';
import { parseLink } from '../sdk/link.ts';
import type { Session } from '../session/session.ts';
import { SharedSelection } from '../session/shared-selection.ts';
import { RoomPage } from './room-page.ts';
import './host.css';

/** What a key does for the host. A presenter's clicker sends Page Down and Page Up, or the arrows. */
function shortcut(session: Session, key: string, next: NextAction | undefined): (() => unknown) | undefined {
  const { scrubber, connection } = session;
  const { board, settings, firstTurn } = connection.room;
  // Where something is driven, the arrows steer it.
  const isDriven = hasAction(board, 'drive');
  const turn = scrubber.wanted ?? turnOf(board);
  const inLesson = lessonKey(session, key, next);
  if (inLesson) return inLesson;
  if (key === 'n' || key === 'pagedown' || (key === 'arrowright' && !isDriven))
    return () => stepForward(session);
  if (key === 'pageup' || (key === 'arrowleft' && !isDriven)) {
    return () => turn > firstTurn && !session.activity && scrubber.seek(turn - 1);
  }
  if (key === 'p') return () => session.act({ type: settings.playing ? 'pause' : 'play' });
  return key === 'f' ? () => session.send({ type: 'freeze', frozen: !settings.frozen }) : undefined;
}

/** Says that the class has not come along to a fork, until somebody has. */
function forkNote({ connection }: Session): TemplateResult | typeof nothing {
  const parent = hostedRooms.get().find(({ id }) => id === connection.link.room)?.forkedFrom;
  if (!parent || connection.room.seats.length > 0) return nothing;
  return html`<p class="note">
    ${msg('This is a new room, with a code of its own. The class and the projector have stayed behind.')}
    <a href="host?room=${parent}">${msg('Go back to them')}</a>
  </p>`;
}

function exhibitNote(): TemplateResult {
  return html`<p class="note">
    ${msg('This exhibit runs itself, for as long as its projector is open. A freeze holds it.')}
  </p>`;
}

/** The way on for a room that is full, or nearly so. */
function spaceNote(session: Session): TemplateResult | typeof nothing {
  if (!session.connection.access.needsSpace) return nothing;
  return html`<div class="note choices" role="status">
    <p>
      ${msg('This room, or one player’s share of it, is nearly full. Extending it keeps everything as it is.')}
    </p>
    <button class="offer" @click=${() => session.send({ type: 'extend' })}>${msg('Extend the room')}</button>
  </div>`;
}

/** Changes when a lesson or an activity moves on, from whichever page, which ends the wait in the lobby. */
function momentOf({ lesson, onScreen }: RoomState): string {
  return `${lesson?.step ?? null}/${onScreen}`;
}

/** The host's page. It shows one moment at a time: the lobby, a lesson, or free play. */
@customElement('gr-host')
export default class HostPage extends RoomPage {
  protected readonly writes = true;
  @state() private open: Panel | undefined;
  /** While the lobby is on show, the moment at which it was entered. */
  @state() private lobbySince: string | undefined;
  @state() private showsMore = false;
  /** From the end of a lesson until anything else begins. */
  @state() private isLessonOver = false;

  readonly keys = new PageKeys(this, (event) => {
    const action = this.session && this.#actionOf(this.session, keyName(event));
    if (!event.repeat) action?.();
    return action !== undefined;
  });

  readonly wakeLock = new WakeLock(this);
  readonly selection = new SharedSelection(this, () => this.session);

  override willUpdate(): void {
    const { session } = this;
    if (session && this.lobbySince && this.lobbySince !== momentOf(session.connection.room))
      this.#leaveLobby();
    if (session?.connection.room.lesson || session?.activity) this.isLessonOver = false;
    // The way back to the present is there.
    if (session?.scrubber.wanted !== undefined) this.showsMore = true;
  }

  protected async connect(): Promise<Connection> {
    const connection = await connectAsHost(parseLink(location.href));
    const { room } = connection;
    const isLessonWaiting = room.lesson?.step === null && room.onScreen === null;
    if (isLessonWaiting || new URLSearchParams(location.search).has('lobby'))
      this.lobbySince = momentOf(room);
    return connection;
  }

  protected renderRoom(session: Session): TemplateResult {
    const lobby = html`<gr-lobby
      .session=${session}
      .startLabel=${session.connection.room.lesson?.step === null ? msg('Start the lesson') : msg('Start')}
      @start=${() => this.#start(session)}
      @share=${() => this.#go('share')}
    ></gr-lobby>`;
    return html`
      ${masthead(this.titleOf(session), this.#tools(session), { hasLanguage: false })}
      ${this.lobbySince ? lobby : html`${activityWorkspace(session)}${this.#room(session)}`}
      <div @lesson-over=${() => (this.isLessonOver = true)}>
        ${this.open ? panelDialog(this.open, session, this.#go) : nothing}
      </div>
    `;
  }

  readonly #go = (destination?: Destination): void => {
    // Closing the menu gives the focus back to its button, to which the next dialog then returns it.
    if (this.open === 'menu') this.querySelector('dialog')?.close();
    this.open = destination === 'lobby' ? undefined : destination;
    if (destination === 'lobby' && this.session) this.lobbySince = momentOf(this.session.connection.room);
  };

  #next(session: Session): NextAction | undefined {
    return nextAction(session, () => this.#go('end'));
  }

  #actionOf(session: Session, key: string): (() => unknown) | undefined {
    if (!this.lobbySince) return shortcut(session, key, this.#next(session));
    return FORWARD_KEYS.includes(key) ? () => this.#start(session) : undefined;
  }

  #start(session: Session): void {
    if (session.connection.room.lesson?.step === null && !session.activity) this.#next(session)?.run();
    else this.#leaveLobby();
  }

  #leaveLobby(): void {
    this.lobbySince = undefined;
    history.replaceState(history.state, '', location.href.replace('&lobby', ''));
  }

  #room(session: Session): TemplateResult {
    const { room, seat } = session.connection;
    const controls = controlsOf(session);
    const plays = seat !== null && !!runningActivity(room);
    const next = nextButton(session, this.#next(session));
    const launch = html`<button @click=${() => this.#go('activity')}>
      ${icon('flag')}${msg('Start an activity')}
    </button>`;
    const hasChart = !session.activity && !session.scrubber.run && turnOf(room.board) > room.firstTurn;
    return roomLayout(session, {
      middle: html`${countersOnShow(session)}${stageOrWall(session)}`,
      controls: html`
        <gr-activity .session=${session}></gr-activity>
        ${plays ? nothing : next}<gr-next-up .session=${session}></gr-next-up>
        ${showsBoard(session) ? controls.input(session) : nothing}
        ${room.exhibit ? exhibitNote() : controls.step ? boardControls(session) : nothing}
        ${controls.offer?.(session)}
      `,
      steps: room.lesson && html`<gr-lesson-strip .session=${session}></gr-lesson-strip>`,
      more: html`
        ${this.isLessonOver ? this.#afterLesson(session) : nothing} ${plays ? next : nothing}
        ${timeControls(session)} ${controls.step ? nothing : boardControls(session)}
        ${room.lesson || room.exhibit || runningActivity(room) ? nothing : launch}
        ${controls.inspector(session)} ${stepNotes(session)}
        <gr-standings .session=${session}></gr-standings>
        <gr-driving .session=${session}></gr-driving>
        ${session.activity || room.exhibit ? nothing : this.#more(session)}
        ${hasChart ? html`<gr-chart .session=${session}></gr-chart>` : nothing}
      `,
      people: html`
        ${forkNote(session)} ${spaceNote(session)}
        <gr-join-requests .session=${session}></gr-join-requests>
        <section class="card"><gr-invitation .session=${session}></gr-invitation></section>
        <gr-roster .session=${session}></gr-roster>
      `,
    });
  }

  #afterLesson({ connection }: Session): TemplateResult {
    return html`<div class="note choices" role="status">
      <p>${msg('The lesson is over. This room keeps the class for the next one.')}</p>
      <div class="row">
        <a class="button" href=${hostsLink(connection, 'class')}>${msg('See the marks')}</a>
        <button @click=${() => this.#go('lesson')}>${msg('Choose the next lesson')}</button>
      </div>
    </div>`;
  }

  #more(session: Session): TemplateResult {
    const onToggle = ({ target }: Event): unknown =>
      (this.showsMore = target instanceof HTMLDetailsElement && target.open);
    return html`<details class="more-controls" .open=${this.showsMore} @toggle=${onToggle}>
      <summary>${msg('More controls')}</summary>
      <div class="side">${this.showsMore ? moreControls(session) : nothing}</div>
    </details>`;
  }

  #tools(session: Session): TemplateResult {
    const { connection } = session;
    const { frozen } = connection.room.settings;
    const inRoom = html`<button
        class=${frozen ? 'offer' : 'quiet'}
        @click=${() => session.send({ type: 'freeze', frozen: !frozen })}
      >
        ${icon('freeze')}<span>${frozen ? msg('Unfreeze players') : msg('Freeze players')}</span>
      </button>
      <a class="button quiet" target="_blank" href=${projectorLink(connection)}
        >${icon('screen')}<span>${msg('Projector')}</span></a
      >`;
    return html`<nav class="tools" aria-label=${msg('Host')}>
      ${this.lobbySince ? nothing : inRoom}
      ${connection.room.exhibit ? nothing : html`<a class="button quiet" href=${hostsLink(connection, 'class')}>${icon('people')}<span>${msg('Class and marks')}</span></a>`}
      <button class="quiet" aria-haspopup="dialog" @click=${() => this.#go('menu')}>
        ${icon('menu')}<span>${msg('Menu')}</span>
      </button>
    </nav>`;
  }
}
