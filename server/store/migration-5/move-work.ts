import { sql } from 'kysely';
import { BLOCK_CHALLENGES } from '../../../shared/activities/code/built-in.ts';
import type { CodeWork } from '../../../shared/activities/code/model.ts';
import type { ActivityState, Work, WorkEntry } from '../../../shared/activities/models.ts';
import { CLOCK } from '../../../shared/room/roles.ts';
import { completeActivities } from './complete-activities.ts';
import { entriesOf, SolvedSoFar, type Database } from './old-entries.ts';

/** A seat's work in one activity, and when it was last changed. */
interface Moved {
  readonly work: Work;
  readonly time: number;
}

/** A seat's programs, which were secrets of the room, and so were the same in each of its rounds. */
function programsOf(
  secrets: ReadonlyMap<string, string>,
  seat: string,
  time: number,
): Pick<CodeWork, 'solutions' | 'writtenAt'> {
  const kept = BLOCK_CHALLENGES.flatMap((challenge) => {
    const json = secrets.get(`program-${challenge}:${seat}`);
    return json ? [{ challenge, json }] : [];
  });
  return {
    solutions: Object.fromEntries(kept.map(({ challenge, json }) => [challenge, JSON.parse(json)])),
    writtenAt: Object.fromEntries(kept.map(({ challenge }) => [challenge, time])),
  };
}

async function moveWork(db: Database, room: string): Promise<void> {
  const rows = await db.selectFrom('secrets').select(['name', 'value']).where('log', '=', room).execute();
  const secrets = new Map(
    rows.filter(({ name }) => /^(program-|guess:)/.test(name)).map(({ name, value }) => [name, value]),
  );
  const moved = new Map<string, Moved>();
  const solved = new SolvedSoFar();
  let activity: ActivityState | undefined;
  const types = ['activity-started', 'activity-finished', 'progress', 'guessed'];
  for await (const { time, delta } of entriesOf(db, room, types)) {
    solved.note(delta);
    if (delta.type === 'activity-started') activity = delta.activity;
    if (!activity) continue;
    const logOf = (seat = ''): string => `${room}/${activity?.id}/${seat}`;
    if (delta.type === 'progress') {
      moved.set(logOf(delta.seat), {
        time,
        work: {
          progress: delta.progress,
          solvedBefore: solved.of(delta.seat)?.solvedBefore ?? {},
          ...programsOf(secrets, delta.seat, time),
          sealed: false,
        },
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
 * each seat's work its own log. It also completes the activities, so that they have marks.
 */
export async function moveWorkToOwnLogs(db: Database, unreadable: ReadonlySet<string>): Promise<void> {
  for (const { id } of await db.selectFrom('logs').select('id').where('parent', 'is', null).execute()) {
    if (unreadable.has(id)) continue;
    await sql`savepoint room`.execute(db);
    try {
      await completeActivities(db, id);
      await moveWork(db, id);
    } catch (error) {
      // A damaged room says so when it is opened, and must not keep the others shut. The database's own errors have a code.
      if (error instanceof Error && 'code' in error) throw error;
      await sql`rollback to room`.execute(db);
    }
    await sql`release room`.execute(db);
  }
}
