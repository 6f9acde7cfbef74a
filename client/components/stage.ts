import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import { runningActivity } from '../../shared/activities/running.ts';
import { turnOf, type Board } from '../../shared/games/models.ts';
import type { Cell } from '../../shared/grid.ts';
import { withPredict } from '../activities/predict.ts';
import '../board/board.ts';
import type { BoardView } from '../board/board.ts';
import type { Play } from '../games/play.ts';
import { PLAYS } from '../games/plays.ts';
import { explain } from '../locales/refusals.ts';
import './stage.css';
import { statusLine } from './status.ts';
import { RoomView } from './view.ts';

/** The board that a session is looking at, with a line below it that says what is going on. */
@customElement('gr-stage')
export class Stage extends RoomView {
  @query('gr-board') private view!: BoardView | null;
  #play: Play | undefined;

  protected override listen(): (() => void)[] {
    return [this.session.bumped.listen((id, towards) => this.view?.animator.nudge(id, towards))];
  }

  override render(): TemplateResult {
    const { session } = this;
    const { board, connection, cuts } = session;
    this.#play ??= new PLAYS[board.game](session);
    const { scene, mode, status } = withPredict(session, this.#play.stage(board));
    const reel = [cuts, connection.ownBoard?.contest.id, scene.rows, levelOf(board)].join();
    return html`
      <gr-board
        class=${connection.status}
        .scene=${{ ...scene, frame: { reel, number: turnOf(board) } }}
        .mode=${mode}
        .zoomable=${connection.role !== 'screen'}
        @cell=${({ detail }: CustomEvent<Cell>) => this.#tap(detail)}
      ></gr-board>
      ${statusLine(session, this.#situation() ?? status)}
    `;
  }

  #situation(): string | undefined {
    const { scrubber, look, connection, isHost } = this.session;
    if (scrubber.wanted !== undefined)
      return msg(str`Only you are looking back at ${look.turnName(scrubber.wanted)}.`);
    if (!connection.room.settings.frozen) return undefined;
    return isHost ? msg('The players are frozen.') : explain('frozen');
  }

  #tap(cell: Cell): void {
    const { connection, board, writes } = this.session;
    const isGuess =
      writes && connection.seat !== null && runningActivity(connection.room)?.kind === 'predict';
    void (isGuess ? this.session.send({ type: 'guess', guess: cell }) : this.#play?.tap?.(board, cell));
  }
}

/** A new level is a new picture, not a move. */
function levelOf(board: Board): number {
  return 'level' in board ? board.level : 0;
}
