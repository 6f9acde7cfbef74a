import type { ActivityName, ActivityState, KindsEntry } from '../activities/models.ts';
import type { SeatScore } from '../activities/scores.ts';
import type { ActivityBase } from '../activities/state.ts';
import { modelOf, turnOf, type Board, type BoardDelta, type GameCommand } from '../games/models.ts';
import type { Role } from './roles.ts';

/** Who may drive: all at once, the host's pick, each in turn, or the majority. The host always may. */
export const DRIVING = ['everyone', 'picked', 'rotating', 'voting'] as const;

/** What the host has decided for the room. A rewind only pauses it. */
export interface Settings {
  readonly playing: boolean;
  readonly epochsPerSecond: number;
  /** Players can change nothing. */
  readonly frozen: boolean;
  /** No new seats. */
  readonly locked: boolean;
  readonly playersStep: boolean;
  /** Players may play, pause and reset. */
  readonly playersRun: boolean;
  /** Whoever has a seat may start the next round. */
  readonly playersStart: boolean;
  /** Players may choose their own names. */
  readonly typedNames: boolean;
  readonly driving: (typeof DRIVING)[number];
  /** The epochs after which a placed obstacle melts. */
  readonly melt: number | null;
  /** The obstacles that one player may have standing. */
  readonly budget: number | null;
  /** The network address that the links carry, for as long as the server has it. */
  readonly address: string | null;
}

/** A player's place in a room. A typed name is a secret, and is kept elsewhere. */
export interface Seat {
  readonly id: string;
  /** The generated name. */
  readonly alias: string;
  /** The player's colour, in degrees. */
  readonly hue: number;
  readonly removed: boolean;
  /** Whether it has a personal code, and so is on the class list. */
  readonly hasCard?: boolean;
  /** Given for a removed seat whose marks and devices have gone to a student on the class list. */
  readonly mergedInto?: string | undefined;
  /** Set for a removed seat whose class list was taken back. Nothing is left of it. */
  readonly isErased?: true;
}

/** Where the history of a board begins. */
export interface BoardStart {
  /** The entry that brought the board into the room, and to which a reset returns. */
  readonly origin: number;
  /** Where the timeline begins: a loaded game or a fork may start at any turn. */
  readonly firstTurn: number;
  /** The seed from which the board was drawn, if it was. */
  readonly seed: number | null;
}

/** How far a room has got in its lesson. The steps themselves are a secret. */
export interface LessonProgress {
  readonly title?: string;
  readonly steps: number;
  /** Counted from 0; `null` before the first. */
  readonly step: number | null;
  readonly prompt: string;
  /** Set if the first step follows the last. */
  readonly loop?: true;
  /** The seconds after which the room goes on from this step by itself. */
  readonly after?: number;
  /** Set while the players are frozen by a step, and not by the host. Such a freeze does not hold the lesson. */
  readonly hasFrozen?: true;
  /** The activities that its steps have started. */
  readonly played?: readonly {
    readonly step: number;
    readonly activityId: string;
    readonly kind: ActivityName;
  }[];
}

/** What a round in an exhibit has achieved. It outlasts the seats of those who played it. */
export interface BestRound {
  /** From 0 to 100. */
  readonly score: number;
  readonly at: number;
  /** Who played best, and how many others took part. */
  readonly by: Pick<Seat, 'alias' | 'hue'>;
  readonly others: number;
}

/** What a room needs in order to run itself. */
export interface Exhibit {
  /** The seats that have arrived or played since the last round began. Rounds are for them. */
  readonly players: readonly string[];
  /** How many seats have been taken in all, so that visitors do not all get the first name. */
  readonly visitors: number;
  /** How many rounds it has begun. */
  readonly rounds: number;
  /** Each round of the last 24 hours that no later one has beaten, the best first. A page picks that of its own day. */
  readonly best: readonly BestRound[];
  /** The first entry that is kept, and the checkpoint that takes its place when the next one is made. */
  readonly keptFrom: number;
  readonly checkpoint: number;
}

/** Whose turn it is. A picked driver's turn has no end. */
export interface Driver {
  readonly seat: string;
  readonly stint: { readonly endsAt: number; readonly commandsLeft: number } | null;
}

/** One seat's choice in a round. */
export interface Ballot {
  readonly seat: string;
  readonly command: GameCommand;
}

/** A round of voting, which the first ballot opens. */
export interface Vote {
  readonly closesAt: number;
  readonly ballots: readonly Ballot[];
}

/** What an `undo` would take back. */
export interface Undoable {
  readonly what: 'rewind' | 'retry' | 'clear' | 'board';
  /** The seat that did it, which may take it back even where players may not undo. */
  readonly by?: string | undefined;
  /** The turn at which it left the board. */
  readonly turn: number;
  /** Whether the board is still as it left it. */
  readonly isLatest: boolean;
}

