import { UnknownDelta } from '../games/game.ts';
import { applyToBoard, type Board, type BoardDelta } from '../games/models.ts';
import type { Contest, Mark } from './state.ts';

/** Where an attempt stands. Undo brings back all of it. */
export interface Attempt {
  readonly board: Board;
  /** The commands that led here since the last reset, undone ones aside. */
  readonly commands: number;
  readonly undoTo: number | null;
}

/** What a player's own log adds up to. */
export interface OwnState extends Attempt {
  /** The best attempt so far, and the seq at which it ended. */
  readonly best: { readonly mark: Mark; readonly seq: number };
  /** The speed at which it runs by itself. */
  readonly epochsPerSecond: number | null;
  /** The activity is over. Being an entry of this log, the end is ordered against every command. */
  readonly sealed: boolean;
}

/** One entry of a player's own log. */
export type OwnDelta =
  | { readonly type: 'opened'; readonly own: OwnState }
  | {
      readonly type: 'played';
      readonly delta: BoardDelta;
      readonly undoTo: number | null;
      readonly best?: OwnState['best'];
    }
  | ({ readonly type: 'returned'; readonly to: number } & Attempt)
  | { readonly type: 'running'; readonly epochsPerSecond: number | null }
  | { readonly type: 'sealed' };

/** The board that every player begins with. */
export function newOwnBoard({ puzzle, kind }: Contest): OwnState {
  const mark = kind === 'race' ? { score: null, bagValue: 0 } : { score: null };
  return {
    board: puzzle,
    commands: 0,
    undoTo: null,
    best: { mark, seq: 0 },
    epochsPerSecond: null,
    sealed: false,
  };
}

/** Carries out one entry of a player's own log. */
export function applyOwn(own: OwnState, delta: OwnDelta): OwnState {
  switch (delta.type) {
    case 'opened':
      return delta.own;
    case 'played': {
      const board = applyToBoard(own.board, delta.delta);
      return {
        ...own,
        board,
        commands: own.commands + 1,
        undoTo: delta.undoTo,
        best: delta.best ?? own.best,
      };
    }
    case 'returned':
      return {
        ...own,
        board: delta.board,
        commands: delta.commands,
        undoTo: delta.undoTo,
        epochsPerSecond: null,
      };
    case 'running':
      return { ...own, epochsPerSecond: delta.epochsPerSecond };
    case 'sealed':
      return { ...own, sealed: true, epochsPerSecond: null };
    default:
      throw new UnknownDelta(delta);
  }
}
