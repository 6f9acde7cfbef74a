import { sql, type Kysely } from 'kysely';
import { CHALLENGE_NAMES, type CodeWork, type Progress } from '../../shared/activities/code/model.ts';
import type { ActivityState, Work, WorkEntry } from '../../shared/activities/models.ts';
import { hasPuzzle, isOwnBoard } from '../../shared/activities/own-board.ts';
import type { Reveal } from '../../shared/activities/predict/model.ts';
import type { Participation, Standing } from '../../shared/activities/scores.ts';
import { CLOCK } from '../../shared/room/roles.ts';
import { upgradeWorkEntry } from '../../shared/room/upgrade.ts';
import { applyToWork } from '../../shared/room/work.ts';
import type { Tables } from './tables.ts';

type Database = Kysely<Tables>;

/** The entries of format 4 that this reads. */
type OldDelta =
  | { readonly type: 'activity-started' | 'activity-recalled'; readonly activity: ActivityState }
  | {
      readonly type: 'activity-finished';
      readonly results: readonly Partial<Standing>[];
      readonly reveal?: Reveal;
    }
  | { readonly type: 'progress'; readonly seat: string; readonly progress: Progress }
  | { readonly type: 'guessed'; readonly seat: string };

/** A seat's work in one activity, and when it was last changed. */
interface Moved {
  readonly work: Work;
  readonly time: number;
}

/** A room's entries of these types, one at a time: some hold whole boards. */
async function* entriesOf(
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

/** What a seat did in an activity of format 1, whose results do not say. */
async function participation(
  db: Database,
  log: string,
  activity: ActivityState,
  hasGuessed: boolean,
): Promise<Participation> {
  if (!hasPuzzle(activity)) return { tookPart: hasGuessed, attempts: Number(hasGuessed) };
  let work: Work | undefined;
  const entries = db.selectFrom('entries').select(['author', 'delta']).where('log', '=', log).orderBy('seq');
  for (const { author, delta } of await entries.execute())
    work = applyToWork(activity, work, upgradeWorkEntry(JSON.parse(delta)), author !== CLOCK);
  const attempts = work && isOwnBoard(work) ? work.attempts : 0;
  return { tookPart: attempts > 0, attempts };
}

/** A seat's programs, which were secrets of the room, and so were the same in each of its rounds. */
function programsOf(
  secrets: ReadonlyMap<string, string>,
  seat: string,
  time: number,
): Pick<CodeWork, 'solutions' | 'writtenAt'> {
  const kept = CHALLENGE_NAMES.flatMap((challenge) => {
    const json = secrets.get(`program-${challenge}:${seat}`);
    return json ? [{ challenge, json }] : [];
  });
  return {
    solutions: Object.fromEntries(kept.map(({ challenge, json }) => [challenge, JSON.parse(json)])),
    writtenAt: Object.fromEntries(kept.map(({ challenge }) => [challenge, time])),
  };
}

/** Adds who took part to the results of format 1, where they were made and wherever they were shown again. */
async function completeResults(db: Database, room: string): Promise<void> {
  const completed = new Map<string, readonly Partial<Standing>[]>();
  let activity: ActivityState | undefined;
  for await (const { seq, delta } of entriesOf(db, room, [
    'activity-started',
    'activity-finished',
    'activity-recalled',
  ])) {
    const rewrite = (changes: object): Promise<unknown> =>
      db
        .updateTable('entries')
        .set({ delta: JSON.stringify({ ...delta, ...changes }) })
        .where('log', '=', room)
        .where('seq', '=', seq)
        .execute();
    if ('activity' in delta) {
      activity = delta.activity;
      if (completed.has(activity.id))
        await rewrite({ activity: { ...activity, results: completed.get(activity.id) } });
    }
    if (!activity || delta.type !== 'activity-finished' || delta.results.every((line) => 'tookPart' in line))
      continue;
    const results = [];
    for (const line of delta.results) {
      const hasGuessed = !!delta.reveal?.guesses.some(({ seat }) => seat === line.seat);
      results.push({
        ...line,
        ...(await participation(db, `${room}/${activity.id}/${line.seat}`, activity, hasGuessed)),
      });
    }
    completed.set(activity.id, results);
    await rewrite({ results });
    // These still have the results as they were, and are no more than a cache.
    await db
      .deleteFrom('snapshots')
      .where('log', '=', room)
      .where('seq', '>=', seq)
      .where('state', 'like', `%"id":"${activity.id}"%`)
      .execute();
  }
}

async function moveWork(db: Database, room: string): Promise<void> {
  const rows = await db.selectFrom('secrets').select(['name', 'value']).where('log', '=', room).execute();
  const secrets = new Map(
    rows.filter(({ name }) => /^(program-|guess:)/.test(name)).map(({ name, value }) => [name, value]),
  );
  const moved = new Map<string, Moved>();
  let activity: ActivityState | undefined;
  const types = ['activity-started', 'activity-finished', 'progress', 'guessed'];
  for await (const { time, delta } of entriesOf(db, room, types)) {
    if (delta.type === 'activity-started') activity = delta.activity;
    if (!activity) continue;
    const logOf = (seat = ''): string => `${room}/${activity?.id}/${seat}`;
    if (delta.type === 'progress') {
      moved.set(logOf(delta.seat), {
        time,
        work: { progress: delta.progress, ...programsOf(secrets, delta.seat, time), sealed: false },
      });
    } else if (delta.type === 'guessed') {
      moved.set(logOf(delta.seat), {
        time,
        work: { guess: JSON.parse(secrets.get(`guess:${delta.seat}`) ?? 'null'), sealed: false },
      });
    } else if (delta.type === 'activity-finished') {
      // The secret is a seat's latest guess. That of a round which is over is in its reveal.
      for (const { seat } of delta.reveal?.guesses ?? []) moved.delete(logOf(seat));
    }
  }
  for (const [log, { work, time }] of moved) {
    const delta = JSON.stringify({ type: 'opened', work } satisfies WorkEntry);
    await db.insertInto('logs').values({ id: log, parent: room }).execute();
    await db
      .insertInto('entries')
      .values({
        log,
        seq: 0,
        time,
        author: CLOCK,
        delta,
        turn: 0,
        command_id: null,
        command: null,
        rewind_to: null,
        measures: null,
      })
      .execute();
  }
  for (const name of secrets.keys())
    await db.deleteFrom('secrets').where('log', '=', room).where('name', '=', name).execute();
}

/**
 * Up to format 4, programs and guesses were secrets of their room, and Code's progress was in the room's log. This gives
 * each seat's work its own log. It also completes the results of format 1, which did not say who took part.
 */
export async function moveWorkToOwnLogs(db: Database, unreadable: ReadonlySet<string>): Promise<void> {
  for (const { id } of await db.selectFrom('logs').select('id').where('parent', 'is', null).execute()) {
    if (unreadable.has(id)) continue;
    await sql`savepoint room`.execute(db);
    try {
      await completeResults(db, id);
      await moveWork(db, id);
    } catch (error) {
      // A damaged room says so when it is opened, and must not keep the others shut. The database's own errors have a code.
      if (error instanceof Error && 'code' in error) throw error;
      await sql`rollback to room`.execute(db);
    }
    await sql`release room`.execute(db);
  }
}
