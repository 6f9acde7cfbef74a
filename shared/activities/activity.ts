import type { ZodType } from 'zod';
import type { Conditions, NamedLimits, Typed } from '../games/game.ts';
import type { Board, BoardDelta, GameCommand, GameName } from '../games/models.ts';
import type { Job, SlowWork } from '../slow-work.ts';
import type { Earned, Score } from './scores.ts';
import type { ActivityBase, Prepared, StartCommand, WorkBase } from './state.ts';

/** The types of one kind of activity. Those that it has no use for are `never`. */
export interface ActivityTypes {
  readonly state: ActivityBase;
  readonly start: StartCommand;
  /** Its entries in the room's log, which every role reads. */
  readonly entry: Typed;
  /** One seat's own work, the commands that change it, and the entries of its log. */
  readonly work: WorkBase;
  readonly command: Typed;
  readonly workEntry: Typed;
  /** The commands by which the host shows that work on the projector. */
  readonly showCommand: Typed;
}

/** The half of an activity that holds no rules. It is all that the client library loads. */
export interface ActivityModel<T extends ActivityTypes> {
  readonly game: GameName;
  /** Negative when `a` is the better score. */
  readonly compare: (a: Score, b: Score) => number;
  /** Carries out one of its own entries of the room's log. */
  readonly apply?: (state: T['state'], entry: T['entry']) => T['state'];
}

/** What an activity may know of its room. */
export interface Situation {
  readonly board: Board;
  readonly conditions: Conditions;
  /** The seats that are scored: those in the room, and those removed since it began. */
  readonly seats: readonly string[];
  readonly online: ReadonlySet<string>;
  /** Those of them that want to play. In an exhibit, a phone that is only left open does not. */
  readonly playing: ReadonlySet<string>;
  /** Each seat's points, over the activities that add up. */
  readonly points: Readonly<Record<string, number>>;
  /** It stands in a freeze, as the activity's timer does. */
  readonly now: number;
}

/** The same, with the work of each seat that has done any. */
export interface WithWork<T extends ActivityTypes> extends Situation {
  readonly work: ReadonlyMap<string, T['work']>;
}

/** What an activity adds to the room's log as it ends. */
export interface Ending<T extends ActivityTypes> {
  /** What the room's own board plays. */
  readonly moves?: readonly BoardDelta[];
  /** Its fields that change, such as an answer that was secret. */
  readonly outcome: Partial<T['state']>;
  readonly points?: Situation['points'];
}

/** Something for a class to do. Every function is pure, and throws a `Refusal` when the rules say no. */
export interface Activity<T extends ActivityTypes> extends ActivityModel<T> {
  readonly startSchema: ZodType<T['start']>;
  /** How long it lasts if the host does not say. */
  readonly seconds: number | null;
  /** Its own limits, at their defaults. Each becomes a flag of `gridroom serve`. */
  readonly limits?: NamedLimits;
  /** Refuses a start that is impossible or too much work. It must be quick. */
  readonly checkStart?: (board: Board, start: T['start'], limits: NamedLimits) => void;
  /** Refuses a lesson's step for what `prepare` would find, and takes too long for `checkStart`. It runs in a worker. */
  readonly checkInFull?: (start: T['start']) => unknown;
  /** Finds the puzzle or the question. It runs in a worker, unless it is quick. */
  readonly prepare: (
    board: Board,
    start: T['start'],
    seed: number,
    online: readonly string[],
  ) => Prepared<T['state']>;
  readonly isQuickToPrepare?: (start: T['start']) => boolean;
  /** What is doubtful about a start that is accepted, for whoever loads a lesson. It runs in a worker. */
  readonly warnings?: (start: T['start']) => readonly string[];
  /** How a seat stands, while it runs and at its end. */
  readonly score: (state: T['state'], seat: string, room: WithWork<T>) => Earned;
  /** The score that takes no effort, and so earns no place on the podium, if that is not 0. */
  readonly baseline?: (state: T['state']) => Score;
  /**
   * The fields of its state and its entries that tell of single players' scores or hold a secret, each with what viewers are told in its
   * place. No two activities may share one.
   */
  readonly privateFields?: {
    readonly [Field in keyof T['state']]?: (value: T['state'][Field]) => T['state'][Field];
  };
  /** The columns of `results.csv` that follow `score`. */
  readonly columns?: Readonly<Record<string, (score: Score) => number | null>>;
  readonly finish?: (state: T['state'], room: WithWork<T>, slow: SlowWork) => Ending<T>;
  readonly own?: OwnWork<T>;
  readonly shared?: SharedPlay<T>;
}

