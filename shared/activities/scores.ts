/** How well a player did. An activity may add fields of its own, which travel with it. */
export interface Score {
  /** `null` for a player who has yet to finish, and for one who has nothing to their name. */
  readonly score: number | null;
  /** In an activity with several challenges, those that the player has solved, each with what it cost them. */
  readonly solved?: Readonly<Record<string, number>>;
}

/** What a player has earned in an activity. */
export interface Earned extends Score {
  /** From 0 to 100, for this activity alone and from their own work alone. `null` if they took no part. */
  readonly mark: number | null;
  readonly tookPart: boolean;
  readonly attempts: number;
  /** Set while its owner may not know it, because they could try one answer after another. */
  readonly isWithheld?: true;
}

/** One seat's line, as it is stored. */
export interface SeatScore extends Earned {
  readonly seat: string;
  /** Set if the mark was earned, or changed, after the work was due. */
  readonly late?: true;
  /** The seat that did the work, if that is another which has been merged into this one. */
  readonly earnedAs?: string;
}

/** A line of the ranking. Equal scores share a rank, and a removed seat has none. */
export interface Standing extends SeatScore {
  readonly rank: number | null;
  readonly onPodium?: true;
}

/** The places of a podium. */
export const PODIUM_PLACES = [1, 2, 3] as const;

/** The mark for a share of what could be earned. */
export function markFor(share: number): number {
  return Math.round(100 * Math.min(1, Math.max(0, share)));
}

/** The mean of some marks. A missing one does not count as 0. */
export function averageOf(marks: readonly (number | null | undefined)[]): number | null {
  const given = marks.filter((mark) => typeof mark === 'number');
  return given.length > 0 ? Math.round(given.reduce((sum, mark) => sum + mark, 0) / given.length) : null;
}

/** Whether a line has anything to its name. A running total is kept by who has missed a round. */
export function hasScored({ tookPart, score }: Pick<Earned, 'tookPart' | 'score'>): boolean {
  return tookPart || score !== null;
}

/** Compares scores of which the higher is the better. Any score beats none. */
export function higherScoreFirst(a: Score, b: Score): number {
  if (a.score === null || b.score === null) return Number(a.score === null) - Number(b.score === null);
  return b.score - a.score;
}

/** Puts the best first, and last those who have nothing to their name. Equals share a rank and keep their order. */
export function rank<Line extends Pick<Earned, 'tookPart' | 'score'>>(
  scores: readonly Line[],
  compareScores: (a: Score, b: Score) => number,
): (Line & { readonly rank: number })[] {
  const compare = (a: Line, b: Line): number =>
    Number(hasScored(b)) - Number(hasScored(a)) || compareScores(a, b);
  const ranked: (Line & { rank: number })[] = [];
  for (const line of [...scores].sort(compare)) {
    const above = ranked.at(-1);
    ranked.push({ ...line, rank: above && compare(above, line) === 0 ? above.rank : ranked.length + 1 });
  }
  return ranked;
}
