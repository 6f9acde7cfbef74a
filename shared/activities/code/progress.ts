import { markFor, type Earned } from '../scores.ts';
import {
  CHALLENGE_NAMES,
  type ChallengeName,
  type Code,
  type CodeScore,
  type CodeWork,
  type Progress,
  type Solved,
} from './model.ts';

/** For each of these challenges that any record has, the least figure: the fewest blocks, or the earliest time. */
export function leastOf(
  challenges: readonly ChallengeName[],
  ...records: (Solved | undefined)[]
): Record<string, number> {
  const fewest = challenges.map(
    (name) => [name, Math.min(...records.map((solved) => solved?.[name] ?? Infinity))] as const,
  );
  return Object.fromEntries(fewest.filter(([, blocks]) => blocks < Infinity));
}

/** What a seat had solved before a round began. That never changes, so it does not matter when the seat comes to it. */
function credited(
  { beganAt }: Pick<Code, 'beganAt'>,
  { solvedBefore = {}, solvedAt }: Partial<CodeWork>,
): Solved {
  const early = CHALLENGE_NAMES.filter((name) => (solvedAt?.[name] ?? -Infinity) <= beganAt);
  return leastOf(early, solvedBefore);
}

/** A seat's progress, once it has come to a challenge. Only solving a new one ends being stuck. */
export function progressOn(
  { beganAt, challenges }: Code,
  work: CodeWork,
  on: ChallengeName,
  now: number,
): Progress {
  const { progress } = work;
  if (progress && (!progress.hasJustSolved || progress.solved[on])) return { ...progress, on };
  const { attempts = 0, solved = leastOf(challenges, credited({ beganAt }, work)) } = progress ?? {};
  return { attempts, solved, on, sinceMs: Math.round(now - beganAt), fails: 0 };
}

/** The progress after a program has been judged: with its blocks if it has passed. */
export function judged(progress: Progress, blocks: number | undefined): Progress {
  const { on, solved, fails } = progress;
  const tried = { ...progress, attempts: progress.attempts + 1 };
  const fewest = solved[on];
  if (blocks === undefined) return fewest ? tried : { ...tried, fails: fails + 1 };
  if (fewest) return { ...tried, solved: { ...solved, [on]: Math.min(blocks, fewest) } };
  return { ...tried, solved: { ...solved, [on]: blocks }, fails: 0, hasJustSolved: true };
}

/** The mark is the share of the round's challenges that a student has solved. */
export function codeMark({ challenges }: Pick<Code, 'challenges'>, solved: number): number {
  return markFor(solved / challenges.length);
}

/** What a student has earned. They take part by trying a program, or by having nothing left to solve. */
export function earnedIn(
  round: Pick<Code, 'challenges' | 'beganAt'>,
  work: Partial<CodeWork> = {},
): CodeScore & Earned {
  const { progress } = work;
  const solved = leastOf(round.challenges, credited(round, work), progress?.solved);
  const [fewest, attempts] = [Object.values(solved), progress?.attempts ?? 0];
  if (attempts === 0 && fewest.length < round.challenges.length)
    return { score: null, blocks: 0, mark: null, tookPart: false, attempts };
  const blocks = fewest.reduce((sum, each) => sum + each, 0);
  return {
    score: fewest.length,
    blocks,
    solved,
    mark: codeMark(round, fewest.length),
    tookPart: true,
    attempts,
  };
}
