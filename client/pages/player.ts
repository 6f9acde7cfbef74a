import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { hasAction } from '../../shared/games/models.ts';
import type { MyWork } from '../../shared/protocol/api.ts';
import { hasBegun, hasClassList, openActivities, runningActivity } from '../../shared/room/state.ts';
import type { OwnSeat } from '../browser/own-seat.ts';
import { dialog } from '../components/dialog.ts';
import { icon, iconButton } from '../components/icons.ts';
import { masthead } from '../components/masthead.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import { codeOf } from '../locales/refusals.ts';
import '../room/me.ts';
import { roomLayout } from '../room/room-layout.ts';
import { playersTransport } from '../room/transport.ts';
import { activityMiddle, activityWorkspace, controlsOf } from '../room/views.ts';
import type { Connection } from '../sdk/connection.ts';
import { parseLink } from '../sdk/link.ts';
import { Lazy } from '../components/lazy.ts';
import { requestJson } from '../sdk/http.ts';
import type { Session } from '../session/session.ts';
import { connectPlayer } from './player-connection.ts';
import { RoomPage } from './room-page.ts';

const HOW_TO = new Lazy(() => import('../room/how-to.ts'));
const TIMELINE = new Lazy(() => import('../room/timeline.ts'));
const MY_WORK = new Lazy(() => import('../room/my-work.ts'));
const NEXT_UP = new Lazy(() => import('../exhibit/next-up.ts'));
const NEXT_ROUND = new Lazy(() => import('../room/next-round.ts'));
const DRIVING = new Lazy(() => import('../room/driving.ts'));

function howTo(session: Session): unknown {
  return HOW_TO.render(() => html`<gr-how-to .session=${session}></gr-how-to>`);
}

/** The address says which open work is on show, so that a reload and the way back keep to it. Empty is the list of all. */
function workOnShow(): string | null {
  return new URLSearchParams(location.search).get('work');
}

function addressOfWork(work: string | null): URL {
  const address = new URL(location.href);
  if (work === null) address.searchParams.delete('work');
  else address.searchParams.set('work', work);
  return address;
}

function isLessonOn({ presence, room }: Connection): boolean {
  return !!presence.hosted || !!runningActivity(room);
}

/** Asks for a game's controls before its room has come. A failure is met again when they are needed. */
export function loadControls({ game }: OwnSeat): void {
  if (game) GAME_VIEWS[game].controls?.load().catch(() => {});
}

/** A player's page, which is also where the QR code leads. */
@customElement('gr-player')
export default class PlayerPage extends RoomPage {
  protected readonly writes = true;
  @state() private showsRules = false;
  /** What stands in the room's place while that is locked to its class list. */
  @state() private door: TemplateResult | undefined;

  /** Set while My work is on show only because no lesson was going on. It gives way when one begins. */
  #isWaitingForLesson = false;

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('popstate', () => this.requestUpdate());
  }

  override willUpdate(): void {
    if (this.session && isLessonOn(this.session.connection)) this.#isWaitingForLesson = false;
  }

  /** Goes to a piece of open work, with an empty id to the list of all, and with `null` back to the room. */
  #goTo(work: string | null): void {
    this.#isWaitingForLesson = false;
    history.pushState(null, '', addressOfWork(work));
    this.session?.notices.clearRefusal();
    this.requestUpdate();
  }

  /** Between lessons, a card opens its student's own work, if they have any. */
  async #arrive(connection: Connection): Promise<void> {
    const { link, room, seat } = connection;
    if (
      workOnShow() !== null ||
      isLessonOn(connection) ||
      !room.seats.some(({ id, hasCard }) => id === seat && hasCard)
    )
      return;
    const mine = await requestJson<MyWork>(link.address, `rooms/${link.room}/my-work`, {
      key: link.key,
    }).catch(() => undefined);
    this.#isWaitingForLesson = !!mine?.activities.length;
  }

  override render(): unknown {
    return this.door ?? super.render();
  }

  protected async connect(): Promise<Connection> {
    const connection = await connectPlayer().catch(async (error: unknown) => {
      if (codeOf(error) === 'locked')
        this.door ??= await (await import('../room/door.ts')).doorOf(parseLink(location.href));
      throw error;
    });
    this.door = undefined;
    await this.#arrive(connection);
    return connection;
  }

  protected renderRoom(session: Session): TemplateResult {
    const work = workOnShow() ?? (this.#isWaitingForLesson ? '' : null);
    return work === null ? this.#lesson(session) : this.#myWork(session, work);
  }

  #myWork(session: Session, chosen: string): TemplateResult {
    const isInWork = Object.hasOwn(session.connection.room.activities, chosen);
    const back = html`<button class="way-back" @click=${() => this.#goTo(isInWork ? '' : null)}>
      ${icon('west')}${isInWork ? msg('My work') : msg('To the lesson')}
    </button>`;
    const onChoose = ({ detail }: CustomEvent<string>): void => this.#goTo(detail);
    return html`${masthead(this.titleOf(session), html`${back}<gr-me .session=${session}></gr-me>`)}
    ${runningActivity(session.connection.room) ? html`<button class="offer call-back" @click=${() => this.#goTo(null)}>${msg('The class is playing now. Join in')}${icon('east')}</button>` : nothing}
    ${MY_WORK.render(() => html`<gr-my-work .session=${session} .chosen=${chosen} @choose=${onChoose}></gr-my-work>`)}`;
  }

  #lesson(session: Session): TemplateResult {
    const { room } = session.connection;
    const hasWork =
      hasClassList(room) || openActivities(room).some(({ openWork }) => openWork) || !!room.lesson;
    const controls = controlsOf(session);
    const middle = activityMiddle(session);
    const workspace = activityWorkspace(session);
    const transport = playersTransport(session);
    const nextUp =
      (room.exhibit ?? room.nextAt)
        ? NEXT_UP.render(() => html`<gr-next-up .session=${session}></gr-next-up>`, nothing)
        : nothing;
    const isRunning = !!runningActivity(room);
    const nextRound = room.settings.playersStart
      ? NEXT_ROUND.render((module) => module.nextRoundButton(session), nothing)
      : nothing;
    return html` ${masthead(this.titleOf(session), html`<gr-me .session=${session}></gr-me>${hasWork ? iconButton('list', msg('My work'), () => this.#goTo('')) : nothing}${iconButton('help', msg('How to play'), () => (this.showsRules = true))}`)}
    ${
      workspace
        ? html`<main>${workspace}${nextRound}</main>`
        : roomLayout(session, {
            middle: middle ? html`<div class="middle">${middle}</div>` : undefined,
            controls: html`${nextUp}<gr-activity .session=${session}></gr-activity
              >${isRunning ? nothing : nextRound}${controls.input(session)}${controls.step ? transport : nothing}`,
            more: html`
              ${isRunning ? nextRound : nothing}
              ${(room.exhibit ? session.showsResults : hasBegun(room)) ? nothing : howTo(session)}
              ${hasAction(room.board, 'drive') ? DRIVING.render(() => html`<gr-driving .session=${session}></gr-driving>`) : nothing}
              ${controls.inspector(session)}
              <gr-standings .session=${session}></gr-standings>
              ${!room.exhibit && (hasBegun(room) || room.undoable) ? TIMELINE.render(() => html`<gr-timeline .session=${session}></gr-timeline>`) : nothing}
              ${controls.step ? nothing : transport} ${controls.rareInput?.(session)}
            `,
          })
    }
    ${this.showsRules ? dialog(msg('How to play'), howTo(session), () => (this.showsRules = false)) : nothing}`;
  }
}
