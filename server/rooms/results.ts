import { rank, standingsOf } from '../../shared/activities/ranking.ts';
import type { Activity, Standing } from '../../shared/activities/state.ts';
import type { Results } from '../../shared/protocol/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Actor } from '../../shared/room/roles.ts';
import { seatOf } from '../../shared/room/seats.ts';
import { admitted } from '../../shared/room/state.ts';
import type { Room } from './room.ts';
import { typedNames } from './secrets.ts';

async function standingsSoFar(room: Room, activity: Activity): Promise<Standing[]> {
  const { state } = room;
  if (activity.kind !== 'predict') return standingsOf(activity, await room.ownBoards.states(activity, state));
  return rank(
    'predict',
    admitted(state).map(({ id }) => ({ seat: id, score: state.points[id] ?? 0 })),
  );
}

/** The results of the latest activity, or how it stands if it still runs. */
export async function resultsOf(room: Room, { role }: Actor): Promise<Results> {
  const { activity } = room.state;
  if (!activity) throw new Refusal('no-activity', 'This room has had no activity.');
  const names = role === 'watch' ? {} : typedNames(room.log.secrets);
  const standings = activity.results ?? (await standingsSoFar(room, activity));
  const results = standings.map(({ seat, ...mark }) => ({
    seat,
    name: names[seat] ?? seatOf(room.state, seat).alias,
    ...mark,
  }));
  return { activity: activity.kind, activityId: activity.id, finished: activity.results !== null, results };
}
