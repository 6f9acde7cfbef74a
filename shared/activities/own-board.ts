import { UnknownDelta } from '../games/game.ts';
import { applyToBoard, type Board, type BoardDelta } from '../games/models.ts';
import { markWith, type Mark, type SeatMark, type Standing } from './activity.ts';
import { activityModel, rank, type Contest } from './models.ts';

/** Where an attempt stands. Undo brings back all of it. */
export interface Attempt {
  readonly board: Board;
  /** The commands that led here since the last reset, undone ones aside. */
  readonly commands: number;
  readonly undoTo: number | null;
  /** A letter for each of those commands, in a contest that draws routes. */
  readonly route: string;
}

/** A longer route is not drawn to its end. */
const LONGEST_ROUTE = 3000;

/** What a player's own log adds up to. */
export interface OwnState extends Attempt {
  /** The best attempt so far, and the seq at which it ended. */
  readonly best: { readonly mark: Mark; readonly seq: number };
  /** The speed at which it runs by itself. */
  readonly epochsPerSecond: number | null;
  /** The contest is over. Being an entry of this log, the end is ordered against every command. */
  readonly sealed: boolean;
  /** How often the player has begun: at their first move, and again after starting over or undoing a run. */
  readonly attempts: number;
  /** Whether the latest attempt is still going on. */
  readonly isTrying: boolean;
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
      /** Given if it is not the beginning of the present one. */
      readonly route?: string;
    } & Omit<Attempt, 'board' | 'route'>)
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
    route: '',
    best: { mark, seq: 0 },
    epochsPerSecond: null,
    sealed: false,
    attempts: 0,
    isTrying: false,
  };
}

/** Carries out one entry of a player's own log. */
export function applyOwn(contest: Contest, own: OwnState, delta: OwnDelta): OwnState {
  switch (delta.type) {
    case 'opened':
      return newOwnBoard(contest);
    case 'played': {
      const board = applyToBoard(own.board, delta.delta);
      const model = activityModel(contest.kind);
      const letter =
        (model.style === 'contest' && own.route.length < LONGEST_ROUTE && model.letterOf?.(delta.delta)) ||
        '';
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
      const board = { ...contest.puzzle, ...delta.changes };
      const { commands, undoTo, route = own.route.slice(0, commands) } = delta;
      const isTrying = own.isTrying && commands > 0 && own.commands - commands <= 1;
      return { ...own, board, commands, undoTo, route, epochsPerSecond: null, isTrying };
    }
    case 'running':
      return { ...own, epochsPerSecond: delta.epochsPerSecond };
    case 'sealed':
      return { ...own, sealed: true, epochsPerSecond: null };
    default:
      throw new UnknownDelta(delta);
  }
}

/** Counts an attempt, if this entry of the player's own begins one. */
export function countAttempt(own: OwnState, { type }: OwnDelta): OwnState {
  const begins = !own.isTrying && (type === 'played' || type === 'running');
  return begins ? { ...own, attempts: own.attempts + 1, isTrying: true } : own;
}

/** The mark that an own board has earned. */
export function markOf(seat: string, { best, attempts }: OwnState): SeatMark {
  return markWith({ seat, ...best.mark }, { tookPart: attempts > 0, attempts });
}

/** The ranking of own boards, given by seat. */
export function standingsOf(contest: Contest, boards: ReadonlyMap<string, OwnState>): Standing[] {
  return rank(
    contest.kind,
    Array.from(boards, ([seat, own]) => markOf(seat, own)),
  );
}
