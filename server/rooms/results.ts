import type { Participation, RoundContext, Standing } from '../../shared/activities/activity.ts';
import { isContest, isRound, type Activity } from '../../shared/activities/models.ts';
import { standingsOf } from '../../shared/activities/own-board.ts';
import { ACTIVITIES, roundRules } from '../../shared/activities/registry.ts';
import type { Measures } from '../../shared/games/game.ts';
import type { Board } from '../../shared/games/models.ts';
import type { Result, Results } from '../../shared/protocol/api.ts';
import { rankRound, roundContext, withoutStrays } from '../../shared/room/activities.ts';
import type { Actor } from '../../shared/room/roles.ts';
import type { Table } from '../output/csv.ts';
import { namesForPlayers, shownNames } from './names.ts';
import type { Room } from './room.ts';

function contextOf(room: Room): RoundContext<Board> {
  return roundContext(room.state, room.context(room.log, room.slowWork()));
}

async function standingsSoFar(room: Room, activity: Activity): Promise<Standing[]> {
  const { state } = room;
  if (isContest(activity)) return standingsOf(activity, await room.ownBoards.states(activity, state));
  return rankRound(activity, roundRules(activity).marks(activity, contextOf(room)));
}

/** Standings that all say who took part. The first release's keep their scores and ranks. */
export async function withParticipation(
  room: Room,
  standings: readonly Standing[],
  activityOf: () => Promise<Activity>,
): Promise<(Standing & Participation)[]> {
  let activity: Activity | undefined;
  const completed = [];
  for (const standing of standings) {
    const { tookPart, attempts = 0 } = standing;
    if (tookPart !== undefined) completed.push({ ...standing, tookPart, attempts });
    else
      completed.push({
        ...standing,
        ...(await room.record.participation((activity ??= await activityOf()), standing.seat)),
      });
  }
  return completed;
}

function namesFor({ role, seat }: Actor, room: Room, { results }: Activity): Record<string, string> {
  const { state, log, attendance } = room;
  if (role === 'watch') return {};
  if (role !== 'play') return shownNames(state.seats, log.secrets);
  return namesForPlayers(state.seats, log.secrets, [...attendance.online, seat ?? ''], results);
}

/** The results of an activity, or how it stands if it still runs. */
export async function resultsOf(room: Room, activity: Activity, actor: Actor): Promise<Results> {
  const names = namesFor(actor, room, activity);
  const aliases = new Map(room.state.seats.map(({ id, alias }) => [id, alias]));
  const standings = activity.results ?? withoutStrays(room.state, await standingsSoFar(room, activity));
  const results = (await withParticipation(room, standings, async () => activity)).map(
    ({ seat, ...mark }) => ({
      seat,
      name: names[seat] ?? aliases.get(seat) ?? seat,
      ...mark,
    }),
  );
  return {
    activity: activity.kind,
    activityId: activity.id,
    finished: activity.results !== null,
    results,
    ...(isRound(activity) && roundRules(activity).resultFields?.(activity, contextOf(room))),
  };
}

/** Results as a table: the columns that every activity has, its own, and participation. */
export function resultsTable({ kind, startedWith }: Activity, { results }: Results): Table {
  const columns: Record<string, (result: Result) => Measures[number]> = {
    seat: ({ seat }) => seat,
    name: ({ name }) => name,
    rank: ({ rank }) => rank,
    score: ({ score }) => score,
    ...ACTIVITIES[kind].columns,
    // The table of an activity that the first release ran stays as that release gave it.
    ...(startedWith && {
      took_part: ({ tookPart }) => String(tookPart),
      attempts: ({ attempts }) => attempts,
    }),
  };
  return {
    columns: Object.keys(columns),
    rows: results.map((result) => Object.values(columns).map((cell) => cell(result))),
  };
}
