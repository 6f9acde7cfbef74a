import {
  higherScoreFirst,
  type ActivityBase,
  type Mark,
  type RoundModel,
  type SecretLookup,
  type StartCommand,
} from '../activity.ts';
import { StoredWork, type Work } from './work.ts';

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

/** How far a student has got. Everyone may know this. */
export interface Progress {
  readonly on: ChallengeName;
  /** When they began, or moved on from a solved challenge, counted from `beganAt`. */
  readonly sinceMs: number;
  /** The programs that have failed since. */
  readonly fails: number;
  /** All their programs that were judged. */
  readonly attempts: number;
  /** The fewest blocks with which they have solved each challenge. */
  readonly solved: Readonly<Partial<Record<ChallengeName, number>>>;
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
  readonly progress: Readonly<Record<string, Progress>>;
  readonly showing: Showing | null;
}

/** The command that starts Code. */
export interface StartCode extends StartCommand<'code'> {
  readonly challenges?: readonly ChallengeName[];
  readonly seed?: number;
}

/** A player's program. A draft is kept, and not judged. */
export interface ProgramCommand extends Omit<Work, 'failure'> {
  readonly type: 'program';
  readonly challenge: ChallengeName;
  readonly draft?: boolean;
}

/** The commands of Code. With `null`, the host's two bring back the picture of the whole class. */
export type CodeCommand =
  | ProgramCommand
  | { readonly type: 'open-challenge'; readonly challenge: ChallengeName }
  | { readonly type: 'show-program'; readonly seat: string | null; readonly challenge?: ChallengeName }
  | { readonly type: 'finale'; readonly challenge: ChallengeName | null };

/** The entries of Code. */
export type CodeDelta =
  | { readonly type: 'progress'; readonly seat: string; readonly progress: Progress }
  | { readonly type: 'showing'; readonly showing: Showing | null };

/** The score is the challenges solved. Their blocks break ties. */
export interface CodeMark extends Mark {
  readonly blocks?: number;
}

/** What Code adds to `access`: a seat's own work, and for the host and the projector the work that is on show. */
export interface CodeAccess {
  readonly work?: Readonly<Partial<Record<ChallengeName, Work>>>;
  /** The projector does not draw loose blocks, so it is not sent them. */
  readonly shownWork?: Omit<Work, 'loose'> | undefined;
}

/** The name under which a seat's work on a challenge is kept. */
export function workSecret(challenge: ChallengeName): string {
  return `program-${challenge}`;
}

/** A seat's latest work on a challenge. */
export function workOf(challenge: ChallengeName, seat: string, secretOf: SecretLookup): Work | undefined {
  const json = secretOf(workSecret(challenge), seat);
  return json === undefined ? undefined : new StoredWork(json);
}

/** Code, as its viewers know it. */
export const codeModel: RoundModel<Code, StartCode, CodeCommand, CodeDelta, object, CodeAccess> = {
  style: 'round',
  game: 'jewels',
  defaults: { seconds: null },
  compare: (a: CodeMark, b: CodeMark) => higherScoreFirst(a, b) || (a.blocks ?? 0) - (b.blocks ?? 0),
  commands: { program: 'player', 'open-challenge': 'player', 'show-program': 'host', finale: 'host' },
  entries: { progress: 'changes-secrets', showing: 'changes-secrets' },
  apply: (code, delta) =>
    delta.type === 'showing'
      ? { ...code, showing: delta.showing }
      : { ...code, progress: { ...code.progress, [delta.seat]: delta.progress } },
  applyOutcome: (code) => ({ ...code, showing: null }),
  keepsPoints: false,
  privateFields: ({ challenges }, seat, secretOf) => ({
    work: Object.fromEntries(challenges.map((challenge) => [challenge, workOf(challenge, seat, secretOf)])),
  }),
  projectorFields({ showing }, secretOf) {
    const work = showing && 'seat' in showing ? workOf(showing.challenge, showing.seat, secretOf) : undefined;
    return { shownWork: work && { program: work.program, failure: work.failure } };
  },
};
