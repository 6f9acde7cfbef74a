/** How well a player did. An activity may add fields of its own, which travel with it. */
export interface Score {
  /** `null` for a player who has yet to finish, and for one who took no part. */
  readonly score: number | null;
}

/** Whether a player has done anything in an activity, and how often they have tried. */
export interface Participation {
  readonly tookPart: boolean;
  readonly attempts: number;
}

/** One player's score. */
export interface SeatScore extends Score, Participation {
  readonly seat: string;
}

/** A line of the ranking. Equal scores share a rank. */
export interface Standing extends SeatScore {
  readonly rank: number;
}

/** The places of a podium. */
export const PODIUM_PLACES = [1, 2, 3] as const;

/** Whether a line of the ranking may stand on the podium. Nobody stands there for nothing. */
export function reachesPodium({ rank, tookPart, score }: Standing): boolean {
  return rank <= PODIUM_PLACES.length && tookPart && score !== 0;
}

/** Compares scores of which the higher is the better. Any score beats none. */
export function higherScoreFirst(a: Score, b: Score): number {
  if (a.score === null || b.score === null) return Number(a.score === null) - Number(b.score === null);
  return b.score - a.score;
}

/** Puts the best first, and last those who took no part. Equals share a rank and keep their order. */
export function rank<Line extends SeatScore>(
  scores: readonly Line[],
  compareScores: (a: Score, b: Score) => number,
): (Line & Standing)[] {
  const compare = (a: Line, b: Line): number =>
    Number(b.tookPart) - Number(a.tookPart) || compareScores(a, b);
  const standings: (Line & Standing)[] = [];
  for (const line of scores.toSorted(compare)) {
    const above = standings.at(-1);
    standings.push({
      ...line,
      rank: above && compare(above, line) === 0 ? above.rank : standings.length + 1,
    });
  }
  return standings;
}
