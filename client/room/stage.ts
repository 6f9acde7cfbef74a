import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import { turnOf, type Board } from '../../shared/games/models.ts';
import type { Cell } from '../../shared/grid.ts';
import '../board/board.ts';
import type { BoardView } from '../board/board.ts';
import type { BoardController, StageContent } from '../games/game-view.ts';
import { explain } from '../locales/refusals.ts';
import { SessionView } from '../session/session-view.ts';
import { statusLine } from '../session/status.ts';
import './stage.css';
import { activityView, controlsOf } from './views.ts';

/** The board that a session is looking at, with a line below it that says what is going on. */
@customElement('gr-stage')
export class Stage extends SessionView {
  @query('gr-board') private view!: BoardView | null;
  #controller: BoardController<Board> | undefined;

  protected override listen(): (() => void)[] {
    return [this.session.bumped.listen((id, towards) => this.view?.animator.nudge(id, towards))];
  }

  override render(): TemplateResult {
    const { session } = this;
    const { board, connection, historyVersion } = session;
    const { scene, mode, status, onCell, pictureId } = this.#content(board);
    const sequence = [historyVersion, connection.ownBoard?.contest.id, scene.rows, pictureId].join();
    return html`
      <gr-board
        class=${connection.status}
        .scene=${{ ...scene, frame: { sequence, number: turnOf(board) } }}
        .mode=${mode}
        .zoomable=${connection.role !== 'screen'}
        @cell=${({ detail }: CustomEvent<Cell>) => onCell?.(detail)}
      ></gr-board>
      ${statusLine(session, this.#situation() ?? status)}
    `;
  }

  #situation(): string | undefined {
    const { scrubber, appearance, connection, isHost } = this.session;
    if (scrubber.wanted !== undefined)
      return msg(str`Only you are looking back at ${appearance.turnName(scrubber.wanted)}.`);
    if (!connection.room.settings.frozen) return undefined;
    return isHost ? msg('The players are frozen.') : explain('frozen');
  }

  /** What the game shows, as the activity on show changes it. */
  #content(board: Board): StageContent {
    const { session } = this;
    const content = (this.#controller ??= controlsOf(session).controller(session)).stage(board);
    const { activity } = session.connection.room;
    if (!activity?.shown) return content;
    // Until the activity's view has come, a tap might be taken for what it would mean without the activity.
    return (
      activityView(activity.kind)?.stage(session, activity, content) ?? {
        ...content,
        mode: 'show',
        status: '',
      }
    );
  }
}
