import type { Prepared, SeatMark, SecretLookup } from '../activities/activity.ts';
import type { Activity, Contest, StartActivity } from '../activities/models.ts';
import type { AutoPlayed, Conditions, NamedLimits } from '../games/game.ts';
import type { Board, BoardDelta, GameCommand, GameName } from '../games/models.ts';
import type { OpenStep } from './lesson.ts';
import type { RoomState } from './state.ts';

/** What the rules need to know that is not in the room. */
export interface Moment {
  readonly now: number;
  /** The seats that are connected, to any server. */
  readonly online: ReadonlySet<string>;
}

/**
 * Results that take too long to work out while a room's other commands wait. If one is not there yet, asking
 * for it ends the decision. The server then has it worked out, and decides the command again.
 */
export interface SlowResults {
  /** The solver's next command on exactly this board. */
  nextMove(board: Board): GameCommand | undefined;
  /** Whether the solver could go on from the board as it was when this was first asked. */
  canAutoPlay(board: Board): boolean;
  /** An activity, prepared on the board as it was when this was first asked. */
  prepared(board: Board, command: StartActivity, seed: number, online: readonly string[]): Prepared<Activity>;
  /** The turns that exactly this board plays by itself. */
  autoPlayed(board: Board, turns: number, conditions: Conditions): AutoPlayed<Board, BoardDelta>;
  /** The result of a round's `work`, on the task as it was when this was first asked. */
  roundWork(round: Activity, task: () => string, seed: number): string;
  /** Everyone who has ever had a command accepted, in the room or on an own board. */
  authors(): ReadonlySet<string>;
  /** The room as it stood after an earlier entry. */
  pastRoom(seq: number): RoomState;
  /** A finished activity of this room, as it ended. */
  pastActivity(id: string): Activity;
  /** A step of the room's lesson, with its board read, for a room that has this game just now. */
  lessonStep(step: number, game: GameName): OpenStep;
  /** The marks of these seats, once their boards have been sealed and run to their ends. */
  finalMarks(contest: Contest, seats: readonly string[]): SeatMark[];
}

/** All that a decision may depend on besides the state and the command: time, chance, secrets and slow work. */
export interface Context extends Moment {
  /** The seq of the last entry in the log that the command is for. */
  readonly seq: number;
  readonly limits: NamedLimits;
  readonly secretOf: SecretLookup;
  readonly slow: SlowResults;
  randomSeed(): number;
  newId(): string;
}

/** What a command adds to a log. With no deltas it adds nothing. */
export interface Decision<Delta> {
  readonly deltas: readonly Delta[];
  /** Written in the same commit, where no viewer can read them. */
  readonly secrets?: Readonly<Record<string, string>>;
}

/** The name of the secret that a seat's command of a round leaves. */
export function roundSecretName(name: string, seat: string): string {
  return `${name}:${seat}`;
}
