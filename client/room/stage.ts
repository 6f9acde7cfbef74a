import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import { turnOf, type Board } from '../../shared/games/models.ts';
import type { Cell } from '../../shared/grid.ts';
import '../board/board.ts';
import type { BoardView } from '../board/board.ts';
import { bannerSign } from '../components/banner.ts';
import { icon } from '../components/icons.ts';
import type { StageContent } from '../games/game-view.ts';
import { SessionView } from '../session/session-view.ts';
import type { Session } from '../session/session.ts';
import { activityView, controllerOf } from './views.ts';
import './stage.css';

/** The sign over a board or a wall while the players are frozen. The status says the same in words. */
export function frozenSign({ isFrozen }: Session): TemplateResult | typeof nothing {
  if (!isFrozen) return nothing;
  return html`<p class="frozen" aria-hidden="true">${icon('freeze')}<span>${msg('Frozen')}</span></p>`;
}

/** The board that a session is looking at. */
@customElement('gr-stage')
export class Stage extends SessionView {
  @query('gr-board') private view!: BoardView | null;

  protected override listen(): (() => void)[] {
    return [this.session.bumped.listen((id, towards) => this.view?.animator.nudge(id, towards))];
  }

  override render(): TemplateResult {
    const { session } = this;
    const { board, connection, historyVersion, scrubber } = session;
    const { scene, mode, onCell, pictureId, banner } = this.#content(board);
    const sequence = [
      historyVersion,
      scrubber.run?.seq,
      session.ownBoard?.activity.id,
      board.game,
      scene.rows,
      pictureId,
    ].join();
    return html` <gr-board
        class="${connection.status} ${session.isFrozen ? 'iced' : ''}"
        .scene=${{ ...scene, frame: { sequence, number: turnOf(board) } }}
        .mode=${mode}
        .zoomable=${connection.role !== 'screen'}
        @cell=${({ detail }: CustomEvent<Cell>) => onCell?.(detail)}
      ></gr-board>
      ${frozenSign(session)}${bannerSign(banner)}`;
  }

  /** What the game shows, as the activity on show changes it. */
  #content(board: Board): StageContent {
    const { session } = this;
    const content = controllerOf(session).stage(board);
    const { activity } = session;
    if (!activity) return content;
    const view = activityView(activity.kind);
    // Until the activity's view has come, a tap might be taken for what it would mean without the activity.
    return view ? (view.stage?.(session, activity, content) ?? content) : { ...content, mode: 'show' };
  }
}
