import type { ZodType } from 'zod';
import { Refusal } from '../refusal.ts';
import { SCENARIO_LIMITS, type ScenarioLimits } from '../scenario/limits.ts';
import { checkExport, openScenario } from '../scenario/source.ts';
import type { AutoPlayed, Conditions, Game, NamedLimits } from './game.ts';
import { jewels } from './jewels/game.ts';
import {
  actionOf,
  applyToBoard,
  GAME_NAMES,
  modelOf,
  type Board,
  type BoardDelta,
  type GameCommand,
  type GameName,
  type GameTypes,
} from './models.ts';
import { ocean } from './ocean/game.ts';

const REGISTRY: {
  [Name in GameName]: Game<Board<Name>, GameTypes<Name>['command'], GameTypes<Name>['delta']>;
} = {
  ocean,
  jewels,
};

/** A game whose own types have been forgotten. Hand it only its own boards and commands. */
export interface AnyGame extends Omit<Game<Board, GameCommand, BoardDelta>, 'actions' | 'commands'> {
  readonly commands: Readonly<Record<string, ZodType<GameCommand>>>;
}

/** Every game, with its rules. */
export const GAMES: Readonly<Record<GameName, AnyGame>> = REGISTRY;

/** What someone asks for when they begin a game. */
export interface Setup {
  readonly preset?: string | undefined;
  /** A file's text, or its parsed JSON. */
  readonly scenario?: unknown;
  readonly rules?: string | undefined;
  readonly seed?: number | undefined;
}

function checkRuleSet(name: GameName, rules: string | undefined): void {
  const { ruleSets } = GAMES[name];
  if (rules === undefined || ruleSets.includes(rules)) return;
  if (ruleSets.length === 0) throw new Refusal('bad-request', `The ${name} has no rules to choose from.`);
  throw new Refusal('bad-request', `There are no rules "${rules}". Try ${ruleSets.join(', ')}.`);
}

/** The first board of a game, from a preset or a scenario. */
export function startGame(
  name: GameName,
  { preset, scenario, rules, seed }: Setup,
  randomSeed: number,
  limits: ScenarioLimits & NamedLimits = { ...SCENARIO_LIMITS },
): Board {
  checkRuleSet(name, rules);
  const game = GAMES[name];
  const options = { rules, seed, randomSeed, limits };
  if (scenario !== undefined) {
    if (preset !== undefined) throw new Refusal('bad-request', 'Give a preset or a scenario, not both.');
    const source = openScenario(scenario, limits);
    const otherGames = GAME_NAMES.filter((other) => other !== name);
    checkExport(source, otherGames);
    return game.read(source, options);
  }
  const chosen = preset ?? game.defaultPreset(options);
  const make = Object.hasOwn(game.presets, chosen) ? game.presets[chosen] : undefined;
  if (make) return make(options);
  throw new Refusal(
    'bad-request',
    `There is no preset "${chosen}". Try ${Object.keys(game.presets).join(', ')}.`,
  );
}

/** Runs a board's rules on a command. Refuses a command of another game. */
export function decideMove(board: Board, command: GameCommand, conditions: Conditions = {}): BoardDelta {
  actionOf(board, command);
  return GAMES[board.game].decide(board, command, conditions);
}

/** Whether finding a board's next move takes a solver, and so may be slow. */
export function hasSolver({ game }: Board): boolean {
  return GAMES[game].autoPlay.kind === 'solver';
}

/** What auto-play and hints would do next; nothing if the game cannot be carried on. */
export function nextMove(board: Board): GameCommand | undefined {
  const { autoPlay } = GAMES[board.game];
  return autoPlay.kind === 'step' ? autoPlay.command : autoPlay.solve(board)?.[0];
}

/** Whether a game is not won, and no way to win it can be found. */
export function isUnwinnable(board: Board): boolean {
  return modelOf(board).ending(board) !== 'won' && !nextMove(board);
}

/** Lets a board play by itself for so many turns, or until it cannot go on. */
export function autoPlay(start: Board, turns: number, conditions: Conditions): AutoPlayed<Board, BoardDelta> {
  const deltas: BoardDelta[] = [];
  let board = start;
  while (deltas.length < turns) {
    const command = nextMove(board);
    if (!command) break;
    const delta = decideMove(board, command, conditions);
    deltas.push(delta);
    board = applyToBoard(board, delta);
  }
  return { deltas, board };
}
