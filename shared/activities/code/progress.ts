import { markFor, type Earned } from '../scores.ts';
import type { ChallengeName, Code, CodeScore, CodeWork, Progress, Solved } from './model.ts';

type Round = Pick<Code, 'challenges' | 'beganAt'> & Partial<Pick<Code, 'language' | 'ownChallenges'>>;

/** For each key that any record has, the least figure: the fewest blocks, or the earliest time. */
export function leastOf(...records: (Solved | undefined)[]): Record<string, number> {
  const least = new Map<string, number>();
  for (const [key, figure = Infinity] of records.flatMap((record) => Object.entries(record ?? {})))
    if (figure < (least.get(key) ?? Infinity)) least.set(key, figure);
  return Object.fromEntries(least);
}

/**
 * The key under which a solved challenge counts in later rounds. Blocks do not count where Python is asked for, and a
 * teacher's challenge counts only with the same maps.
 */
export function creditKey({ ownChallenges }: Round, id: ChallengeName, isPython: boolean): string {
  return [id, ownChallenges?.[id]?.version ?? [], isPython ? 'python' : []].flat().join(':');
}

/** What a seat had solved of a round before that began. That never changes, so it does not matter when the seat comes to it. */
function credited(round: Round, { solvedBefore = {}, solvedAt }: Partial<CodeWork>): Solved {
  const early = round.challenges.flatMap((id) => {
    const key = creditKey(round, id, round.language === 'python');
    return (solvedAt?.[key] ?? -Infinity) <= round.beganAt ? [[id, solvedBefore[key]] as const] : [];
  });
  return leastOf(Object.fromEntries(early));
}

/** A seat's progress, once it has come to a challenge. Only solving a new one ends being stuck. */
export function progressOn(round: Code, work: CodeWork, on: ChallengeName, now: number): Progress {
  const { progress } = work;
  if (progress && (!progress.hasJustSolved || progress.solved[on])) return { ...progress, on };
  const { attempts = 0, solved = credited(round, work) } = progress ?? {};
  return { attempts, solved, on, sinceMs: Math.round(now - round.beganAt), fails: 0 };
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
export function earnedIn(round: Round, work: Partial<CodeWork> = {}): CodeScore & Earned {
  const { progress } = work;
  const all = leastOf(credited(round, work), progress?.solved);
  const solved = Object.fromEntries(
    round.challenges.flatMap((id) => (all[id] === undefined ? [] : [[id, all[id]] as const])),
  );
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
