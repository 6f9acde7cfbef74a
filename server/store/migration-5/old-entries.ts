import type { Kysely } from 'kysely';
import type { CodeWork, Progress, Solved } from '../../../shared/activities/code/model.ts';
import { leastOf } from '../../../shared/activities/code/progress.ts';
import type { ActivityState } from '../../../shared/activities/models.ts';
import type { Reveal } from '../../../shared/activities/predict/model.ts';
import type { Standing } from '../../../shared/activities/scores.ts';
import type { Tables } from '../tables.ts';

/** A store that is being migrated. */
export type Database = Kysely<Tables>;

/** Results as they were stored. */
export type Lines = readonly Partial<Standing>[];

/** The entry that ended an activity. */
export interface Finished {
  readonly type: 'activity-finished';
  readonly results: Lines;
  readonly reveal?: Reveal;
}

/** The entries of format 4 that this reads. */
type OldDelta =
  | { readonly type: 'activity-started' | 'activity-recalled'; readonly activity: ActivityState }
  | Finished
  | { readonly type: 'progress'; readonly seat: string; readonly progress: Progress }
  | { readonly type: 'guessed'; readonly seat: string };

/** A room's entries of these types, one at a time: some hold whole boards. */
export async function* entriesOf(
  db: Database,
  log: string,
  types: readonly string[],
): AsyncGenerator<{ seq: number; time: number; delta: OldDelta }> {
  const ofRoom = db.selectFrom('entries').where('log', '=', log);
  const wanted = ofRoom.where((where) =>
    where.or(types.map((type) => where('delta', 'like', `{"type":"${type}"%`))),
  );
  for (const { seq, time } of await wanted.select(['seq', 'time']).orderBy('seq').execute()) {
    const { delta } = await ofRoom.select('delta').where('seq', '=', seq).executeTakeFirstOrThrow();
    yield { seq, time, delta: JSON.parse(delta) };
  }
}

/** What each seat has solved in a room's rounds of Code, as its entries go by. */
export class SolvedSoFar {
  readonly #before = new Map<string, Solved>();
  readonly #inRound = new Map<string, Progress>();

  note(delta: OldDelta): void {
    if (delta.type === 'progress') this.#inRound.set(delta.seat, delta.progress);
    if (delta.type !== 'activity-started') return;
    for (const [seat, { solved }] of this.#inRound)
      this.#before.set(seat, leastOf(solved, this.#before.get(seat)));
    this.#inRound.clear();
  }

  /** Nothing for a seat that has not been there for the latest round. */
  of(seat = ''): Pick<CodeWork, 'progress' | 'solvedBefore'> | undefined {
    const progress = this.#inRound.get(seat);
    return progress && { progress, solvedBefore: this.#before.get(seat) ?? {} };
  }
}
