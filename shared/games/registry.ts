import { Refusal } from '../refusal.ts';
import { SCENARIO_LIMITS, type ScenarioLimits } from '../scenario/limits.ts';
import { excerpt, Problems, withEncodingAdvice, type Problem } from '../scenario/problems.ts';
import { checkExport, openScenario } from '../scenario/source.ts';
import type { AutoPlayed, Conditions, Game, NamedLimits, StartOptions } from './game.ts';
import { jewels } from './jewels/game.ts';
import {
  actionOf,
  applyToBoard,
  GAME_NAMES,
  isGameName,
  modelOf,
  type Board,
  type BoardName,
  type BoardDelta,
  type GameCommand,
  type GameName,
} from './models.ts';
import { ocean } from './ocean/game.ts';
import { arenaTerminal } from './arena/terminal.ts';

type GameOf<Name extends BoardName> = Game<Board<Name>, GameCommand<Name>, BoardDelta<Name>>;

/** Every game, with its rules. Each takes only its own boards. */
export const GAMES: { readonly [Name in GameName]: GameOf<Name> } = {
  ocean,
  jewels,
};

/** A board that an activity brings needs no more than a way to be shown and played in a terminal. */
const LENT_TERMINALS: { readonly [Name in BoardName]?: GameOf<Name>['terminal'] } = { arena: arenaTerminal };

function onlyLent(game: BoardName): Refusal {
  return new Refusal('wrong-game', `That board belongs to an activity (${game}), and exists only in that.`);
}

/** Refuses a board that is only lent by an activity, and cannot be played, kept or copied without it. */
export function checkOwnGame(game: BoardName): asserts game is GameName {
  if (!isGameName(game)) throw onlyLent(game);
}

/** The rules of a board's game. Refuses a board that has none of its own. */
export function gameOf<Name extends BoardName>({ game }: { readonly game: Name }): GameOf<Name> {
  const rules: { readonly [Each in BoardName]?: GameOf<Each> } = GAMES;
  const found = rules[game];
  if (!found) throw onlyLent(game);
  return found;
}

/** How a terminal shows and plays a board. */
export function terminalOf<Name extends BoardName>(board: { readonly game: Name }): GameOf<Name>['terminal'] {
  return LENT_TERMINALS[board.game] ?? gameOf(board).terminal;
}

/** What someone asks for when they begin a game. */
export interface Setup {
  readonly preset?: string | undefined;
  /** A file's text, or its parsed JSON. */
  readonly scenario?: unknown;
  readonly rules?: string | undefined;
  readonly seed?: number | undefined;
  readonly size?: StartOptions['size'];
  readonly parameters?: StartOptions['parameters'];
}

function checkRuleSet(name: GameName, rules: string | undefined): void {
  const { ruleSets } = GAMES[name];
  if (rules === undefined || ruleSets.includes(rules)) return;
  if (ruleSets.length === 0) throw new Refusal('bad-request', `The ${name} has no rules to choose from.`);
  throw new Refusal('bad-request', `There are no rules "${rules}". Try ${ruleSets.join(', ')}.`);
}

/** The preset that is asked for, by its name or by its parameters. Refuses parameters that make no sense, by name. */
function presetFor(game: GameName, { preset, scenario, parameters = {} }: Setup): string | undefined {
  const { adjustable } = GAMES[game];
  const known = new Map(Object.entries(adjustable?.parameters ?? {}));
  for (const [name, value] of Object.entries(parameters)) {
    const [least, most] = known.get(name)?.bounds ?? [];
    if (least === undefined || most === undefined)
      throw new Refusal(
        'bad-request',
        `The ${game} game has no parameter "${excerpt(name)}". It has ${[...known.keys()].join(', ') || 'none'}.`,
      );
    if (!Number.isInteger(value) || value < least || value > most)
      throw new Refusal(
        'bad-request',
        `${name} is ${value}, but must be a whole number from ${least} to ${most}.`,
      );
    if (scenario !== undefined || (preset ?? adjustable?.preset) !== adjustable?.preset)
      throw new Refusal('bad-request', `${name} goes only with the preset "${adjustable?.preset}".`);
  }
  return Object.keys(parameters).length > 0 ? adjustable?.preset : preset;
}

/** A game's first board, and what its maker should know about it. */
export interface Opening {
  readonly board: Board;
  /** The seed that repeats it, if it came from one. */
  readonly seed: number | null;
  /** The lines of its scenario that have figures and were not used. */
  readonly unread: readonly Problem[];
}

/** Begins a game, from a preset or a scenario. */
export function openGame(
  name: GameName,
  setup: Setup,
  randomSeed: number,
  limits: ScenarioLimits & NamedLimits = { ...SCENARIO_LIMITS },
): Opening {
  const { scenario, rules, seed, size, parameters } = setup;
  const preset = presetFor(name, setup);
  checkRuleSet(name, rules);
  const game = gameOf<BoardName>({ game: name });
  const options = { rules, seed, randomSeed, limits, size, parameters };
  const problems = new Problems();
  const opening = (board: Board, chosen?: string): Opening => ({
    board,
    seed: game.seedOf?.(board, chosen, options) ?? null,
    unread: problems.unread,
  });
  if (scenario !== undefined) {
    if (preset !== undefined) throw new Refusal('bad-request', 'Give a preset or a scenario, not both.');
    return withEncodingAdvice(scenario, () => {
      const source = openScenario(scenario, limits, problems);
      const otherGames = GAME_NAMES.filter((other) => other !== name);
      checkExport(source, otherGames);
      return opening(game.read(source, options, problems));
    });
  }
  const chosen = preset ?? game.defaultPreset(options);
  const make = Object.hasOwn(game.presets, chosen) ? game.presets[chosen] : undefined;
  if (make) return opening(make(options), chosen);
  throw new Refusal(
    'bad-request',
    `There is no preset "${chosen}". Try ${Object.keys(game.presets).join(', ')}.`,
  );
}

/** The first board alone. */
export function startGame(...setup: Parameters<typeof openGame>): Board {
  return openGame(...setup).board;
}

/** Runs a board's rules on a command. Refuses a command of another game. */
export function decideMove(board: Board, command: GameCommand, conditions: Conditions = {}): BoardDelta {
  actionOf(board, command);
  return gameOf(board).decide(board, command, conditions);
}

/** Whether finding a board's next move takes a solver, and so may be slow. */
export function hasSolver(board: Board): boolean {
  return gameOf(board).autoPlay.kind === 'solver';
}

/** What auto-play and hints would do next; nothing if the game cannot be carried on. */
export function nextMove(board: Board): GameCommand | undefined {
  const { autoPlay } = gameOf(board);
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
