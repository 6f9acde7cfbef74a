import { UnknownDelta, type Typed } from '../games/game.ts';
import { applyToBoard, modelOf, type Board, type BoardDelta, type GameCommand } from '../games/models.ts';
import type { Score } from './scores.ts';
import type { ActivityBase, WorkBase } from './state.ts';

/** An activity in which every player has their own copy of one puzzle, with undo. Their best attempt counts. */
export interface WithPuzzle extends ActivityBase {
  readonly puzzle: Board;
}

/** Whether an activity gives every player a board of their own. */
export function hasPuzzle<State extends ActivityBase>(
  activity: State | undefined,
): activity is Extract<State, WithPuzzle> {
  return activity !== undefined && 'puzzle' in activity;
}

/** What a player may send to their own board. */
export type OwnBoardCommand =
  | GameCommand
  | { readonly type: 'play'; readonly epochsPerSecond?: number }
  | { readonly type: 'pause' }
  | { readonly type: 'undo' }
  | { readonly type: 'rewind'; readonly to: number }
  | { readonly type: 'reset'; readonly keepObstacles?: boolean };

/** The types that all activities with own boards have in common. */
export interface OwnBoardTypes {
  readonly entry: never;
  readonly work: OwnState;
  readonly command: OwnBoardCommand;
  readonly workEntry: OwnDelta;
  readonly showCommand: never;
}

/** Where an attempt stands. Undo brings back all of it. */
export interface Attempt {
  readonly board: Board;
  /** The commands that led here since the last reset, undone ones aside. */
  readonly commands: number;
  readonly undoTo: number | null;
  /** A letter for each of those commands, in a game that draws routes. */
  readonly route: string;
}

/** A longer route is not drawn to its end. */
const LONGEST_ROUTE = 3000;

/** What a player's own log adds up to. */
export interface OwnState extends Attempt, WorkBase {
  /** The best attempt so far: its score, under the name that it is stored by, and the seq at which it ended. */
  readonly best: { readonly mark: Score; readonly seq: number };
  /** The speed at which it runs by itself. */
  readonly epochsPerSecond: number | null;
  /** How often the player has begun: at their first move, and again after starting over or undoing a run. */
  readonly attempts: number;
  /** Whether the latest attempt is still going on. */
  readonly isTrying: boolean;
}

/** Whether a seat's work is a board. */
export function isOwnBoard(work: WorkBase): work is OwnState {
  return 'board' in work;
}

/** One entry of a player's own log. None repeats the puzzle, which the room's log has. */
export type OwnDelta =
  | {
      readonly type: 'played';
      readonly delta: BoardDelta;
      readonly undoTo: number | null;
      readonly best?: OwnState['best'];
    }
  | ({
      readonly type: 'returned';
      readonly to: number;
      /** The fields in which the board that comes back differs from the puzzle. */
      readonly changes: object;
      /** Given if it is not the beginning of the present one. */
      readonly route?: string;
    } & Omit<Attempt, 'board' | 'route'>)
  | { readonly type: 'running'; readonly epochsPerSecond: number | null }
  | { readonly type: 'sealed' };

/** Whether an entry of a seat's own log is one that a board can carry out. */
export function isOwnDelta(entry: Typed): entry is OwnDelta {
  return ['played', 'returned', 'running', 'sealed'].includes(entry.type);
}

/** The board that every player begins with. */
export function newOwnBoard({ puzzle }: WithPuzzle): OwnState {
  return {
    board: puzzle,
    commands: 0,
    undoTo: null,
    route: '',
    best: { mark: { score: null }, seq: 0 },
    epochsPerSecond: null,
    sealed: false,
    attempts: 0,
    isTrying: false,
  };
}

/** Carries out one entry of a player's own log. */
export function applyOwn({ puzzle }: WithPuzzle, own: OwnState, delta: OwnDelta): OwnState {
  switch (delta.type) {
    case 'played': {
      const board = applyToBoard(own.board, delta.delta);
      const letter = (own.route.length < LONGEST_ROUTE && modelOf(board).letterOf?.(delta.delta)) || '';
      return {
        ...own,
        board,
        route: own.route + letter,
        commands: own.commands + 1,
        undoTo: delta.undoTo,
        best: delta.best ?? own.best,
      };
    }
    case 'returned': {
      const board = { ...puzzle, ...delta.changes };
      const { commands, undoTo, route = own.route.slice(0, commands) } = delta;
      const isTrying = own.isTrying && commands > 0 && own.commands - commands <= 1;
      return { ...own, board, commands, undoTo, route, epochsPerSecond: null, isTrying };
    }
    case 'running':
      return { ...own, epochsPerSecond: delta.epochsPerSecond };
    case 'sealed':
      return { ...own, sealed: true };
    default:
      throw new UnknownDelta(delta);
  }
}
