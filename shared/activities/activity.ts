import type { ZodType } from 'zod';
import type { AutoPlayed, NamedLimits, Typed } from '../games/game.ts';
import type { Board, BoardDelta, GameCommand, GameName } from '../games/models.ts';

/** How well a player did. An activity may add fields of its own, which travel with the score. */
export interface Mark {
  /** `null` for a player who has yet to finish. */
  readonly score: number | null;
}

/** Whether a player has done anything in an activity, and how often they have tried. */
export interface Participation {
  readonly tookPart: boolean;
  readonly attempts: number;
}

/** One player's mark. Results that the first release stored say nothing of participation. */
export interface SeatMark extends Mark, Partial<Participation> {
  readonly seat: string;
}

/** A line of the ranking. Equal marks share a rank. */
export interface Standing extends SeatMark {
  readonly rank: number;
}

/** The places of a podium. */
export const PODIUM_PLACES = [1, 2, 3] as const;

/** Whether a line of the ranking may stand on the podium. Nobody stands there for nothing. */
export function reachesPodium({ rank, tookPart, score }: Standing): boolean {
  return rank <= PODIUM_PLACES.length && tookPart !== false && score !== 0;
}

/** What the room keeps for every activity. */
export interface ActivityBase {
  readonly id: string;
  /** `null` if it has no timer. */
  readonly endsAt: number | null;
  /** When it began, moved on by every freeze, so that the time since is the time that it has run. The first release did not keep that. */
  readonly beganAt?: number;
  /** The entry whose board comes back at the end, if it has brought a board of its own. */
  readonly returnsTo?: number;
  /** `null` while it runs. */
  readonly results: readonly Standing[] | null;
  /** Whether it is on the projector. Results stay there until the host puts them away. */
  readonly shown: boolean;
  /** The board that the host has put on the projector. Each rise of `replays` plays it once. */
  readonly spotlight: { readonly seat: string; readonly replays: number } | null;
  /** The command that started it. The first release did not keep that. */
  readonly startedWith?: StartCommand;
  /** The seats that were removed while it ran. They keep their marks. */
  readonly left?: readonly string[];
  /** Set if the host has put it back on the projector, so that it may not be the latest. */
  readonly isRecalled?: boolean;
}

/** When an activity's time is up, which without a timer is never. */
export function endOf({ endsAt }: ActivityBase): number {
  return endsAt ?? Infinity;
}

/** A mark with its player's participation. Who took no part has no score. */
export function markWith(mark: SeatMark, participation: Participation): SeatMark {
  return { ...mark, ...participation, score: participation.tookPart ? mark.score : null };
}

/** An activity that is ready to start: its own fields, without those that the room adds. */
export type Prepared<State> = State extends unknown ? Omit<State, keyof ActivityBase> : never;

/** The command that starts an activity, before its own settings are added. */
export interface StartCommand<Kind extends string = string> {
  readonly type: 'start-activity';
  readonly activity: Kind;
  /** With `null`, it runs until the host ends it. */
  readonly seconds?: number | null;
}

/** The shortest and the longest that an activity may last. */
export const SECONDS_BOUNDS = [1, 3600] as const;

/** The half of an activity that holds no rules. It is all that the client library loads. */
interface ModelBase<Start> {
  readonly game: GameName;
  /** What it is given when the host does not say. */
  readonly defaults: Partial<Start> & { readonly seconds: number | null };
  /** Negative when `a` is the better mark. */
  compare(a: Mark, b: Mark): number;
}

/** The rules that every activity has. */
interface RulesBase<State, Start, Played> {
  readonly startSchema: ZodType<Start>;
  /** The activity's own limits, at their defaults. Each becomes a flag of `gridroom serve`. */
  readonly limits: NamedLimits;
  /** Refuses a start that is impossible or too much work. It runs before `prepare`, and must be quick. */
  checkStart?(board: Played, command: Start, limits: NamedLimits): void;
  /** If so, `prepare` runs in a worker, on the board as it was when the command came. */
  readonly isSlowToPrepare: boolean;
  /** Finds the puzzle or the question. `randomSeed` is for a command that names no seed. `online` has the seats that are there. */
  prepare(board: Played, command: Start, randomSeed: number, online: readonly string[]): Prepared<State>;
  /** The columns of `results.csv` that follow `score`. */
  readonly columns: Readonly<Record<string, (mark: Mark) => number | null>>;
  /** The values of the fields that this activity may lack when an earlier release stored it. */
  readonly storedDefaults: Partial<State>;
}

/** A contest gives every player their own copy of one puzzle, with undo. Their best attempt counts. */
export interface ContestModel<State, Start> extends ModelBase<Start> {
  readonly style: 'contest';
  /** The mark of a board that nobody has touched. */
  firstMark(contest: State): Mark;
  /** The letter that stands for a move in an attempt's `route`, if the contest draws routes. */
  letterOf?(delta: BoardDelta): string;
}

