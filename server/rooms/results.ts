import type { Standing } from '../../shared/activities/activity.ts';
import { isContest, rank, type Activity } from '../../shared/activities/models.ts';
import { standingsOf } from '../../shared/activities/own-board.ts';
import { ACTIVITIES, roundRules } from '../../shared/activities/registry.ts';
import type { Measures } from '../../shared/games/game.ts';
import type { Results } from '../../shared/protocol/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import { roundContext } from '../../shared/room/activities.ts';
import type { Actor } from '../../shared/room/roles.ts';
import { seatOf } from '../../shared/room/seats.ts';
import { shownNames } from './names.ts';
import type { Room } from './room.ts';
import { secretLookup } from './secrets.ts';

async function standingsSoFar(room: Room, activity: Activity): Promise<Standing[]> {
  const { state } = room;
  if (isContest(activity)) return standingsOf(activity, await room.ownBoards.states(activity, state));
  const context = roundContext(state, { now: room.now, secretOf: secretLookup(room.log.secrets) });
  return rank(activity.kind, roundRules(activity).marks(activity, context));
}

/** The results of the latest activity, or how it stands if it still runs. */
export async function resultsOf(room: Room, { role }: Actor): Promise<Results> {
  const { activity } = room.state;
  if (!activity) throw new Refusal('no-activity', 'This room has had no activity.');
  const names = role === 'watch' ? {} : shownNames(room.state.seats, room.log.secrets);
  const standings = activity.results ?? (await standingsSoFar(room, activity));
  const results = standings.map(({ seat, ...mark }) => ({
    seat,
    name: names[seat] ?? seatOf(room.state, seat).alias,
    ...mark,
  }));
  return { activity: activity.kind, activityId: activity.id, finished: activity.results !== null, results };
}

/** Results as a table: the columns that every activity has, and then its own. */
export function resultsTable({ activity, results }: Results): { columns: string[]; rows: Measures[] } {
  const own = Object.entries(ACTIVITIES[activity].columns);
  return {
    columns: ['seat', 'name', 'rank', 'score', ...own.map(([heading]) => heading)],
    rows: results.map((result) => [
      result.seat,
      result.name,
      result.rank,
      result.score,
      ...own.map(([, cell]) => cell(result)),
    ]),
  };
}
