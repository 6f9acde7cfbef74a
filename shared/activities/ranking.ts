import type { OwnState } from './own-board.ts';
import type { Activity, Contest, Mark, Standing } from './state.ts';

/** Negative when `a` is the better mark. Any score beats none; in a race the lower score is the better. */
export function compareMarks(kind: Activity['kind'], a: Mark, b: Mark): number {
  if (a.score === null && b.score === null) return (b.bagValue ?? 0) - (a.bagValue ?? 0);
  if (a.score === null || b.score === null) return a.score === null ? 1 : -1;
  return kind === 'race' ? a.score - b.score : b.score - a.score;
}

/** Puts the best first. Equals share a rank and keep their order. */
export function rank(
  kind: Activity['kind'],
  marks: readonly (Mark & { readonly seat: string })[],
): Standing[] {
  const standings: Standing[] = [];
  for (const mark of marks.toSorted((a, b) => compareMarks(kind, a, b))) {
    const above = standings.at(-1);
    const isTied = above && compareMarks(kind, above, mark) === 0;
    standings.push({ ...mark, rank: isTied ? above.rank : standings.length + 1 });
  }
  return standings;
}

/** The ranking of own boards, given by seat. */
export function standingsOf(contest: Contest, boards: ReadonlyMap<string, OwnState>): Standing[] {
  return rank(
    contest.kind,
    Array.from(boards, ([seat, own]) => ({ seat, ...own.best.mark })),
  );
}
