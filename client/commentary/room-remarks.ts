import { msg, str } from '@lit/localize';
import { bestOfDay } from '../exhibit/best-of-day.ts';
import type { Session } from '../session/session.ts';
import { nameOf, WEIGHT, type Commentator, type Remark } from '../session/remark.ts';

/** What matters in any room: an arrival, the start of an activity, and a record. */
export const roomCommentator: Commentator = (session, delta, before) => {
  const { room, serverTime } = session.connection;
  if (delta.type === 'seated') {
    const name = nameOf(session, delta.seat.id);
    return { weight: WEIGHT.notable, text: () => msg(str`${name} has joined.`) };
  }
  if (delta.type === 'activity-started' && !delta.activity.openWork)
    return { weight: WEIGHT.decisive, text: () => msg('A new round begins.') };
  if (delta.type !== 'exhibit') return undefined;
  const [old, best] = [before, room].map((each) => bestOfDay(each, serverTime));
  if (!best || !old || best.score <= old.score) return undefined;
  return { weight: WEIGHT.decisive, text: () => msg(str`${best.score}% is the best round of the day!`) };
};

/** Who leads the activity on show, or has won it. */
export interface Lead {
  readonly activityId: string;
  readonly seats: readonly string[];
  readonly isFinal: boolean;
}

/** The lead as the wall has it. There is none while a finale keeps the winner back. */
export function leadOf({ wall, isInSuspense, reveal }: Session): Lead | undefined {
  if (!wall || isInSuspense || reveal) return undefined;
  const leaders = wall.tiles.filter(
    ({ rank, score, onPodium }) => rank === 1 && (wall.finished ? onPodium : score !== null),
  );
  return { activityId: wall.activityId, seats: leaders.map(({ seat }) => seat), isFinal: wall.finished };
}

/** What there is to say when one lead has followed another. */
export function leadRemark(session: Session, before: Lead | undefined, lead: Lead): Remark | undefined {
  const earlier = before?.activityId === lead.activityId ? before : undefined;
  const [first] = lead.seats;
  const [name, count] = [nameOf(session, first), lead.seats.length];
  if (!name || earlier?.isFinal) return undefined;
  if (lead.isFinal) {
    const text = (): string =>
      count > 1 ? msg(str`${count} players share first place.`) : msg(str`${name} comes first.`);
    return { weight: WEIGHT.notable, text };
  }
  const hasChanged = count === 1 && earlier?.seats.join() !== first;
  if (!hasChanged) return undefined;
  return {
    weight: WEIGHT.notable,
    text: () => (earlier ? msg(str`${name} takes the lead.`) : msg(str`${name} is in the lead.`)),
  };
}