/** A move of the game, with what the room adds to it. */
export type Move = BoardDelta & {
  /** A move that throws work away says so, and names the seq that an `undo` brings back. */
  readonly discards?: Pick<Undoable, 'what' | 'by'> & { readonly undoTo: number };
  /** The player who steered. */
  readonly driver?: string;
};

/** Everything that a room's log adds up to. Viewers are told all of it but single players' scores: see `privacy.ts`. */
export interface RoomState extends BoardStart {
  readonly board: Board;
  readonly settings: Settings;
  readonly seats: readonly Seat[];
  readonly driver: Driver | null;
  readonly vote: Vote | null;
  readonly hint: GameCommand | null;
  /** The seq before the latest rewind, retry, clearing or new board, while that can be undone. */
  readonly undoTo: number | null;
  readonly undoable: Undoable | null;
  /** When the players were frozen. Timers stand at that moment, and are moved on when the freeze ends. */
  readonly frozenAt: number | null;
  /** The turns between which the board is running ahead. */
  readonly ahead: { readonly from: number; readonly to: number } | null;
  readonly lesson: LessonProgress | null;
  /** When the lesson, or the exhibit, goes on by itself. */
  readonly nextAt?: number | undefined;
  /** Given if the room is an exhibit. */
  readonly exhibit?: Exhibit;
  /** The activities that are open, and the finished one whose results are on the projector, by id. */
  readonly activities: Readonly<Record<string, ActivityState>>;
  /** The id of the activity that is on the projector. */
  readonly onScreen: string | null;
  /** Each seat's points, over the activities on this board that add up. */
  readonly points: Readonly<Record<string, number>>;
}

/** The entries that every activity makes. */
type CommonActivityDelta =
  | {
      readonly type: 'activity-started' | 'activity-recalled' | 'activity-reopened';
      readonly activity: ActivityState;
    }
  | { readonly type: 'activity-counted'; readonly counts: boolean }
  | { readonly type: 'activity-closed'; readonly at: number }
  | {
      readonly type: 'activity-finished';
      /** Of those who have scored. An absent seat costs nothing. */
      readonly results: readonly SeatScore[];
      /** The activity's fields that change as it ends. */
      readonly outcome?: object;
      readonly points?: RoomState['points'] | undefined;
    }
  | { readonly type: 'activity-shown'; readonly spotlight: ActivityBase['spotlight'] }
  | { readonly type: 'activity-timed'; readonly endsAt: number | null; readonly beganAt?: number }
  | { readonly type: 'activity-dismissed' }
  | { readonly type: 'activity-cancelled' };

/** An entry about one activity. */
export type ActivityDelta = (CommonActivityDelta | KindsEntry) & { readonly activityId: string };

/** One entry of a room's log. `renamed`, `retitled`, `renewed` and those about joining only say that a secret has changed. */
export type Delta =
  | Move
  | ActivityDelta
  | { readonly type: 'created'; readonly room: RoomState }
  | { readonly type: 'settings'; readonly settings: Partial<Settings>; readonly frozenAt?: number }
  | {
      readonly type: 'rewound';
      readonly to: number;
      readonly board: Board;
      readonly undoTo: number | null;
      /** Given if the board that comes back is not the one that was loaded last. */
      readonly start?: BoardStart;
      readonly forActivity?: true;
    }
  | {
      readonly type: 'board-loaded';
      readonly board: Board;
      readonly start: BoardStart;
      readonly undoTo: number | null;
      /** The board is only lent to an activity. */
      readonly forActivity?: true;
    }
  | { readonly type: 'running-ahead'; readonly ahead: RoomState['ahead'] }
  | { readonly type: 'extended'; readonly since: number }
  /** A stored entry whose news is now kept elsewhere. */
  | { readonly type: 'obsolete' }
  | { readonly type: 'retitled' }
  | { readonly type: 'lesson-loaded'; readonly lesson: LessonProgress | null }
  | { readonly type: 'lesson-moved'; readonly lesson: LessonProgress }
  | { readonly type: 'timed'; readonly nextAt: number | null }
  | { readonly type: 'exhibit'; readonly changes: Partial<Exhibit> }
  | { readonly type: 'playing'; readonly seat: string }
  | { readonly type: 'freed'; readonly seats: readonly string[] }
  /** It changes nothing, and holds the whole room, so that a log can begin with it. Viewers are not sent the room. */
  | { readonly type: 'checkpoint'; readonly seq: number; readonly room?: RoomState }
  | { readonly type: 'seated'; readonly seat: Seat }
  | { readonly type: 'seated-many'; readonly seats: readonly Seat[] }
  | { readonly type: 'join-requested' }
  | { readonly type: 'join-answered' }
  | { readonly type: 'card-given'; readonly seat: string }
  | { readonly type: 'renamed'; readonly seat: string }
  | { readonly type: 'removed'; readonly seat: string }
  | { readonly type: 'removed-many'; readonly seats: readonly string[] }
  | { readonly type: 'readmitted'; readonly seat: string }
  | { readonly type: 'merged'; readonly seat: string; readonly into: string }
  | { readonly type: 'erased'; readonly seats: readonly string[] }
  | { readonly type: 'renewed'; readonly link: Role }
  | { readonly type: 'driver'; readonly driver: Driver | null }
  | { readonly type: 'ballot'; readonly ballot: Ballot; readonly closesAt: number }
  | { readonly type: 'hint'; readonly command: GameCommand };

