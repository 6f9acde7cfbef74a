import type { AutoPlayed } from '../games/game.ts';
import {
  actionOf,
  applyToBoard,
  checkGame,
  isGameCommand,
  turnOf,
  type Board,
  type BoardDelta,
  type GameCommand,
  type GameName,
} from '../games/models.ts';
import { autoPlay, decideMove, nextMove } from '../games/registry.ts';
import { Refusal } from '../refusal.ts';
import type { ActivityTypes, OwnWork, WithWork, WorkContext } from './activity.ts';
import {
  applyOwn,
  newOwnBoard,
  type Attempt,
  type OwnBoardCommand,
  type OwnBoardTypes,
  type OwnDelta,
  type OwnState,
  type WithPuzzle,
} from './own-board.ts';
import type { Earned, Score } from './scores.ts';
import type { StartCommand } from './state.ts';

/** The speed of a board that plays by itself, if its player names none. */
const USUAL_SPEED = 5;

type TypesWith<State extends WithPuzzle> = OwnBoardTypes & { state: State; start: StartCommand };

/** What an activity with own boards adds to the rules of its game. */
export interface PuzzleRules<State, Name extends GameName> {
  readonly game: Name;
  /** Negative when `a` is the better score. */
  readonly compare: (a: Score, b: Score) => number;
  /** The score of an attempt that took so many commands. */
  readonly scoreOf: (state: State, board: Board<Name>, commands: number) => Score;
  /** Refuses a command that the game would allow and the activity does not. */
  readonly checkMove?: (state: State, board: Board<Name>, command: GameCommand) => void;
  /** The turn to which boards play by themselves, if they do. That is undone as a whole, and is completed at the end. */
  readonly lastTurn?: (state: State) => number;
}

/** What a seat's best attempt has earned. */
export function bestScore<T extends ActivityTypes & OwnBoardTypes>(
  seat: string,
  { work }: WithWork<T>,
  markOf: (best: Score) => number | null,
): Earned {
  const { best, attempts = 0 } = work.get(seat) ?? {};
  if (!best || attempts === 0) return { score: null, mark: null, tookPart: false, attempts };
  return { ...best.mark, mark: markOf(best.mark), tookPart: true, attempts };
}

function nothingLeftToPlay(): Refusal {
  return new Refusal('game-over', 'The run is over. Undo or reset to try again.');
}

/** Brings back the attempt that stood at the seq `to`. The best one is never lost by it. */
function returned(puzzle: Board, own: Attempt, to: number, past: Attempt, undoTo: number | null): OwnDelta {
  const given = new Map<string, unknown>(Object.entries(puzzle));
  const changed = Object.entries(past.board).filter(
    ([field, value]) =>
      value !== given.get(field) && JSON.stringify(value) !== JSON.stringify(given.get(field)),
  );
  return {
    type: 'returned',
    to,
    changes: Object.fromEntries(changed),
    commands: past.commands,
    undoTo,
    ...(past.route !== own.route.slice(0, past.commands) && { route: past.route }),
  };
}

async function decideReturn(
  { puzzle }: WithPuzzle,
  own: OwnState,
  command: Extract<OwnBoardCommand, { type: 'rewind' | 'reset' | 'undo' }>,
  { seq, workAt }: WorkContext<OwnState>,
): Promise<OwnDelta[]> {
  if (command.type === 'reset' && command.keepObstacles)
    throw new Refusal('bad-command', 'keepObstacles: on your own board, undo a run to keep its obstacles.');
  const to = command.type === 'rewind' ? command.to : command.type === 'reset' ? 0 : own.undoTo;
  if (to === null) throw new Refusal('nothing-to-undo', 'There is nothing to undo.');
  const past = await workAt(to);
  return [returned(puzzle, own, to, past, command.type === 'undo' ? past.undoTo : seq)];
}

/** The own work of an activity that gives every player a copy of its puzzle. */
export function ownBoards<State extends WithPuzzle, Name extends GameName>(
  rules: PuzzleRules<State, Name>,
): OwnWork<TypesWith<State>> {
  const turnsLeft = (state: State, { board }: OwnState): number | undefined =>
    rules.lastTurn && rules.lastTurn(state) - turnOf(board);

  /** The entries of moves that lead to a board, which may be a new best. */
  function played(
    state: State,
    own: OwnState,
    head: number,
    moves: AutoPlayed<Board, BoardDelta>,
  ): OwnDelta[] {
    const { deltas, board } = moves;
    checkGame(board, rules.game, 'This activity');
    const score = rules.scoreOf(state, board, own.commands + deltas.length);
    const isBest = rules.compare(score, own.best.mark) < 0;
    const isUnderWay = rules.lastTurn && turnOf(own.board) > turnOf(state.puzzle);
    return deltas.map((delta, index) => ({
      type: 'played',
      delta,
      undoTo: isUnderWay ? own.undoTo : head,
      ...(isBest && index === deltas.length - 1 && { best: { mark: score, seq: head + deltas.length } }),
    }));
  }

  function move(
    state: State,
    own: OwnState,
    command: GameCommand,
    { seat, seq }: WorkContext<OwnState>,
  ): OwnDelta[] {
    const { board } = own;
    if (actionOf(board, command) === 'advance' && turnsLeft(state, own) === 0) throw nothingLeftToPlay();
    checkGame(board, rules.game, 'This activity');
    rules.checkMove?.(state, board, command);
    const delta = decideMove(board, command, { author: seat });
    return played(state, own, seq, { deltas: [delta], board: applyToBoard(board, delta) });
  }

  function play(state: State, own: OwnState, epochsPerSecond = USUAL_SPEED): OwnDelta {
    const left = turnsLeft(state, own);
    if (left === undefined)
      throw new Refusal('forbidden', `In a ${state.kind} you make every move yourself.`);
    if (left <= 0) throw nothingLeftToPlay();
    return { type: 'running', epochsPerSecond };
  }

  return {
    begin: newOwnBoard,
    decide(state, own, command, context) {
      // A retry would count as a command of the attempt. Here it begins a new attempt instead.
      if (command.type === 'retry') return decideReturn(state, own, { type: 'reset' }, context);
      if (isGameCommand(command)) return move(state, own, command, context);
      if (command.type === 'play') return [play(state, own, command.epochsPerSecond)];
      if (command.type === 'pause') return [{ type: 'running', epochsPerSecond: null }];
      return decideReturn(state, own, command, context);
    },
    apply(state, before, entry, isPlayers) {
      const own = applyOwn(state, before, entry);
      const beginsAttempt =
        isPlayers && !own.isTrying && (entry.type === 'played' || entry.type === 'running');
      return beginsAttempt ? { ...own, attempts: own.attempts + 1, isTrying: true } : own;
    },
    ...(rules.lastTurn && {
      autoPlay: {
        dueAt: (state, own, lastEntryAt) =>
          own.epochsPerSecond && turnsLeft(state, own) ? lastEntryAt + 1000 / own.epochsPerSecond : undefined,
        turn(state, own, context) {
          const command = nextMove(own.board);
          return command ? move(state, own, command, context) : [{ type: 'running', epochsPerSecond: null }];
        },
        // A player who had no time to press Run still gets a score.
        rest(state, own, { seq, slow }) {
          const turns = own.attempts > 0 ? turnsLeft(state, own) : 0;
          return turns ? played(state, own, seq, slow.compute(autoPlay, own.board, turns, {})) : [];
        },
      },
    }),
  };
}
