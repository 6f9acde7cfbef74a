import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { turnOf, type Board } from '../../shared/games/models.ts';
import { isBoardDelta } from '../../shared/room/entry-traits.ts';
import { HOST } from '../../shared/room/roles.ts';
import { runningActivity, type Delta } from '../../shared/room/state.ts';
import type { StatusLines } from '../games/game-view.ts';
import { explain } from '../locales/refusals.ts';
import '../session/countdown.ts';
import { SessionView } from '../session/session-view.ts';
import type { Session } from '../session/session.ts';
import { lostCommands } from './lost-commands.ts';
import { activityView, puzzleOnShow, controllerOf } from './views.ts';
import './status.css';

const NO_LINES: StatusLines = { prompt: '', rules: '', remark: '' };

/** What the room itself has done to the board, whatever the game. */
function roomNews({ appearance, whoIs, connection }: Session, delta: Delta): (() => string) | undefined {
  if ('forActivity' in delta) return undefined;
  if (delta.type === 'rewound')
    return () => msg(str`The board was taken to ${appearance.turnName(turnOf(delta.board))}.`);
  // A lesson's prompt says what its board is for.
  if (delta.type === 'board-loaded')
    return connection.room.lesson || connection.room.exhibit
      ? undefined
      : () => msg('The host has set up the board.');
  if (delta.type === 'activity-cancelled') return () => msg('The host has cancelled the activity.');
  const discards = isBoardDelta(delta) ? delta.discards : undefined;
  if (discards?.what === 'clear') return () => msg('The host has cleared obstacles away.');
  if (!discards) return undefined;
  const name = discards.by === HOST ? undefined : whoIs(discards.by ?? '')?.name;
  return () => (name ? msg(str`${name} began the level again.`) : msg('The level begins again.'));
}

/** Three places beside the board: what I may do now, the standing rules, and what has just happened. */
@customElement('gr-status')
export class Status extends SessionView {
  #ownBoard: Board | undefined;

  protected override listen(): (() => void)[] {
    const { session } = this;
    const { connection, notices } = session;
    const announce = (news: (() => string) | undefined): void => news && notices.announce(news);
    return [
      connection.replica.applied.listen((delta, before) => {
        if (!session.followsRoom) return;
        if (delta.type === 'hint') notices.show(undefined);
        else if (!isBoardDelta(delta) || delta.discards) announce(roomNews(session, delta));
        else if (session.isLive && !runningActivity(before))
          announce(controllerOf(session).news?.(before.board, connection.state, delta));
      }),
      connection.updated.listen(() => {
        const [before, after] = [this.#ownBoard, session.ownBoard?.state];
        this.#ownBoard = after;
        if (before && after && turnOf(after) === turnOf(before) + 1)
          announce(controllerOf(session).news?.(before, after));
      }),
    ];
  }

  override render(): TemplateResult {
    const { session } = this;
    const { connection, notices } = session;
    const lines = this.#lines();
    const { vote, driver } = connection.room;
    const hasTurns = connection.seat !== null && !session.activity && !session.isFrozen;
    const endsAt = hasTurns && (vote?.closesAt ?? driver?.stint?.endsAt);
    const prompt = this.#restriction() ?? lines.prompt;
    const notice = notices.latest?.text() === prompt ? undefined : notices.latest;
    const lost = !notice?.code && lostCommands(session);
    const news =
      lines.isEnding && !notice?.code
        ? `${lines.remark} ${notice?.text() ?? ''}`
        : (notice?.text() ?? lines.remark);
    return html`
      <div class="prompt">
        ${endsAt ? html`<gr-countdown .session=${session} .until=${endsAt}></gr-countdown>` : nothing}
        <p role="status">${prompt}</p>
      </div>
      ${lines.rules ? html`<p class="rules">${lines.rules}</p>` : nothing}
      <p class="news" role="status">
        ${lost ? html`<span class="loud lost">${lost}</span>` : html`<span class=${notice?.code || lines.isEnding ? 'loud' : ''}>${news}</span>`}
      </p>
    `;
  }

  /** What keeps this viewer from playing, whatever the game would say. */
  #restriction(): string | undefined {
    const { scrubber, appearance, connection, writes, isHost, isFrozen, followsRoom } = this.session;
    if (scrubber.wanted !== undefined) {
      const turn = appearance.turnName(scrubber.wanted);
      return scrubber.run
        ? msg(str`Only you are looking at ${turn} of an earlier run.`)
        : msg(str`Only you are looking back at ${turn}.`);
    }
    if (writes && connection.status !== 'live') return msg('Wait for the connection to come back.');
    const { ahead } = connection.room;
    if (ahead && followsRoom) return msg(str`Running ahead to ${appearance.turnName(ahead.to)}…`);
    if (!isFrozen) return undefined;
    return writes && !isHost ? explain('frozen') : msg('The players are frozen.');
  }

  #lines(): StatusLines {
    const { session } = this;
    const { activity } = session;
    const onWall = session.connection.seat === null ? puzzleOnShow(session) : undefined;
    if (onWall) {
      if (session.wall?.tiles.length === 0 && !onWall.results)
        return { ...NO_LINES, prompt: msg('Nobody has joined yet.') };
      const isChoosing = session.isHost && !onWall.spotlight && !onWall.results;
      return { ...NO_LINES, prompt: isChoosing ? msg('Choose a board to put it on the projector.') : '' };
    }
    const lines = session.showsResults ? NO_LINES : controllerOf(session).status(session.board);
    if (!activity) return lines;
    return activityView(activity.kind)?.status(session, activity, lines) ?? NO_LINES;
  }
}
