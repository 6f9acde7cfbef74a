import type { ZodType } from 'zod';
import type { Cell, Size } from '../grid.ts';
import type { Problems } from '../scenario/problems.ts';
import type { Source } from '../scenario/source.ts';

/** Something that stands on a board. Its id lasts as long as it does. */
export interface Piece extends Cell {
  readonly id: string;
  readonly kind: string;
}

/** One row of a room's history, in the order of {@link GameModel.columns}. */
export type Measures = readonly (number | string | null)[];

/** What a command does, as far as permissions care: change the scenery, move time on, or steer. */
export type Action = 'edit' | 'advance' | 'drive';

/** What every command and every entry has. */
export interface Typed {
  readonly type: string;
}

/** The half of a game that holds no rules. It is all that a replica needs, and so all that the client library loads. */
export interface GameModel<Board, Command extends Typed, Delta> {
  /** The game's commands, and what each does. No two games may have a command of the same name. */
  readonly actions: Readonly<Record<Command['type'], Action>>;
  /** Carries out what was decided. Throws {@link UnknownDelta} for a delta that it has never heard of. */
  readonly apply: (board: Board, delta: Delta) => Board;
  /** The epoch, or the count of robot commands. Only a rewind lowers it. */
  readonly turn: (board: Board) => number;
  /** How the game has ended; nothing while it goes on. */
  readonly ending: (board: Board) => 'won' | 'lost' | undefined;
  readonly size: (board: Board) => Size;
  readonly pieces: (board: Board) => Piece[];
  /** The headings of the history. The first is the turn. */
  readonly columns: readonly string[];
  /** The history's row for a board, given the delta that led to it. */
  readonly measure: (board: Board, delta?: Delta) => Measures;
  /**
   * A turn's row is stored as the turn begins. Where edits can change it afterwards, this gives the row as the turn
   * ended, from the next turn's row and the delta that began that.
   */
  readonly measureAtEnd?: (row: Measures, nextRow: Measures, nextDelta: Delta) => Measures;
  /** What sets one run of an experiment apart from another. Nothing for a board that is no experiment. */
  readonly conditions?: (board: Board) => Readonly<Record<string, number>> | undefined;
  /** The heading of each of those in a table. */
  readonly conditionColumns?: Readonly<Record<string, string>>;
  /** The letter that stands for a move in a route, if the game draws routes. */
  readonly letterOf?: (delta: Delta) => string;
  readonly shorthand?: Shorthand<Board, Delta>;
  readonly motion?: Motion<Board>;
}

/** Lets a game's most frequent deltas travel as bare strings, in which a seat is its place among the room's. */
export interface Shorthand<Board, Delta> {
  /** `board` is of the right size, but may be some moves further on. */
  readonly pack: (
    delta: Delta,
    board: Board,
    seats: readonly { readonly id: string }[],
  ) => string | undefined;
  /** `board` is the one to which the delta applies. */
  readonly unpack: (text: string, board: Board, seats: readonly { readonly id: string }[]) => Delta;
}

/** Lets a wall show a board that runs by itself for a few bytes a turn. */
export interface Motion<Board> {
  /** The kinds of piece that it covers. */
  readonly kinds: readonly string[];
  /** The turn and the places of those pieces, as digits from 0 to 63, of which few change in a turn. Nothing if they do not fit. */
  readonly pack: (start: Board, board: Board) => number[] | undefined;
  /** `start` at that turn, with those pieces in those places. A missing digit is 0. */
  readonly unpack: (start: Board, digits: readonly number[]) => Board;
}

/** The limits in force, by name. Each game and activity looks up those that it has declared. */
export type NamedLimits = Readonly<Record<string, number>>;

/** The choices with which a game begins. */
export interface StartOptions {
  /** One of the game's {@link Game.ruleSets}, if one was asked for. */
  readonly rules: string | undefined;
  /** The seed that was asked for, if any. */
  readonly seed: number | undefined;
  /** The seed to use when neither the request nor the scenario names one. */
  readonly randomSeed: number;
  readonly limits: NamedLimits;
  /** The numbers of the game's {@link Game.adjustable} preset that were given. They are within their bounds. */
  readonly parameters?: Readonly<Record<string, number>> | undefined;
  /** The least size of a board whose scenario names none. */
  readonly size?: Size | undefined;
}

