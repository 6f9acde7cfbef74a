import type { Rules } from '../../games/jewels/state.ts';
import type { ActivityModel } from '../activity.ts';
import { higherScoreFirst, type Score } from '../scores.ts';
import type { ActivityBase, StartCommand, WorkBase } from '../state.ts';
import type { Statement } from './program.ts';
import type { Draft, Solution } from './solution.ts';

/** What students may program in. */
export const LANGUAGES = ['blocks', 'python', 'any'] as const;

/** The name of a built-in challenge, or the id of a teacher's own. */
export type ChallengeName = string;

/** A teacher's own challenge, as a command or a lesson gives it. Its maps are written as scenarios are. */
export interface OwnChallenge {
  readonly id: string;
  readonly title: string;
  readonly goal?: string | undefined;
  readonly hint?: string | undefined;
  readonly rules?: Rules | undefined;
  readonly maps: readonly string[];
  readonly hidden?: readonly string[] | undefined;
  readonly blocks?: readonly Statement['do'][] | undefined;
  readonly starter?: string | undefined;
  readonly par?: number | undefined;
}

/** The same in a round, where everyone may read it. Its maps are as the game prints them. */
export interface OwnInRound extends Pick<
  OwnChallenge,
  'goal' | 'hint' | 'maps' | 'blocks' | 'starter' | 'par'
> {
  readonly hiddenCount: number;
  /** Differs whenever the maps do, so that having solved another challenge of this id counts for nothing. */
  readonly version: number;
  /** Set if the solver has found no way on one of its maps. */
  readonly mayBeHopeless?: true;
}

/** The fewest blocks, or lines of Python, with which each challenge has been solved. */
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

/** The hidden maps of a teacher's own challenges, by their ids. */
export type HiddenMaps = Readonly<Partial<Record<string, readonly string[]>>>;

/** Every student programs the robot, at their own pace. */
export interface Code extends ActivityBase {
  readonly kind: 'code';
  readonly seed: number;
  readonly language: (typeof LANGUAGES)[number];
  readonly challenges: readonly ChallengeName[];
  /** Given if some are a teacher's own: their titles, the rest of what anyone may read, and their hidden maps, which viewers are not told. */
  readonly titles?: Readonly<Record<string, string>>;
  readonly ownChallenges?: Readonly<Record<string, OwnInRound>>;
  readonly hiddenMaps?: HiddenMaps | undefined;
  readonly showing: Showing | null;
}

/** The command that starts Code. */
export interface StartCode extends StartCommand<'code'> {
  readonly language?: Code['language'];
  readonly challenges?: readonly (ChallengeName | OwnChallenge)[];
  readonly seed?: number;
}

/** A player's program. A draft is kept, and not judged. */
export interface ProgramCommand extends Partial<Draft> {
  readonly type: 'program';
  readonly challenge: ChallengeName;
  readonly draft?: boolean;
  /** What Python did on the round's maps, in their order, up to the first that it did not clear. */
  readonly routes?: readonly string[];
  /** What it did on the maps of a finale. */
  readonly finaleRoutes?: readonly string[];
}

/** A student's own work. It has no progress until their first command. */
export interface CodeWork extends WorkBase {
  readonly progress: Progress | null;
  readonly solutions: Readonly<Partial<Record<ChallengeName, Solution>>>;
  /** When each of those was written, by which the latest is known among several rounds. */
  readonly writtenAt: Readonly<Partial<Record<ChallengeName, number>>>;
  /** What this seat had solved in other rounds when it came to this one, by the keys of `creditKey`. */
  readonly solvedBefore: Solved;
  /** When it first solved each challenge, in any round. One that is missing was solved before that was recorded. */
  readonly solvedAt?: Readonly<Partial<Record<ChallengeName, number>>>;
  /** The teacher's challenges whose shown maps it has cleared in Python in this round. Its page needs their hidden ones. */
  readonly unlocked?: readonly ChallengeName[];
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
    | { readonly type: 'credit'; readonly key: string; readonly size: number; readonly at: number }
    | { readonly type: 'unlocked'; readonly challenge: ChallengeName }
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
  readonly hiddenMaps?: HiddenMaps;
  readonly shownWork?: Omit<Solution, 'loose' | 'proof' | 'finale'>;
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
