import type { GameModel } from './game.ts';
import { jewelsModel } from './jewels/model.ts';
import type { Jewels, JewelsCommand, JewelsDelta } from './jewels/state.ts';
import { oceanModel } from './ocean/model.ts';
import type { Ocean, OceanCommand, OceanDelta } from './ocean/state.ts';

/** The `state` that programs see. Tell the games apart by `game`. */
export type Board = Ocean | Jewels;
/** A command of any game. */
export type GameCommand = OceanCommand | JewelsCommand;
/** A change to a board of any game. */
export type BoardDelta = OceanDelta | JewelsDelta;
/** The public name of a game. */
export type GameName = Board['game'];

const MODELS: Record<GameName, GameModel<Board, BoardDelta>> = { ocean: oceanModel, jewels: jewelsModel };

/** The rule-free half of a board's game. */
export function modelOf(board: Board): GameModel<Board, BoardDelta> {
  return MODELS[board.game];
}

/** A board's epoch, or its count of robot commands. */
export function turnOf(board: Board): number {
  return modelOf(board).turn(board);
}

/** The board after a delta of its own game. */
export function applyToBoard(board: Board, delta: BoardDelta): Board {
  return modelOf(board).apply(board, delta);
}