/** The ways to begin. With none, the host steps and everyone drives. */
export const MODES = {
  friends: { playersStep: true, playersRun: true, playersStart: true, typedNames: true },
  class: { driving: 'rotating' },
  exhibit: { playing: true, melt: 12, budget: 3 },
} as const satisfies Record<string, Partial<Settings>>;

/** A paused room that nobody has joined. */
export function newRoom(
  board: Board,
  settings: Partial<Settings> = {},
  seed: number | null = null,
): RoomState {
  return {
    board,
    origin: 0,
    firstTurn: turnOf(board),
    settings: {
      playing: false,
      epochsPerSecond: 2,
      frozen: false,
      locked: false,
      playersStep: false,
      playersRun: false,
      playersStart: false,
      typedNames: false,
      driving: 'everyone',
      melt: null,
      budget: null,
      address: null,
      ...settings,
    },
    seats: [],
    driver: null,
    vote: null,
    hint: null,
    undoTo: null,
    undoable: null,
    frozenAt: null,
    seed,
    ahead: null,
    lesson: null,
    activities: {},
    onScreen: null,
    points: {},
  };
}

/** A new room on one of a room's boards. It is played in the same way, but is paused, open and empty. */
export function forkOf({ settings }: RoomState, board: Board): RoomState {
  return newRoom(board, { ...settings, playing: false, frozen: false, locked: false });
}

/** The moment against which a room's timers are read. It stands still while the players are frozen. */
export function timerTime({ frozenAt }: RoomState, now: number): number {
  return frozenAt ?? now;
}

/** The step that follows the present one, if any does. */
export function stepAfter({ step, steps, loop }: LessonProgress): number | undefined {
  const next = (step ?? -1) + 1;
  return next < steps ? next : loop && 0;
}

/** Whether the host's freeze holds a room that would go on by itself. */
export function isHeld({ settings, lesson }: RoomState): boolean {
  return settings.frozen && !lesson?.hasFrozen;
}

/** Whether a seat may start a round. A lesson has its own order. */
export function mayStartRounds({ settings, lesson }: RoomState, seat: string | null): boolean {
  return settings.playersStart && seat !== null && (lesson?.step ?? null) === null;
}

/** The first entry that a room's log has. Only an exhibit forgets any. */
export function firstSeqOf({ exhibit }: RoomState): number {
  return exhibit?.keptFrom ?? 0;
}

/** The seats that have not been removed. */
export function admitted(room: RoomState): Seat[] {
  return room.seats.filter(({ removed }) => !removed);
}

/** Whether anyone in a room has a card. */
export function hasClassList(room: RoomState): boolean {
  return admitted(room).some(({ hasCard }) => hasCard);
}

/** The ids of the seats that have not been removed. */
export function admittedIds(room: RoomState): string[] {
  return admitted(room).map(({ id }) => id);
}

/** The online seats that want to play. In an exhibit, a round would wait in vain for a phone that is only left open. */
export function playingIn(room: RoomState, online: ReadonlySet<string>): ReadonlySet<string> {
  const { exhibit } = room;
  return exhibit
    ? new Set(admittedIds(room).filter((seat) => online.has(seat) && exhibit.players.includes(seat)))
    : online;
}

/** The activity on the projector: one that runs, or the results of one. */
export function activityOnScreen({ activities, onScreen }: RoomState): ActivityState | undefined {
  return activities[onScreen ?? ''];
}

/** The activity on the projector, while it runs. The shared board belongs to it meanwhile. */
export function runningActivity(room: RoomState): ActivityState | undefined {
  const activity = activityOnScreen(room);
  return activity?.results ? undefined : activity;
}

/** The activities that have not finished, on the projector or not. */
export function openActivities({ activities }: RoomState): ActivityState[] {
  return Object.values(activities).filter(({ results }) => !results);
}

/** Whether anything has been played in the room, or its people are still arriving. */
export function hasBegun({
  board,
  firstTurn,
  settings,
  vote,
  undoable,
  lesson,
  onScreen,
}: RoomState): boolean {
  return (
    turnOf(board) > firstTurn ||
    settings.playing ||
    vote !== null ||
    (undoable !== null && undoable.what !== 'board') ||
    // Between the runs of an experiment, its chart stays in sight.
    (undoable !== null && !lesson && !!modelOf(board).conditions?.(board)) ||
    typeof lesson?.step === 'number' ||
    onScreen !== null
  );
}
