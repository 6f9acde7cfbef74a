import type { ActivityState } from '../../shared/activities/models.ts';
import { rulesOf } from '../../shared/activities/registry.ts';
import type { Measures } from '../../shared/games/game.ts';
import type { Result, Results } from '../../shared/protocol/api.ts';
import type { Actor } from '../../shared/room/roles.ts';
import { standingsOf } from '../../shared/room/standings.ts';
import type { Table } from '../output/csv.ts';
import { namesForPlayers, shownNames } from './names.ts';
import type { Room } from './room.ts';

function namesFor({ role, seat }: Actor, room: Room, { results }: ActivityState): Record<string, string> {
  const { state, log, attendance } = room;
  if (role === 'watch') return {};
  if (role !== 'play') return shownNames(state.seats, log.secrets);
  return namesForPlayers(state.seats, log.secrets, [...attendance.online, seat ?? ''], results);
}

/** The results of an activity, or how it stands if it still runs. */
export async function resultsOf(room: Room, activity: ActivityState, actor: Actor): Promise<Results> {
  const { state, moment } = room;
  const names = namesFor(actor, room, activity);
  const aliases = new Map(state.seats.map(({ id, alias }) => [id, alias]));
  const standings =
    activity.results ?? standingsOf(state, activity, await room.work.read(activity.id), moment);
  return {
    activity: activity.kind,
    activityId: activity.id,
    finished: activity.results !== null,
    results: standings.map(({ seat, ...line }) => ({
      seat,
      name: names[seat] ?? aliases.get(seat) ?? seat,
      ...line,
    })),
    ...rulesOf(activity.kind).shared?.summary(activity, state.board),
  };
}

/** Results as a table: the columns that every activity has, its own, and participation. */
export function resultsTable({ kind }: ActivityState, { results }: Results): Table {
  const columns: Record<string, (result: Result) => Measures[number]> = {
    seat: ({ seat }) => seat,
    name: ({ name }) => name,
    rank: ({ rank }) => rank,
    score: ({ score }) => score,
    ...rulesOf(kind).columns,
    took_part: ({ tookPart }) => String(tookPart),
    attempts: ({ attempts }) => attempts,
  };
  return {
    columns: Object.keys(columns),
    rows: results.map((result) => Object.values(columns).map((cell) => cell(result))),
  };
}
