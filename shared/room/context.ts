import type { ActivityState, Work } from '../activities/models.ts';
import type { NamedLimits } from '../games/game.ts';
import type { SlowWork } from '../slow-work.ts';
import type { OpenStep } from './lesson.ts';
import type { RoomState } from './state.ts';

/** What the rules need to know that is not in the room. */
export interface Moment {
  readonly now: number;
  /** The seats that are connected, to any server. */
  readonly online: ReadonlySet<string>;
}

/** What a decision may ask the server to look up: by what, and what it is given. */
export interface Lookups {
  /** The room as it stood after an earlier entry. */
  room: { by: number; gives: RoomState };
  /** A finished activity, by its id, as it ended. */
  finished: { by: string; gives: ActivityState | undefined };
  /** Whether the host has said that an activity counts, if the room has had that one. */
  recorded: { by: string; gives: { readonly counts?: boolean } | undefined };
  /** The work of each seat that has done any in an activity. That of a closed one is final. */
  work: { by: string; gives: ReadonlyMap<string, Work> };
  /** Everyone who has ever had a command stored, in the room or in their own work. */
  authors: { by: null; gives: ReadonlySet<string> };
  /** A step of the room's lesson, with its board read. */
  step: { by: number; gives: OpenStep };
}

/** All that a decision may depend on besides the state and the command: time, chance, slow work and the store. */
export interface Context extends Moment {
  /** The seq of the last entry in the room's log. */
  readonly seq: number;
  readonly limits: NamedLimits;
  readonly slow: SlowWork;
  /** Like slow work, this ends the decision until the answer is there. */
  readonly lookUp: <Name extends keyof Lookups>(
    name: Name,
    by: Lookups[Name]['by'],
  ) => Lookups[Name]['gives'];
  readonly newId: () => string;
}

/** What a command adds to a log. With no deltas it adds nothing. */
export interface Decision<Delta> {
  readonly deltas: readonly Delta[];
  /** Written in the same commit, where no viewer can read them. */
  readonly secrets?: Readonly<Record<string, string>> | undefined;
  /** Set if these entries only prepare the command, which is decided again once they are stored. */
  readonly isFirstStep?: boolean;
}
