import type { ActivityState, Work } from '../../shared/activities/models.ts';
import { rulesOf } from '../../shared/activities/registry.ts';
import type { Standing } from '../../shared/activities/scores.ts';
import type { ShownLine } from '../../shared/activities/wall.ts';
import type { Measures } from '../../shared/games/game.ts';
import type { Result, Results } from '../../shared/protocol/api.ts';
import type { Actor } from '../../shared/room/roles.ts';
import { scoresOf, standingsOf } from '../../shared/room/standings.ts';
import type { Table } from '../../shared/protocol/csv.ts';
import { lineForOthers, lineForOwner } from '../../shared/room/privacy.ts';
import { namesForPlayers, shownNames } from './names.ts';
import type { Room } from './room.ts';

function namesFor({ role, seat }: Actor, room: Room, standings: readonly Standing[]): Record<string, string> {
  const { state, log, attendance } = room;
  if (role === 'watch') return {};
  if (role !== 'play') return shownNames(state.seats, log.secrets);
  return namesForPlayers(state.seats, log.secrets, [...attendance.online, seat ?? ''], standings);
}

/** Whether an activity's results are those of open work, and not on the projector, so that it has no podium in public. */
export function isKeptOffScreen({ state }: Room, { id, openWork }: ActivityState): boolean {
  return !!openWork && id !== state.onScreen;
}

/** As much of a line as an actor may know, if anything: the host all, and anyone else their own and the podium's. */
function lineFor({ role, seat }: Actor, line: Standing, hasPodium: boolean): ShownLine | undefined {
  if (role === 'host') return line;
  if (line.seat === seat) return lineForOwner(line);
  return hasPodium && line.onPodium ? lineForOthers(line) : undefined;
}

/** An activity's ranking, or how it stands if it still runs. */
export async function rankingOf(room: Room, activity: ActivityState): Promise<Standing[]> {
  const work = activity.results ? new Map<string, Work>() : await room.work.read(activity.id);
  return standingsOf(room.state, activity, scoresOf(room.state, activity, work, room.moment));
}

/** An actor's share of that. */
export async function resultsOf(room: Room, activity: ActivityState, actor: Actor): Promise<Results> {
  const standings = await rankingOf(room, activity);
  const names = namesFor(actor, room, standings);
  const aliases = new Map(room.state.seats.map(({ id, alias }) => [id, alias]));
  return {
    activity: activity.kind,
    activityId: activity.id,
    finished: activity.results !== null,
    results: standings.flatMap((standing) => {
      const [{ seat }, line] = [standing, lineFor(actor, standing, !isKeptOffScreen(room, activity))];
      return line ? { seat, name: names[seat] ?? aliases.get(seat) ?? seat, ...line } : [];
    }),
    ...rulesOf(activity.kind).shared?.summary?.(activity, room.state.board),
  };
}

/** Results as a table: the columns that every activity has, its own, participation and the mark. */
export function resultsTable({ kind }: ActivityState, { results }: Results): Table {
  const columns: Record<string, (result: Result) => Measures[number]> = {
    seat: ({ seat }) => seat,
    name: ({ name }) => name,
    rank: ({ rank }) => rank ?? null,
    score: ({ score }) => score,
    ...rulesOf(kind).columns,
    took_part: ({ tookPart }) => String(tookPart),
    attempts: ({ attempts }) => attempts ?? null,
    mark: ({ mark }) => mark ?? null,
    late: ({ late, mark = null }) => (mark === null ? null : String(!!late)),
  };
  return {
    columns: Object.keys(columns),
    rows: results.map((result) => Object.values(columns).map((cell) => cell(result))),
  };
}
