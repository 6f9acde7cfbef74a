import pLimit from 'p-limit';
import type { SeatMark } from '../../shared/activities/activity.ts';
import { playedEntries, turnsLeft } from '../../shared/activities/contest.ts';
import type { Contest } from '../../shared/activities/models.ts';
import { markOf, type OwnDelta, type OwnState } from '../../shared/activities/own-board.ts';
import type { AutoPlayed } from '../../shared/games/game.ts';
import { modelOf, type Board, type BoardDelta } from '../../shared/games/models.ts';
import { Refusal } from '../../shared/refusal.ts';
import { CLOCK } from '../../shared/room/roles.ts';
import type { Log } from '../log/log.ts';

/** How many small boards are worked on at once: enough to share commits, few enough to leave gaps for other rooms. */
const AT_ONCE = 4;
const SMALL_BOARD_PIECES = 1000;
const BY_CLOCK = { author: CLOCK, command: '{"type":"seal"}' };

/** What finishing needs of the room's own boards. */
export interface BoardsToFinish {
  open(seat: string): Promise<Log<OwnState, OwnDelta>>;
  autoPlay(board: Board, turns: number): Promise<AutoPlayed<Board, BoardDelta>>;
  /** A board has been sealed, or may have been. */
  onSealed(): void;
  onScored(seat: string): void;
}

/** Does something for every seat, and waits for all before it reports a failure. */
async function forEachSeat(
  seats: readonly string[],
  atOnce: number,
  work: (seat: string) => Promise<void>,
): Promise<void> {
  const limit = pLimit(atOnce);
  let failure: { readonly cause: unknown } | undefined;
  await limit.map(seats, async (seat) => {
    if (!failure) await work(seat).catch((cause: unknown) => (failure ??= { cause }));
  });
  if (failure) throw failure.cause;
}

/**
 * Ends a contest's boards, and gives their marks. First all are sealed, so that everyone stops together. Then each that
 * has been touched plays the turns that it has left, so that a player who had no time to press Run still gets a score. Any server
 * may repeat either step, also after a crash.
 */
export async function finishBoards(
  contest: Contest,
  seats: readonly string[],
  boards: BoardsToFinish,
): Promise<Map<string, SeatMark>> {
  await forEachSeat(seats, AT_ONCE, async (seat) => {
    const log = await boards.open(seat);
    try {
      await log.submit({
        ...BY_CLOCK,
        decide: ({ state }) => ({ deltas: state.sealed ? [] : [{ type: 'sealed' }] }),
      });
      boards.onSealed();
    } catch (error) {
      if (error instanceof Refusal && error.code === 'timeout') boards.onSealed();
      throw error;
    }
  });

  const marks = new Map<string, SeatMark>();
  const isSmall = modelOf(contest.puzzle).pieces(contest.puzzle).length <= SMALL_BOARD_PIECES;
  await forEachSeat(seats, isSmall ? AT_ONCE : 1, async (seat) => {
    const log = await boards.open(seat);
    const { seq, state } = log;
    const turns = turnsLeft(contest, state.board);
    if (turns > 0 && state.attempts > 0) {
      const deltas = playedEntries(contest, state, seq, await boards.autoPlay(state.board, turns));
      await log.submit({ ...BY_CLOCK, decide: (head) => ({ deltas: head.seq === seq ? deltas : [] }) });
    }
    marks.set(seat, markOf(seat, log.state));
    boards.onScored(seat);
  });
  return marks;
}
