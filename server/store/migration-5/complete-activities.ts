import { earnedIn } from '../../../shared/activities/code/progress.ts';
import type { ActivityState, Work } from '../../../shared/activities/models.ts';
import { hasPuzzle, isOwnBoard } from '../../../shared/activities/own-board.ts';
import type { Earned } from '../../../shared/activities/scores.ts';
import { solve } from '../../../shared/games/jewels/solver.ts';
import { CLOCK } from '../../../shared/room/roles.ts';
import { upgradeWorkEntry, type StoredRoom } from '../../../shared/room/upgrade.ts';
import { applyToWork } from '../../../shared/room/work.ts';
import { entriesOf, SolvedSoFar, type Database, type Finished, type Lines } from './old-entries.ts';

/** What a seat did in an activity of format 1, whose results do not say. */
async function participation(
  db: Database,
  log: string,
  activity: ActivityState,
  hasGuessed: boolean,
): Promise<Pick<Earned, 'tookPart' | 'attempts'>> {
  if (!hasPuzzle(activity)) return { tookPart: hasGuessed, attempts: Number(hasGuessed) };
  let work: Work | undefined;
  const entries = db.selectFrom('entries').select(['author', 'delta']).where('log', '=', log).orderBy('seq');
  for (const { author, delta } of await entries.execute())
    work = applyToWork(activity, work, upgradeWorkEntry(JSON.parse(delta)), author !== CLOCK);
  const attempts = work && isOwnBoard(work) ? work.attempts : 0;
  return { tookPart: attempts > 0, attempts };
}

/** The results of format 1, with who took part. */
async function withParticipation(
  db: Database,
  room: string,
  activity: ActivityState,
  { results, reveal }: Finished,
): Promise<Lines> {
  const lines = [];
  for (const line of results) {
    const hasGuessed = !!reveal?.guesses.some(({ seat }) => seat === line.seat);
    lines.push({
      ...line,
      ...(await participation(db, `${room}/${activity.id}/${line.seat}`, activity, hasGuessed)),
    });
  }
  return lines;
}

/**
 * Adds what marks need and the entries did not have: a Race's par, what each student has solved in Code, and in format
 * 1 who took part. An activity is completed where it began, where it ended, and wherever it was shown again.
 */
export async function completeActivities(db: Database, room: string): Promise<void> {
  const completed = new Map<string, { readonly par?: number; readonly results?: Lines }>();
  const solved = new SolvedSoFar();
  let activity: ActivityState | undefined;
  const types = ['activity-started', 'activity-finished', 'activity-recalled', 'progress'];
  for await (const { seq, delta } of entriesOf(db, room, types)) {
    const rewrite = (changes: object): Promise<unknown> =>
      db
        .updateTable('entries')
        .set({ delta: JSON.stringify({ ...delta, ...changes }) })
        .where('log', '=', room)
        .where('seq', '=', seq)
        .execute();
    solved.note(delta);
    if ('activity' in delta) {
      activity = delta.activity;
      if (delta.type === 'activity-started' && activity.kind === 'race')
        completed.set(activity.id, { par: solve(activity.puzzle)?.length ?? 1 });
      if (completed.has(activity.id))
        await rewrite({ activity: { ...activity, ...completed.get(activity.id) } });
    }
    if (!activity || delta.type !== 'activity-finished') continue;
    const round = activity.kind === 'code' && activity;
    if (!round && delta.results.every((line) => 'tookPart' in line)) continue;
    const results = round
      ? delta.results.map((line) => ({
          ...line,
          ...(solved.of(line.seat) && earnedIn(round, solved.of(line.seat))),
        }))
      : await withParticipation(db, room, activity, delta);
    completed.set(activity.id, { ...completed.get(activity.id), results });
    await rewrite({ results });
  }
  if (completed.size > 0) await completeSnapshots(db, room, completed);
}

async function completeSnapshots(
  db: Database,
  room: string,
  completed: ReadonlyMap<string, { readonly results?: Lines }>,
): Promise<void> {
  const ofRoom = db.selectFrom('snapshots').where('log', '=', room);
  for (const { seq } of await ofRoom.select('seq').execute()) {
    const { state } = await ofRoom.select('state').where('seq', '=', seq).executeTakeFirstOrThrow();
    // One that cannot be read is passed over when the room is opened, too.
    const snapshot = parseSnapshot(state);
    const activity = snapshot?.state?.room?.activity;
    const changes = activity && completed.get(activity.id);
    if (!changes) continue;
    Object.assign(activity, changes, { results: activity.results && (changes.results ?? activity.results) });
    await db
      .updateTable('snapshots')
      .set({ state: JSON.stringify(snapshot) })
      .where('log', '=', room)
      .where('seq', '=', seq)
      .execute();
  }
}

function parseSnapshot(json: string): { state?: { room?: StoredRoom } } | undefined {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
