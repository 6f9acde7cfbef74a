import type { Mark } from '../activities/activity.ts';
import type { ActivityName } from '../activities/models.ts';
import type { Measures } from '../games/game.ts';
import type { Board, BoardDelta } from '../games/models.ts';
import type { Role } from '../room/roles.ts';

/** Something doubtful about a board that was accepted. `unread-line` names a line whose figures were not used. */
export interface Warning {
  readonly code: 'no-solution' | 'unread-line';
  readonly message: string;
  readonly line?: number | undefined;
}

/** The answer to making or forking a room. */
export interface NewRoom {
  readonly id: string;
  readonly code: string;
  readonly keys: Readonly<Record<Role, string>>;
  readonly links: Readonly<Record<Role, string>>;
  /** What is doubtful about the room, although it was made. */
  readonly warnings: readonly Warning[];
}

/** The answer to taking a seat. The token works as a key. */
export interface NewSeat {
  readonly seat: string;
  readonly token: string;
}

/** A board, and the entry after which it stood. */
export interface StateAt {
  readonly seq: number;
  readonly state: Board;
}

/** The last entry of a line that was left behind, and its turn. */
export interface Run {
  readonly seq: number;
  readonly turn: number;
}

/** The current line up to `seq`: a row for each turn, or for evenly spread ones if there are many. */
export interface History {
  readonly seq: number;
  readonly columns: readonly string[];
  readonly rows: readonly Measures[];
}

/** One attempt on an own board, from the puzzle on. */
export interface Replay {
  readonly start: Board;
  readonly deltas: readonly BoardDelta[];
}

/** One player's line in the results of an activity. */
export interface Result extends Mark {
  readonly seat: string;
  readonly name: string;
  readonly rank: number;
}

/** The ranking of the latest activity. */
export interface Results {
  readonly activity: ActivityName;
  readonly activityId: string;
  readonly finished: boolean;
  readonly results: readonly Result[];
}
