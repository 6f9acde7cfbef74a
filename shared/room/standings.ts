import type { Situation, WithWork } from '../activities/activity.ts';
import type { ActivityName, ActivityState, TypesByActivity, Work } from '../activities/models.ts';
import { rulesOf } from '../activities/registry.ts';
import { hasScored, PODIUM_PLACES, rank, type SeatScore, type Standing } from '../activities/scores.ts';
import type { Board } from '../games/models.ts';
import type { Moment } from './context.ts';
import { playingIn, type RoomState, type Seat } from './state.ts';

type Scored = WithWork<TypesByActivity[ActivityName]>;

/** For each seat that has been merged, the student that it now belongs to. */
export function ownersOf(seats: readonly Seat[]): Map<string, string> {
  return new Map(seats.flatMap(({ id, mergedInto }) => (mergedInto ? [[id, mergedInto]] : [])));
}

/** A student's seat, and those that have been merged into it. */
export function seatsOfStudent(seats: readonly Seat[], seat: string): string[] {
  return [seat, ...seats.flatMap(({ id, mergedInto }) => (mergedInto === seat ? id : []))];
}

/** Each student's line. Where they have scored in two seats that are now one, the better line counts. */
export function linesByStudent(
  kind: ActivityName,
  scores: readonly SeatScore[],
  owners: ReadonlyMap<string, string>,
): Map<string, SeatScore> {
  const { compare } = rulesOf(kind);
  const lines = new Map<string, SeatScore>();
  for (const line of scores) {
    const seat = owners.get(line.seat) ?? line.seat;
    const other = lines.get(seat);
    if (other && ((line.mark ?? -1) - (other.mark ?? -1) || compare(other, line)) <= 0) continue;
    lines.set(seat, seat === line.seat ? line : { ...line, seat, earnedAs: line.seat });
  }
  return lines;
}

/** The seats whose work an activity scores: those in the room, and those removed since it began. */
export function seatsIn({ results, left }: ActivityState, room: RoomState): string[] {
  const kept = new Set(results?.map(({ seat }) => seat) ?? left);
  return room.seats.flatMap(({ id, removed }) => (!removed || kept.has(id) ? id : []));
}

/** Whether a seat has work to do in an activity that is open. A make-up is only for some. */
export function isOpenTo({ makeUp }: ActivityState, room: RoomState, seat: string): boolean {
  if (!makeUp || (makeUp.isForUnmarked && !makeUp.marked.includes(seat))) return true;
  return seatsOfStudent(room.seats, seat).some((each) => makeUp.seats.includes(each));
}

/** What an activity may know of this room. */
export function situationOf(room: RoomState, activity: ActivityState, { now, online }: Moment): Situation {
  const { board, points, settings } = room;
  return {
    board,
    conditions: { melt: settings.melt },
    seats: seatsIn(activity, room),
    online,
    playing: playingIn(room, online),
    points,
    now: activity.openWork ? now : (room.frozenAt ?? now),
  };
}

function lineOf(activity: ActivityState, seat: string, room: Scored): SeatScore {
  const earned = rulesOf(activity.kind).score(activity, seat, room);
  return { seat, ...earned, ...(room.work.get(seat)?.isLate && { late: true }) };
}

/** A seat's line by this work alone. Without any, it is the line of an absent seat. */
export function lineByWork(activity: ActivityState, board: Board, seat: string, work?: Work): SeatScore {
  const alone = {
    board,
    conditions: {},
    seats: [seat],
    online: new Set<string>(),
    playing: new Set<string>(),
    points: {},
    now: 0,
  };
  return lineOf(activity, seat, { ...alone, work: new Map(work && [[seat, work]]) });
}

/** The lines of all who have scored in an activity, as they stand or as they ended. A make-up lowers none. */
export function scoresOf(
  room: RoomState,
  activity: ActivityState,
  work: ReadonlyMap<string, Work>,
  moment: Moment,
): readonly SeatScore[] {
  if (activity.results) return activity.results;
  const situation = { ...situationOf(room, activity, moment), work };
  const lines = situation.seats.map((seat) => lineOf(activity, seat, situation));
  const { makeUp } = activity;
  if (!makeUp) return lines.filter(hasScored);
  const all = new Map(makeUp.earlier.map((line) => [line.seat, line]));
  for (const line of lines) {
    const isMadeUp = line.mark !== null && work.get(line.seat)?.madeUp === makeUp.since;
    // A withheld line stands as it is, or the way in which it is shown would give it away.
    const isWorse = (line.mark ?? 0) < (all.get(line.seat)?.mark ?? 0) && !line.isWithheld;
    if (isMadeUp && !isWorse) all.set(line.seat, line);
  }
  return [...all.values()];
}

/**
 * The one ranking, for the wall, the phones, the podium and the downloads. It is worked out whenever it is asked for,
 * among the seats that are in the room now. A removed seat keeps what it has earned, and follows without a rank.
 */
export function standingsOf(
  room: RoomState,
  activity: ActivityState,
  scores: readonly SeatScore[],
): Standing[] {
  const { compare, baseline } = rulesOf(activity.kind);
  const lines = linesByStudent(activity.kind, scores, ownersOf(room.seats));
  const absent = lineByWork(activity, room.board, '');
  const present = room.seats.flatMap(({ id, removed }) =>
    removed ? [] : (lines.get(id) ?? { ...absent, seat: id }),
  );
  const effortless = baseline?.(activity) ?? { score: 0 };
  const ranked = rank(present, compare).map((line): Standing => {
    const isOnPodium = activity.results && line.rank <= PODIUM_PLACES.length && compare(line, effortless) < 0;
    return isOnPodium ? { ...line, onPodium: true } : line;
  });
  const removed = room.seats.flatMap(({ id, removed }) => (removed && lines.get(id)) || []);
  return [...ranked, ...removed.flatMap((line) => (line.tookPart ? { ...line, rank: null } : []))];
}
