import type { ActivityModel } from '../activity.ts';
import { higherScoreFirst, type Score } from '../scores.ts';
import type { ActivityBase, StartCommand, WorkBase } from '../state.ts';
import type { Solution } from './solution.ts';

/** The challenges, in the order in which they teach. */
export const CHALLENGE_NAMES = [
  'first-steps',
  'staircase',
  'corridor',
  'corner',
  'bends',
  'terraces',
  'lap',
  'spiral',
  'maze',
  'recharge',
  'radiation',
  'expedition',
] as const;

/** The public name of a challenge. */
export type ChallengeName = (typeof CHALLENGE_NAMES)[number];

/** The fewest blocks with which each challenge has been solved. */
export type Solved = Readonly<Partial<Record<ChallengeName, number>>>;

/** How far a student has got. */
export interface Progress {
  readonly on: ChallengeName;
  /** When they began, or moved on after solving a new challenge, counted from `beganAt`. */
  readonly sinceMs: number;
  /** The programs that have failed since, on challenges that they have yet to solve. */
  readonly fails: number;
  /** Set from when they solve a new challenge until they go to one that they have yet to solve. */
  readonly hasJustSolved?: true;
  /** All their programs that were judged. */
  readonly attempts: number;
  /** Also before the round began. */
  readonly solved: Solved;
}

/** Everyone's program on one map. The routes are public, and the programs are not. */
export interface CodeFinale {
  readonly challenge: ChallengeName;
  readonly seed: number;
  readonly runs: readonly { readonly seat: string; readonly route: string; readonly wins: boolean }[];
}

/** What the host has put on the projector: one student's program, or a finale. */
export type Showing = { readonly seat: string; readonly challenge: ChallengeName } | CodeFinale;

/** Every student programs the robot, at their own pace. */
export interface Code extends ActivityBase {
  readonly kind: 'code';
  readonly seed: number;
  readonly challenges: readonly ChallengeName[];
  readonly showing: Showing | null;
}

/** The command that starts Code. */
export interface StartCode extends StartCommand<'code'> {
  readonly challenges?: readonly ChallengeName[];
  readonly seed?: number;
}

/** A player's program. A draft is kept, and not judged. */
export interface ProgramCommand extends Omit<Solution, 'failure'> {
  readonly type: 'program';
  readonly challenge: ChallengeName;
  readonly draft?: boolean;
}

/** A student's own work. It has no progress until their first command. */
export interface CodeWork extends WorkBase {
  readonly progress: Progress | null;
  readonly solutions: Readonly<Partial<Record<ChallengeName, Solution>>>;
  /** When each of those was written, by which the latest is known among several rounds. */
  readonly writtenAt: Readonly<Partial<Record<ChallengeName, number>>>;
  /** What this seat had solved in other rounds when it came to this one. */
  readonly solvedBefore: Solved;
  /** When it first solved each challenge, in any round. One that is missing was solved before that was recorded. */
  readonly solvedAt?: Readonly<Partial<Record<ChallengeName, number>>>;
}

/** The types of Code. With `null`, the host's two commands bring back the picture of the whole class. */
export interface CodeTypes {
  readonly state: Code;
  readonly start: StartCode;
  readonly entry: { readonly type: 'showing'; readonly showing: Showing | null };
  readonly work: CodeWork;
  readonly command: ProgramCommand | { readonly type: 'open-challenge'; readonly challenge: ChallengeName };
  readonly workEntry:
    | { readonly type: 'progress'; readonly progress: Progress; readonly solvedAt?: number }
    | {
        readonly type: 'solution';
        readonly challenge: ChallengeName;
        readonly solution: Solution;
        readonly at: number;
      };
  readonly showCommand:
    | { readonly type: 'show-program'; readonly seat: string | null; readonly challenge?: ChallengeName }
    | { readonly type: 'finale'; readonly challenge: ChallengeName | null };
}

/** The score is the challenges solved. Their blocks break ties. */
export interface CodeScore extends Score {
  readonly blocks?: number;
}

/** What Code tells a student of their own work, and the projector of the work that it shows. */
export interface CodeAccess {
  readonly work?: CodeWork['solutions'];
  readonly progress?: Progress;
  readonly shownWork?: Omit<Solution, 'loose'>;
}

/** What the wall shows of a student: to the host their progress, and to others only where they are. */
export interface CodeTile {
  readonly progress?: Progress;
  readonly on?: { readonly challenge: ChallengeName; readonly isSolved: boolean };
}

/** Code, as its viewers know it. */
export const codeModel: ActivityModel<CodeTypes> = {
  game: 'jewels',
  compare: (a: CodeScore, b: CodeScore) => higherScoreFirst(a, b) || (a.blocks ?? 0) - (b.blocks ?? 0),
  apply: (code, { showing }) => ({ ...code, showing }),
};
