import type { ActivityName, ActivityState } from '../activities/models.ts';
import type { ShownLine, Sketch, Wall } from '../activities/wall.ts';
import type { Measures } from '../games/game.ts';
import type { Board, BoardDelta, BoardName } from '../games/models.ts';
import type { Role } from '../room/roles.ts';
import type { BoardStart, Seat } from '../room/state.ts';
import type { PackedReplay } from './replay.ts';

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

/** A stretch of play from the start of a board, however often it was left and taken up again. */
export interface Run extends Pick<BoardStart, 'origin' | 'firstTurn'> {
  /** Runs are counted from 1, in the order in which they began. A run keeps its number. */
  readonly run: number;
  /** Its last entry, and the turn that it had reached. */
  readonly seq: number;
  readonly turn: number;
  readonly game: BoardName;
  /** The figures in which its start differs from that of the present run, by condition or by column of the history. */
  readonly differences: Readonly<Record<string, number>>;
  /** Given if it began as another run, and went its own way after a turn of that. */
  readonly branch?: { readonly run: number; readonly turn: number } | undefined;
}

/** The current line up to `seq`: a row for each turn, or for evenly spread ones if there are many. */
export interface History {
  readonly seq: number;
  readonly columns: readonly string[];
  readonly rows: readonly Measures[];
}

/** An earlier run on the chart. */
export interface EarlierChart extends History, Run {
  readonly conditions?: Readonly<Record<string, number>> | undefined;
}

/** One attempt on an own board, from the puzzle on. */
export interface Replay {
  readonly start: Board;
  readonly deltas: readonly BoardDelta[];
}

/** An activity whose finale can be replayed. */
export type FinaleListed = Pick<ActivityListed, 'activityId' | 'activity' | 'startedAt'>;

/** What the projector showed of an activity's end. */
export interface FinaleRecord {
  readonly activity: ActivityState;
  readonly wall: Wall;
  /** Who the podium and the boards belong to, under their generated names. An exhibit has freed their seats since. */
  readonly seats: readonly Seat[];
  /** The whole round, if everyone played it on one board, in its game's shorthand. */
  readonly replay?: PackedReplay;
}

/** One player's line in the results of an activity. */
export interface Result extends ShownLine {
  readonly seat: string;
  readonly name: string;
}

/** The ranking of one activity. */
export interface Results {
  readonly activity: ActivityName;
  readonly activityId: string;
  readonly finished: boolean;
  readonly results: readonly Result[];
}

/** What a code leads to. A personal one also gives its seat. */
export interface Joined extends Partial<TakenSeat> {
  readonly id: string;
  readonly key: string;
  readonly link: string;
}

/** A new seat, and the game on its room's board, whose code a page can load while it connects. */
export interface TakenSeat extends NewSeat {
  readonly game: BoardName;
}

/** What the play key is told at a room's door, also when that is locked. */
export interface Door {
  readonly title: string;
  /** If so, the way in is a card, or a request to the host. */
  readonly hasClassList: boolean;
}

/** Someone without a card who asks to come in, by the name that they have typed. */
export interface JoinRequest {
  readonly id: string;
  readonly name: string;
}

/** What has become of a request to come in. One that was turned away, or has lapsed, is `closed`. */
export type JoinStatus =
  { readonly status: 'waiting' | 'closed' } | ({ readonly status: 'seated' } & NewSeat);

/** A seat on the class list, with its personal code. */
export interface Card {
  readonly seat: string;
  readonly name: string;
  readonly code: string;
  /** The id by which their school knows the student, if the list had one. */
  readonly id?: string;
}

/** One line in a room's list of activities. */
export interface ActivityListed {
  readonly activityId: string;
  readonly activity: ActivityName;
  readonly startedAt: number;
  readonly finished: boolean;
  /** Whether it is open work now. Only that has a title, and may be due. */
  readonly open: boolean;
  readonly title: string;
  readonly due: number | null;
  /** Whether it is in the grade book, and so in the averages. */
  readonly counts: boolean;
  /** The names of its challenges, if it has several. */
  readonly challenges?: readonly string[];
  /** The titles of those that are the teacher's own. */
  readonly titles?: Readonly<Record<string, string>>;
}

/** One student's row of the grade book. Activities are named by their index, and a missing mark takes no space. */
export interface GradebookRow {
  readonly seat: string;
  readonly name: string;
  readonly id?: string;
  readonly marks: Readonly<Record<string, number>>;
  /** The activities in which their work was late. */
  readonly late?: readonly number[];
  /** For each challenge that they have solved, the latest activity that has it so. */
  readonly solved?: Readonly<Record<string, number>> | undefined;
  readonly average: number | null;
  readonly removed?: true;
}

/** The marks of a class. Open work has its marks so far. */
export interface Gradebook {
  readonly activities: readonly ActivityListed[];
  readonly rows: readonly GradebookRow[];
}

/** One activity as a student sees it. `open` says whether they themselves can work on it. */
export interface MyActivity extends ActivityListed {
  readonly mark: number | null;
  readonly tookPart: boolean;
  readonly late?: true;
}

/** A student's open work, and their own marks. */
export interface MyWork {
  readonly activities: readonly MyActivity[];
  readonly average: number | null;
}

/** What tells one of a host's rooms from another. */
export interface RoomSummary {
  readonly id: string;
  readonly title: string;
  /** The title of its present lesson, if that has one. */
  readonly lesson?: string | undefined;
  readonly game: BoardName;
  /** The seats that have not been removed. */
  readonly players: number;
  readonly isExhibit?: true | undefined;
  /** When its last entry was made. */
  readonly usedAt: number;
  /** Where other devices reach the server. */
  readonly address: string;
}

/** A room in the owner's list. One whose record is damaged has no game. */
export interface ListedRoom extends Omit<RoomSummary, 'address' | 'game'> {
  readonly game: BoardName | null;
}

/** The best attempt of one who took part in an activity with own boards. */
export interface BestAttempt extends Sketch {
  /** Left out where the finale does not show whose it is. */
  readonly seat?: string;
  /** Whether it has earned a score. */
  readonly isComplete: boolean;
}
