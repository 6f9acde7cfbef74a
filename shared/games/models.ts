import { Refusal } from '../refusal.ts';
import type { Action, GameModel, Typed } from './game.ts';
import { jewelsModel } from './jewels/model.ts';
import { oceanModel } from './ocean/model.ts';

/** The rule-free half of every game. All the types below follow from this list. */
const MODELS = {
  ocean: oceanModel,
  jewels: jewelsModel,
};

/** The public name of a game. */
export type GameName = keyof typeof MODELS;

/** The board, the commands and the entries of a game. */
export type GameTypes<Name extends GameName> = {
  [Each in GameName]: (typeof MODELS)[Each] extends GameModel<infer Board, infer Command, infer Delta>
    ? { board: Board; command: Command; delta: Delta }
    : never;
}[Name];

/** The `state` that programs see. Tell the games apart by `game`. */
export type Board<Name extends GameName = GameName> = GameTypes<Name>['board'];
/** A command of any game. */
export type GameCommand = GameTypes<GameName>['command'];
/** A change to a board of any game. */
export type BoardDelta = GameTypes<GameName>['delta'];

/** A model whose own types have been forgotten. Hand it only its own boards and entries. */
export interface AnyGameModel extends Omit<GameModel<Board, GameCommand, BoardDelta>, 'actions'> {
  readonly actions: Readonly<Record<string, Action>>;
}

/** Whether a word from outside names a game. */
export function isGameName(name: unknown): name is GameName {
  return typeof name === 'string' && Object.hasOwn(MODELS, name);
}

/** The names of all games, in the order in which they are offered. */
export const GAME_NAMES: readonly GameName[] = Object.keys(MODELS).filter(isGameName);

/** The rule-free half of a board's game. */
export function modelOf({ game }: Pick<Board, 'game'>): AnyGameModel {
  return MODELS[game];
}

/** A board's epoch, or its count of robot commands. */
export function turnOf(board: Board): number {
  return modelOf(board).turn(board);
}

/** The board after a delta of its own game. */
export function applyToBoard(board: Board, delta: BoardDelta): Board {
  return modelOf(board).apply(board, delta);
}

/** Whether a command belongs to some game, rather than to the room. */
export function isGameCommand(command: Typed): command is GameCommand {
  return GAME_NAMES.some((name) => Object.hasOwn(MODELS[name].actions, command.type));
}

/** What a command does on a board. Refuses a command of another game. */
export function actionOf(board: Board, { type }: GameCommand): Action {
  const action = modelOf(board).actions[type];
  if (action) return action;
  throw new Refusal('wrong-game', `"${type}" is not a command of the ${board.game} game.`);
}

/** Whether a board's game has a command of this kind. Only where something is driven do players take turns. */
export function hasAction(board: Board, action: Action): boolean {
  return Object.values(modelOf(board).actions).includes(action);
}
