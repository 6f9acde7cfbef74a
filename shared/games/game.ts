import type { ZodType } from 'zod';
import type { Cell, Size } from '../grid.ts';
import type { ScenarioLimits } from '../scenario/limits.ts';

/** Something that stands on a board. Its id lasts as long as it does. */
export interface Piece extends Cell {
  readonly id: string;
  readonly kind: string;
}

/** One row of a room's history, in the order of {@link GameModel.columns}. */
export type Measures = readonly (number | string | null)[];

/** The half of a game that holds no rules. It is all that a replica needs, and so all that the client library loads. */
export interface GameModel<Board, Delta> {
  /** Carries out what was decided. Throws {@link UnknownDelta} for a delta that it has never heard of. */
  apply(board: Board, delta: Delta): Board;
  /** The epoch, or the count of robot commands. Only a rewind lowers it. */
  turn(board: Board): number;
  size(board: Board): Size;
  pieces(board: Board): Piece[];
  /** The headings of the history. The first is the turn. */
  readonly columns: readonly string[];
  /** The history's row for a board, given the delta that led to it. */
  measure(board: Board, delta?: Delta): Measures;
  /** Whether players share one thing to steer, and so may need to take turns. */
  readonly isDriven: boolean;
  /** The board for a terminal. */
  text(board: Board): string;
  /** Lets the game's most frequent delta travel as a bare string. */
  readonly shorthand?: {
    pack(delta: Delta): string | undefined;
    unpack(text: string): Delta;
  };
}

/** What someone asks for when they begin a game. */
export interface Setup {
  readonly preset?: string | undefined;
  /** A file's bytes, its text, or its parsed JSON. */
  readonly scenario?: unknown;
  readonly rules?: string | undefined;
  readonly seed?: number | undefined;
  readonly limits?: ScenarioLimits;
}

/** What a room tells the rules about the circumstances of a command. */
export interface Conditions {
  readonly author?: string;
  /** The turns after which an edit wears off. */
  readonly melt?: number | null;
  /** How many of this author's edits may stand at once. */
  readonly budget?: number | null;
}

/** What a command does, as far as permissions care: change the scenery, move time on, or steer. */
export type Action = 'edit' | 'advance' | 'drive';

/** All that rooms, the store and the transport know of a game. Every method is pure. */
export interface Game<Board, Command, Delta> extends GameModel<Board, Delta> {
  /** The schema of each command, by its type. */
  readonly commands: Readonly<Record<string, ZodType<Command>>>;
  /** The first board. `luck` is the seed to use if the setup names none. */
  start(setup: Setup, luck: number): Board;
  action(command: Command): Action;
  /** The rules. Throws a `Refusal` when they say no. */
  decide(board: Board, command: Command, conditions: Conditions): Delta;
  /** What auto-play and hints would do next; nothing if the game cannot be carried on. */
  suggest(board: Board): Command | undefined;
  /** Takes back everyone's edits, or one author's. */
  clear?(board: Board, author?: string): Delta;
  /** The first board with the edits of the present one. */
  withEdits?(first: Board, present: Board): Board;
}

/** A delta from a later version, or a damaged one. */
export class UnknownDelta extends Error {
  constructor(delta: never) {
    super(`Unknown kind of entry: ${JSON.stringify(delta).slice(0, 80)}`);
  }
}
