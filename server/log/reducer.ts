import type { Measures } from '../../shared/games/game.ts';
import type { Decision } from '../../shared/room/context.ts';
import type { Logged } from '../store/store.ts';

/**
 * A log's side table. A room's has `title`, `code`, `key:ROLE`, `token:SEAT`, `name:SEAT`, `card:SEAT` and its lessons.
 * The host's key and seats' tokens are kept as digests; the other keys are kept whole, for the host to share.
 */
export type Secrets = ReadonlyMap<string, string>;

/** When and by whom an entry was made. */
export type Stamp = Pick<Logged, 'author' | 'time'>;

/** How a kind of log adds up. Rooms and seats' own work each have one. */
export interface Reducer<State, Delta> {
  /** The state after an entry. Entry 0 has none before it, and nor has the first that is kept of a log that forgets. */
  next(state: State | undefined, delta: Delta, stamp: Stamp): State;
  /** What the store keeps beside a delta, so that history can be read without replay. */
  index(
    before: State | undefined,
    after: State,
    delta: Delta,
  ): { turn: number; rewindTo?: number; measures?: Measures };
  /** Whether the entries that lead from one state to another change nothing, and tell viewers nothing. */
  isSame(before: State, after: State, deltas: readonly Delta[]): boolean;
  /** For a log that forgets: the first entry that it keeps, which must hold a whole state. */
  firstSeq?(state: State): number;
  /** Whether a secret was written with this entry. */
  touchesSecrets(delta: Delta): boolean;
  /** Brings a snapshot up to date, which may have been stored in an older format. */
  upgradeState(stored: State, time: number): State;
  /** Does the same for the entry that follows a state. */
  upgradeDelta(stored: Delta, time: number, before: State | undefined): Delta;
}

/** A log as it stands after one of its entries. */
export interface LogPoint<State> {
  readonly seq: number;
  readonly time: number;
  readonly state: State;
}

/** What a command is decided against: the log, with the commands before it in the same commit. */
export interface Head<State> extends LogPoint<State> {
  readonly secrets: Secrets;
  readonly stateAt: (seq: number) => Promise<State>;
}

/** A command that waits for its place in a log. */
export interface QueuedCommand<State, Delta> {
  readonly author: string;
  readonly id?: string | undefined;
  /** With a resend, the ids of the commands that followed it. If one of them is stored, it has missed its place. */
  readonly laterIds?: readonly string[] | undefined;
  /** The command as it is to be stored. */
  readonly command: string;
  /** Runs again whenever another server was first, so it must not rely on running once. */
  decide(head: Head<State>): Decision<Delta> | Promise<Decision<Delta>>;
}