/** A whole number of a preset that may be set. */
export interface Parameter {
  readonly bounds: readonly [least: number, most: number];
  readonly usual: number;
  /** Its line in `--help`. */
  readonly about: string;
}

/** What a room tells the rules about the circumstances of a command. */
export interface Conditions {
  readonly author?: string;
  /** The turns after which an edit wears off. */
  readonly melt?: number | null;
  /** How many of this author's edits may stand at once. */
  readonly budget?: number | null;
  /** The author may take back only their own edits. */
  readonly ownEditsOnly?: boolean;
}

/** How a game plays by itself: by repeating one command, or by following a solver, which also gives the hints. */
export type AutoPlay<Board, Command> =
  | { readonly kind: 'step'; readonly command: Command }
  | {
      readonly kind: 'solver';
      /** The commands that win, or nothing if none were found. It may be slow: a server runs it in a worker. */
      readonly solve: (board: Board) => readonly Command[] | undefined;
    };

/** Some turns that a board has played by itself, and the board after them. */
export interface AutoPlayed<Board, Delta> {
  readonly deltas: readonly Delta[];
  readonly board: Board;
}

/** A style that every terminal has. */
export type TerminalColour =
  'bold' | 'dim' | 'inverse' | 'red' | 'green' | 'yellow' | 'blueBright' | 'magenta' | 'cyan';

/** How `gridroom run` and `gridroom join` show and play a game. */
export interface TerminalGame<Board, Command> {
  /** The game's line in `gridroom run --help`. */
  readonly description: string;
  /** A line for each row of the board, and then one line of figures. */
  readonly text: (board: Board) => string;
  /** The colour of each symbol in the rows. */
  readonly colours: Readonly<Record<string, TerminalColour>>;
  readonly keys: ReadonlyMap<string, Command>;
  /** What the space bar sends. A game that has this gets a cursor, and must use one character for each cell. */
  readonly atCursor?: (board: Board, cursor: Cell) => Command;
  /** The keys, in words. */
  readonly help: string;
  /** A sentence about a game that has ended. */
  readonly outcome: (board: Board) => string | undefined;
}

/** All that rooms, the store, the sockets and the command line know of a game. Every function is pure. */
export interface Game<Board, Command extends Typed, Delta> extends GameModel<Board, Command, Delta> {
  /** The schema of each command, by its type. */
  readonly commands: Readonly<Record<Command['type'], ZodType<Command>>>;
  /** The rules. Throws a `Refusal` when they say no. */
  readonly decide: (board: Board, command: Command, conditions: Conditions) => Delta;
  readonly autoPlay: AutoPlay<Board, Command>;
  /** Whether a command would throw away progress, so that a room should be able to undo it. */
  readonly discardsWork?: (board: Board, command: Command) => boolean;
  /** Takes back everyone's edits, or one author's. */
  readonly clear?: (board: Board, author?: string) => Delta;
  /** The first board with the edits of the present one. */
  readonly withEdits?: (first: Board, present: Board) => Board;

  /** The sets of rules to choose from, the default first. Empty if there is no choice. */
  readonly ruleSets: readonly string[];
  /** The built-in boards. Making one must be quick, because a server does it on its main thread. */
  readonly presets: Readonly<Record<string, (options: StartOptions) => Board>>;
  readonly defaultPreset: (options: StartOptions) => string;
  /** The preset whose numbers can be set, by a request or by flags. Giving any of them means this preset. */
  readonly adjustable?: { readonly preset: string; readonly parameters: Readonly<Record<string, Parameter>> };
  /** The seed that repeats a board, if it came from one. `preset` is nothing for a scenario. */
  readonly seedOf?: (board: Board, preset: string | undefined, options: StartOptions) => number | undefined;
  /** Reads a scenario, or throws `BadScenario`. It may be slow: a server runs it in a worker. */
  readonly read: (source: Source, options: StartOptions, problems: Problems) => Board;
  /** The game's own limits, at their defaults. Each becomes a flag of `gridroom serve`. */
  readonly limits: NamedLimits;
  readonly terminal: TerminalGame<Board, Command>;
}

/** A delta from a later version, or a damaged one. */
export class UnknownDelta extends Error {
  constructor(delta: never) {
    super(`Unknown kind of entry: ${JSON.stringify(delta).slice(0, 80)}`);
  }
}
