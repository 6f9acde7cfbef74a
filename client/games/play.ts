import type { Board } from '../../shared/games/models.ts';
import type { Cell } from '../../shared/grid.ts';
import type { BoardView } from '../board/board.ts';
import type { Scene } from '../board/scene.ts';

/** What goes on the stage: the picture, what choosing a cell does, and a line about the situation. */
export interface Staging {
  readonly scene: Scene;
  readonly mode: BoardView['mode'];
  readonly status: string;
}

/** How a game is played on one page. */
export interface Play<Played extends Board = Board> {
  stage(board: Played): Staging;
  tap?(board: Played, cell: Cell): void | Promise<void>;
}
