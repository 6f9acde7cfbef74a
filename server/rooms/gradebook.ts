import { averageOf, type SeatScore } from '../../shared/activities/scores.ts';
import type { Gradebook, GradebookRow, MyActivity, MyWork } from '../../shared/protocol/api.ts';
import type { GradebookWords } from '../../shared/protocol/gradebook-table.ts';
import { isOpenTo, linesByStudent, ownersOf, scoresOf, seatsOfStudent } from '../../shared/room/standings.ts';
import { hasClassList, openActivities } from '../../shared/room/state.ts';
import { TimeSlice } from '../log/time-slice.ts';
import { listedOf, type Recorded } from './activity-record.ts';
import { schoolIdOf } from './cards.ts';
import { shownNames } from './names.ts';
import type { Room } from './room.ts';

/** The lines of an activity as it ended, or so far. With `seats`, only their work is brought up to date. */
async function scoresIn(
  room: Room,
  { listed, end }: Recorded,
  seats?: readonly string[],
): Promise<readonly SeatScore[]> {
  const open = openActivities(room.state).find(({ id }) => id === listed.activityId);
  if (!open) return end?.results ?? [];
  if (!seats) return scoresOf(room.state, open, await room.work.read(open.id), room.moment);
  const work = room.work.in(open.id);
  await work?.hold(seats);
  return scoresOf(room.state, open, work?.bySeat ?? new Map(), room.moment);
}

function rowOf(
  lines: ReadonlyMap<number, SeatScore>,
  activities: Gradebook['activities'],
): Omit<GradebookRow, 'seat' | 'name'> {
  const marked = [...lines].flatMap(([index, { mark }]) => (mark === null ? [] : [[index, mark] as const]));
  const late = [...lines].flatMap(([index, line]) => (line.late ? index : []));
  return {
    marks: Object.fromEntries(marked),
    ...(late.length > 0 && { late }),
    average: averageOf(marked.flatMap(([index, mark]) => (activities[index]?.counts ? mark : []))),
  };
}

/** Every student's marks. Seats that have been removed, or are not on the class list, are there only if they have any. */
export async function gradebookOf(room: Room): Promise<Gradebook> {
  const recorded = await room.record.all();
  const { seats } = room.state;
  const owners = ownersOf(seats);
  const bySeat = new Map(seats.map(({ id }) => [id, new Map<number, SeatScore>()]));
  const solvedBy = new Map<string, GradebookRow['solved']>();
  const slice = new TimeSlice();
  for (const [index, each] of recorded.entries()) {
    if (slice.isOver) await slice.next();
    const scores = await scoresIn(room, each);
    for (const [seat, line] of linesByStudent(each.listed.activity, scores, owners))
      if (line.mark !== null) bySeat.get(seat)?.set(index, line);
    for (const { seat, solved = {} } of scores) {
      const student = owners.get(seat) ?? seat;
      for (const name of Object.keys(solved))
        solvedBy.set(student, { ...solvedBy.get(student), [name]: index });
    }
  }
  const activities = recorded.map(listedOf);
  const { secrets } = room.log;
  const [names, isListed] = [shownNames(seats, secrets), hasClassList(room.state)];
  const rows: GradebookRow[] = [];
  for (const { id: seat, alias, removed, hasCard } of seats) {
    if (slice.isOver) await slice.next();
    const lines = bySeat.get(seat);
    if (!lines || (lines.size === 0 && (removed || (isListed && !hasCard)))) continue;
    const student = {
      seat,
      name: names[seat] ?? alias,
      ...schoolIdOf(secrets, seat),
      ...(removed && { removed }),
    };
    rows.push({ ...student, ...rowOf(lines, activities), solved: solvedBy.get(seat) });
  }
  return { activities, rows };
}

/** A student's open work and their own marks, in the order of the activities. */
export async function myWorkOf(room: Room, seat: string): Promise<MyWork> {
  const own = seatsOfStudent(room.state.seats, seat);
  const owners = new Map(own.map((each) => [each, seat]));
  const activities: MyActivity[] = [];
  const slice = new TimeSlice();
  for (const recorded of await room.record.all()) {
    if (slice.isOver) await slice.next();
    const listed = listedOf(recorded);
    if (!listed.finished && !listed.open) continue;
    const activity = room.state.activities[listed.activityId];
    const open = listed.open && !!activity && isOpenTo(activity, room.state, seat);
    const scores = open ? await scoresIn(room, recorded, own) : (recorded.end?.results ?? []);
    const line = linesByStudent(
      listed.activity,
      scores.filter((each) => owners.has(each.seat)),
      owners,
    ).get(seat);
    const { mark = null, tookPart = false, late, isWithheld } = line ?? {};
    // That others are making something up is not this student's business.
    const mine = {
      ...listed,
      open,
      finished: !open,
      mark: isWithheld ? null : mark,
      tookPart,
      ...(late && { late }),
    };
    if (open || listed.counts || mark !== null) activities.push(mine);
  }
  return { activities, average: averageOf(activities.flatMap(({ counts, mark }) => (counts ? mark : []))) };
}

/** The headings that programs get: the same in every language, with each activity's date in a time zone. */
export function plainWords(timeZone: string): GradebookWords {
  // Canada writes its dates as 2026-09-14.
  const day = new Intl.DateTimeFormat('en-CA', { timeZone });
  return {
    name: 'name',
    average: 'average',
    id: 'id',
    activity: ({ activity, title, startedAt }) => `${title || activity} ${day.format(startedAt)}`,
  };
}
