import { Refusal } from '../refusal.ts';
import { arenaModel } from './arena/model.ts';
import type { Arena, ArenaCommand, ArenaDelta } from './arena/state.ts';
import type { Action, GameModel, Typed } from './game.ts';
import { jewelsModel } from './jewels/model.ts';
import type { Jewels, JewelsCommand, JewelsDelta } from './jewels/state.ts';
import { oceanModel } from './ocean/model.ts';
import type { Ocean, OceanCommand, OceanDelta } from './ocean/state.ts';

/** The board, the commands and the entries of each game. */
export interface GameTypes {
  ocean: { board: Ocean; command: OceanCommand; delta: OceanDelta };
  jewels: { board: Jewels; command: JewelsCommand; delta: JewelsDelta };
}

/** The same for every kind of board, with those that only an activity brings, and whose rules are that activity's. */
export interface BoardTypes extends GameTypes {
  arena: { board: Arena; command: ArenaCommand; delta: ArenaDelta };
}

/** The public name of a game that a room can be made with. */
export type GameName = keyof GameTypes;
/** The `game` of any board. */
export type BoardName = keyof BoardTypes;
/** The `state` that programs see. Tell the games apart by `game`. */
export type Board<Name extends BoardName = BoardName> = BoardTypes[Name]['board'];
/** A command of a game. */
export type GameCommand<Name extends BoardName = BoardName> = BoardTypes[Name]['command'];
/** A change to a board of a game. */
export type BoardDelta<Name extends BoardName = BoardName> = BoardTypes[Name]['delta'];

type ModelOf<Name extends BoardName> = GameModel<Board<Name>, GameCommand<Name>, BoardDelta<Name>>;

/** The rule-free half of every game. */
const MODELS: { [Name in GameName]: ModelOf<Name> } = {
  ocean: oceanModel,
  jewels: jewelsModel,
};

const BOARD_MODELS: { [Name in BoardName]: ModelOf<Name> } = { ...MODELS, arena: arenaModel };

/** Whether a word from outside names a game. */
export function isGameName(name: unknown): name is GameName {
  return typeof name === 'string' && Object.hasOwn(MODELS, name);
}

/** The names of all games, in the order in which they are offered. */
export const GAME_NAMES: readonly GameName[] = Object.keys(MODELS).filter(isGameName);

/** The rule-free half of a board's game. */
export function modelOf<Name extends BoardName>({ game }: { readonly game: Name }): ModelOf<Name> {
  return BOARD_MODELS[game];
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
  const action: Action | undefined = modelOf(board).actions[type];
  if (action) return action;
  throw new Refusal('wrong-game', `"${type}" is not a command of the ${board.game} game.`);
}

/** Whether a board's game has a command of this kind. Only where something is driven do players take turns. */
export function hasAction(board: Board, action: Action): boolean {
  return Object.values(modelOf(board).actions).includes(action);
}

/** Refuses a board that is not of the game that something needs. */
export function checkGame<Name extends BoardName>(
  board: Board,
  game: Name,
  what: string,
): asserts board is Board<Name> {
  if (board.game !== game)
    throw new Refusal(
      'wrong-game',
      `${what} needs a board of the ${game} game, and this is of the ${board.game} game.`,
    );
}
