import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { hasAction, turnOf } from '../../shared/games/models.ts';
import { linkTo } from '../../shared/protocol/links.ts';
import { runningActivity, type Settings } from '../../shared/room/state.ts';
import { OWN_ADDRESS } from '../browser/address.ts';
import { keyName, PageKeys } from '../browser/keyboard.ts';
import { hostedRooms, projectorSelection } from '../browser/storage.ts';
import { WakeLock } from '../browser/wake-lock.ts';
import { choice } from '../components/fields.ts';
import { icon } from '../components/icons.ts';
import { masthead } from '../components/masthead.ts';
import { connectAsHost } from '../host/host-key.ts';
import '../host/join-requests.ts';
import '../host/launcher.ts';
import { lessonKey, timeControls } from '../host/next.ts';
import { panelButtons, panelDialog, type Panel } from '../host/panels.ts';
import '../host/roster.ts';
import '../room/chart.ts';
import '../room/driving.ts';
import '../room/invitation.ts';
import { roomLayout } from '../room/room-layout.ts';
import '../room/timeline.ts';
import { speedChoice, stepForward } from '../room/transport.ts';
import { activityWorkspace, controlsOf, showsBoard } from '../room/views.ts';
import { countersOnShow, stageOrWall } from '../room/wall.ts';
import type { Connection } from '../sdk/connection.ts';
import { parseLink } from '../sdk/link.ts';
import type { Session } from '../session/session.ts';
import { RoomPage } from './room-page.ts';
import './host.css';

/** What a key does for the host. A presenter's clicker sends Page Down and Page Up, or the arrows. */
function shortcut(session: Session, key: string): (() => unknown) | undefined {
  const { scrubber, connection } = session;
  const { board, settings, firstTurn } = connection.room;
  // Where something is driven, the arrows steer it.
  const isDriven = hasAction(board, 'drive');
  const turn = scrubber.wanted ?? turnOf(board);
  const inLesson = lessonKey(session, key);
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

/** The host's page. */
@customElement('gr-host')
export default class HostPage extends RoomPage {
  protected readonly writes = true;
  @state() private open: Panel | undefined;

  readonly keys = new PageKeys(this, (event) => {
    const action = this.session && shortcut(this.session, keyName(event));
    if (!event.repeat) action?.();
    return action !== undefined;
  });

  readonly wakeLock = new WakeLock(this);

  override connectedCallback(): void {
    super.connectedCallback();
    projectorSelection.watch(() => {
      const picked = projectorSelection.get();
      if (picked && picked.room === this.session?.connection.link.room) this.session.select(picked.piece);
    });
  }

  protected async connect(): Promise<Connection> {
    const connection = await connectAsHost(parseLink(location.href));
    // A new room among friends has nothing to do until they are invited.
    if (connection.seat !== null && connection.seq === 0) this.open = 'share';
    return connection;
  }

  protected renderRoom(session: Session): TemplateResult {
    const { room } = session.connection;
    const showsWall = !showsBoard(session);
    const drives = hasAction(room.board, 'drive') && !showsWall;
    const controls = controlsOf(session);
    const transport = html`<gr-transport .session=${session}></gr-transport>`;
    const plays = session.connection.seat !== null && !!runningActivity(room);
    const next = html`<gr-next .session=${session}></gr-next>`;
    return html`
      ${masthead(this.titleOf(session), this.#tools(session))} ${activityWorkspace(session)}
      ${roomLayout(session, {
        middle: html`${countersOnShow(session)}${stageOrWall(session)}`,
        controls: html`
          <gr-activity .session=${session}></gr-activity>
          ${showsWall ? nothing : controls.input(session)} ${plays ? nothing : next}
          ${controls.step ? transport : nothing} ${controls.offer?.(session)}
        `,
        more: html`
          ${plays ? next : nothing} ${timeControls(session)}
          <gr-standings .session=${session}></gr-standings>
          ${controls.step ? nothing : transport}
          <gr-timeline .session=${session}></gr-timeline>
          ${speedChoice(session)} ${controls.rareInput?.(session)} ${controls.inspector(session)}
          ${showsWall || session.showsResults || session.scrubber.run ? nothing : html`<gr-chart .session=${session}></gr-chart>`}
          ${session.activity ? nothing : controls.experiments?.(session)}
          ${room.seed === null || session.activity ? nothing : html`<p class="aside">${msg(str`Seed of this board: ${room.seed}`)}</p>`}
        `,
        people: html`
          ${forkNote(session)} ${spaceNote(session)}
          <gr-join-requests .session=${session}></gr-join-requests>
          <section class="card"><gr-invitation .session=${session}></gr-invitation></section>
          ${panelButtons(session, (panel) => (this.open = panel))}
          ${drives ? this.#driving(session) : nothing}
          <gr-launcher .session=${session}></gr-launcher>
          <gr-roster .session=${session}></gr-roster>
        `,
      })}
      ${this.open ? panelDialog(this.open, session, () => (this.open = undefined)) : nothing}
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
