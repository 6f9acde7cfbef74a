import { Refusal } from '../refusal.ts';
import type { Game } from './game.ts';
import { jewels } from './jewels/game.ts';
import type { Board, BoardDelta, GameCommand, GameName } from './models.ts';
import { ocean } from './ocean/game.ts';

/** A game whose own types have been forgotten. Hand it only its own boards and commands. */
export type AnyGame = Game<Board, GameCommand, BoardDelta>;

/** Every game, with its rules. */
export const GAMES: Record<GameName, AnyGame> = { ocean, jewels };

/** Whether a word from outside names a game. */
export function isGameName(name: unknown): name is GameName {
  return typeof name === 'string' && Object.hasOwn(GAMES, name);
}

/** Whether a command belongs to some game, rather than to the room. */
export function isGameCommand(command: { readonly type: string }): command is GameCommand {
  return Object.values(GAMES).some((game) => Object.hasOwn(game.commands, command.type));
}

/** The board's game, having checked that the command is one of its own. */
export function gameFor(board: Board, command: GameCommand): AnyGame {
  const game = GAMES[board.game];
  if (Object.hasOwn(game.commands, command.type)) return game;
  throw new Refusal('wrong-game', `"${command.type}" is not a command of the ${board.game} game.`);
}

/** Whether a game is not won, and no way to win it can be found. */
export function isUnwinnable(board: Board): boolean {
  const isWon = 'status' in board && board.status === 'won';
  return !isWon && !GAMES[board.game].suggest(board);
}
