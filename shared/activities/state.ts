import type { SeatScore } from './scores.ts';

/** Who may work on an activity that has been reopened, and what had been earned before. Viewers are told none of it. */
export interface MakeUp {
  /** The entry that reopened it. */
  readonly since: number;
  readonly seats: readonly string[];
  /** Whether it is also for everyone who has no mark, latecomers included. */
  readonly isForUnmarked: boolean;
  /** The students who had a mark when it was reopened. */
  readonly marked: readonly string[];
  readonly earlier: readonly SeatScore[];
}

/** What a room keeps of every activity. Each kind adds fields of its own. */
export interface ActivityBase {
  readonly id: string;
  readonly kind: string;
  /** The command that started it, if that is known. */
  readonly startedWith?: StartCommand;
  /** When it began, moved on by every freeze, so that the time since is the time that it has run. */
  readonly beganAt: number;
  /** `null` if it has no timer. */
  readonly endsAt: number | null;
  /** Given if it is open work, which students do beside whatever is on the projector. */
  readonly openWork?: { readonly title: string; readonly due: number | null };
  readonly makeUp?: MakeUp | undefined;
  /** When it stopped taking work. It finishes as soon as everyone's work has been collected. */
  readonly closedAt?: number | undefined;
  /** `null` until it has finished. Then the lines of those who have scored, of which viewers are told none. */
  readonly results: readonly SeatScore[] | null;
  /** The entry whose board comes back at the end, if it is played on a board of its own in the room's place. */
  readonly returnsTo?: number;
  /** The board that the host has put on the projector. Each rise of `replays` plays it once. */
  readonly spotlight: { readonly seat: string; readonly replays: number } | null;
  /** The seats that were removed while it ran. They keep their scores. */
  readonly left?: readonly string[] | undefined;
  /** Set if the host has put its results back on the projector. */
  readonly isRecalled?: boolean | undefined;
}

/** An activity that is ready to start: its own fields, without those that the room adds. */
export type Prepared<State> = State extends unknown
  ? Omit<State, Exclude<keyof ActivityBase, 'kind'>>
  : never;

/** The command that starts an activity, before its own settings are added. */
export interface StartCommand<Kind extends string = string> {
  readonly type: 'start-activity';
  readonly activity: Kind;
  /** With `null`, it runs until the host ends it. */
  readonly seconds?: number | null;
  /** Makes it open work, which may have a title and a time at which it is due. */
  readonly open?: boolean;
  readonly title?: string;
  readonly due?: number;
}

/** The shortest and the longest that an activity may last. */
export const SECONDS_BOUNDS = [1, 3600] as const;

/** When an activity's time is up, which without a timer is never. */
export function endOf({ endsAt, closedAt }: ActivityBase): number {
  return closedAt ?? endsAt ?? Infinity;
}

/** What every seat's own work has. */
export interface WorkBase {
  /** The activity is over. Being an entry of the seat's own log, the end is ordered against every command. */
  readonly sealed: boolean;
  /** The latest make-up that it has been opened or sealed for. */
  readonly makeUp?: number;
  /** The latest make-up in which its student has done anything. Only in that one can it change their mark. */
  readonly madeUp?: number | undefined;
  /** Set once its mark has been earned, or has changed, after it was due. */
  readonly isLate?: true;
}