/** What a decision on one seat's work may depend on. */
export interface WorkContext<Work> {
  readonly seat: string;
  /** The last entry of the seat's log, and the work as it stood after an earlier one. */
  readonly seq: number;
  readonly workAt: (seq: number) => Promise<Work>;
  readonly board: Board;
  readonly now: number;
  readonly slow: SlowWork;
}

/** Work of each seat's own. It is kept in a log that is made at the seat's first command, and no classmate reads it. */
export interface OwnWork<T extends ActivityTypes> {
  /** Its commands, if they are not those of its game. No two activities or games may share one. */
  readonly commands?: Readonly<Record<T['command']['type'], ZodType<T['command']>>>;
  readonly begin: (state: T['state']) => T['work'];
  /** What a seat takes along from its work in the latest activities of this kind, and from that of merged seats. */
  readonly inherit?: (
    work: T['work'],
    earlier: readonly T['work'][],
    merged?: readonly T['work'][],
  ) => T['work'];
  readonly decide: (
    state: T['state'],
    work: T['work'],
    command: T['command'],
    context: WorkContext<T['work']>,
  ) => Promise<readonly T['workEntry'][]> | readonly T['workEntry'][];
  readonly apply: (
    state: T['state'],
    work: T['work'],
    entry: T['workEntry'],
    isPlayers: boolean,
  ) => T['work'];
  /** The functions that it has a worker compute. */
  readonly jobs?: readonly Job[];
  /** Work that goes on by itself: when its next turn is due, that turn, and all the turns that are left at the end. */
  readonly autoPlay?: {
    readonly dueAt: (state: T['state'], work: T['work'], lastEntryAt: number) => number | undefined;
    readonly turn: (state: T['state'], work: T['work'], context: WorkContext<T['work']>) => T['workEntry'][];
    readonly rest: (state: T['state'], work: T['work'], context: WorkContext<T['work']>) => T['workEntry'][];
  };
  /** Makes a finished activity ready for those who missed it, if that takes any change. */
  readonly reopen?: (state: T['state']) => T['state'];
  /** What the wall shows of it besides its score: to the host, or to everyone who watches. */
  readonly tile?: (state: T['state'], work: T['work'], isForHost: boolean) => object;
  /** What the seat is told of it after each change. A board has none of this, and travels entry by entry. */
  readonly access?: (state: T['state'], work: T['work']) => object;
  /** The host's commands that put work on the projector, and what the projector is then told in its `access`. */
  readonly show?: {
    readonly commands: Readonly<Record<T['showCommand']['type'], ZodType<T['showCommand']>>>;
    readonly decide: (
      state: T['state'],
      command: T['showCommand'],
      room: WithWork<T>,
      slow: SlowWork,
    ) => T['entry'];
    /** Whether one of those entries shows everyone's work at once, and so is what a link to its finale replays. */
    readonly isFinale: (entry: T['entry']) => boolean;
    readonly access: (state: T['state'], workOf: (seat: string) => T['work'] | undefined) => object;
  };
}

/** What happens in shared play: the changes to the board, and then the activity's own entries. */
export interface Played<T extends ActivityTypes> {
  readonly moves: readonly BoardDelta[];
  readonly entries: readonly T['entry'][];
}

/** Play by everyone on one board, which takes the place of the room's own until the end. */
export interface SharedPlay<T extends ActivityTypes> {
  readonly board: (state: T['state']) => Board;
  /** How fast it takes one seat's commands, if that is part of its rules. */
  readonly pace?: { readonly perSecond: number; readonly burst: number };
  readonly move: (state: T['state'], command: GameCommand, seat: string, room: Situation) => Played<T>;
  /** When the board next moves by itself. With `finish`, the activity ends now. */
  readonly dueAt: (state: T['state'], board: Board) => number | 'finish';
  readonly tick: (state: T['state'], room: Situation) => Played<T>;
  /** What its results say of the whole class. */
  readonly summary?: (state: T['state'], board: Board) => object;
}
