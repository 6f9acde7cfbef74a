import { UnknownDelta } from '../games/game.ts';
import { applyToBoard, type Board, type BoardDelta } from '../games/models.ts';
import type { Mark, Standing } from './activity.ts';
import { activityModel, rank, type Contest } from './models.ts';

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
  /** The contest is over. Being an entry of this log, the end is ordered against every command. */
  readonly sealed: boolean;
}

/** One entry of a player's own log. None repeats the puzzle, which the room's log has. */
export type OwnDelta =
  | { readonly type: 'opened' }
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
    } & Omit<Attempt, 'board'>)
  | { readonly type: 'running'; readonly epochsPerSecond: number | null }
  | { readonly type: 'sealed' };

/** The board that every player begins with. */
export function newOwnBoard(contest: Contest): OwnState {
  const model = activityModel(contest.kind);
  const mark = model.style === 'contest' ? model.firstMark(contest) : { score: null };
  return {
    board: contest.puzzle,
    commands: 0,
    undoTo: null,
    best: { mark, seq: 0 },
    epochsPerSecond: null,
    sealed: false,
  };
}

/** Carries out one entry of a player's own log. */
export function applyOwn(contest: Contest, own: OwnState, delta: OwnDelta): OwnState {
  switch (delta.type) {
    case 'opened':
      return newOwnBoard(contest);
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
    case 'returned': {
      const board = { ...contest.puzzle, ...delta.changes };
      return { ...own, board, commands: delta.commands, undoTo: delta.undoTo, epochsPerSecond: null };
    }
    case 'running':
      return { ...own, epochsPerSecond: delta.epochsPerSecond };
    case 'sealed':
      return { ...own, sealed: true, epochsPerSecond: null };
    default:
      throw new UnknownDelta(delta);
  }
}

/** The ranking of own boards, given by seat. */
export function standingsOf(contest: Contest, boards: ReadonlyMap<string, OwnState>): Standing[] {
  return rank(
    contest.kind,
    Array.from(boards, ([seat, own]) => ({ seat, ...own.best.mark })),
  );
}