/** The rules of a contest, on top of those of its game. */
export interface ContestRules<State, Start, Played> extends RulesBase<State, Start, Played> {
  /** Refuses a command that the game would allow and the contest does not. */
  checkMove?(contest: State, board: Played, command: GameCommand): void;
  /** The mark of an attempt that took so many commands. */
  mark(contest: State, board: Played, commands: number): Mark;
  /**
   * The turns that a board has yet to play by itself, or `null` if boards never do. Such a run is undone as a
   * whole, and is completed when the contest ends.
   */
  turnsLeft(contest: State, board: Played): number | null;
}

/** A round is played by everyone in the room's own log, with commands and entries of its own. */
export interface RoundModel<
  State,
  Start,
  Command extends Typed,
  Delta extends Typed,
  Outcome,
  Private,
> extends ModelBase<Start> {
  readonly style: 'round';
  /** The types of its commands, and who sends each. The host's are also taken after the end. No two activities or games may share one. */
  readonly commands: Readonly<Record<Command['type'], 'player' | 'host'>>;
  /** The types of its entries. Every role reads every entry, so they hold no secret, and at most say that one has changed. */
  readonly entries: Readonly<Record<Delta['type'], 'public' | 'changes-secrets'>>;
  apply(round: State, delta: Delta): State;
  /** Takes in the fields that the rules added to the entry `activity-finished`. */
  applyOutcome(round: State, outcome: Outcome): State;
  /** The last turns of a finished round, if viewers should see them played one by one. */
  lastTurns?(round: State): { readonly start: Board; readonly deltas: readonly BoardDelta[] } | undefined;
  /** The board on which a finished round ended, which is shown with its results. */
  finalBoard?(round: State): Board | undefined;
  /** Whether the scores become the room's `points`, which later rounds build on. */
  readonly keepsPoints: boolean;
  /** What one seat is told in its `access`, and nobody else. */
  privateFields(round: State, seat: string, secretOf: SecretLookup): Private;
  /** What the host and the projector are told, and no player or spectator. */
  projectorFields?(round: State, secretOf: SecretLookup): Private;
}

/** The latest secret of a name that a seat's commands have left, in whichever round that was. */
export type SecretLookup = (name: string, seat: string) => string | undefined;

/** What the rules of a round may know of their room. */
export interface RoundContext<Played> {
  readonly board: Played;
  /** The seats that are marked: those in the room, and those removed since the round began. */
  readonly seats: readonly string[];
  /** The seats that are connected. */
  readonly online: ReadonlySet<string>;
  readonly points: Readonly<Record<string, number>>;
  readonly now: number;
  readonly secretOf: SecretLookup;
  /** What the rules' `work` makes of a task, in a worker. A command has one task, which is made when it first asks. */
  worked(task: () => string): string;
}

/** What a player's command adds to the log, and what is kept of it where nobody else can read it. */
export interface RoundDecision<Delta> {
  readonly deltas: readonly (Delta | BoardDelta)[];
  readonly secret?: string;
  /** The secret's name, if that is not the command's type. */
  readonly secretName?: string;
}

/** The rules of a round. */
export interface RoundRules<State, Start, Played, Command extends Typed, Delta, Outcome> extends RulesBase<
  State,
  Start,
  Played
> {
  readonly commandSchemas: Readonly<Record<Command['type'], ZodType<Command>>>;
  decide(round: State, command: Command, author: string, context: RoundContext<Played>): RoundDecision<Delta>;
  /** The slow part of a command, such as running a program. Task and result are JSON. */
  work?(task: string, randomSeed: number): string;
  /** The board on which it is played, if that is not the room's. The room's own comes back at the end. */
  openingBoard?(round: State): Played;
  /** A player's command of the game, on the shared board. Without this, the board holds still during the round. */
  decideMove?(
    round: State,
    command: GameCommand,
    seat: string,
    context: RoundContext<Played>,
  ): RoundDecision<Delta>;
  /** What the round does by itself. It waits while the room is frozen. */
  readonly clock?: {
    /** When the next tick is due, given when the shared board last ticked; `finish` ends the round now. */
    next(round: State, board: Played, lastTickAt: number): number | 'finish';
    /** The entries of a tick. One of them must change the shared board. */
    tick(round: State, context: RoundContext<Played>): readonly (Delta | BoardDelta)[];
  };
  /** What a seat has done in the round. Without this, every seat has taken part once. */
  participation?(round: State, seat: string): Participation;
  /** Everyone's marks while it runs. */
  marks(round: State, context: RoundContext<Played>): SeatMark[];
  /** What its results say of the whole class. */
  resultFields?(round: State, context: RoundContext<Played>): object;
  /** How many turns the shared board plays by itself as the round ends. They are worked out in a worker. */
  turnsAtEnd(round: State): number;
  /** The final marks, and what becomes public. `context.board` is the board before those last turns. */
  conclude(
    round: State,
    lastTurns: AutoPlayed<Played, BoardDelta>,
    context: RoundContext<Played>,
  ): { readonly marks: SeatMark[]; readonly outcome: Outcome };
}

/** Compares marks of which the higher score is the better. Any score beats none. */
export function higherScoreFirst(a: Mark, b: Mark): number {
  if (a.score === null || b.score === null) return Number(a.score === null) - Number(b.score === null);
  return b.score - a.score;
}
