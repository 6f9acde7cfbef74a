// A room's log has every player's score. This is what is left of it for anyone who follows the room, whatever their
// key. Each role's share of the scores comes by the wall and by the routes.
import type { ActivityState } from '../activities/models.ts';
import { ACTIVITIES } from '../activities/registry.ts';
import type { Standing } from '../activities/scores.ts';
import type { ShownLine } from '../activities/wall.ts';
import type { Delta, RoomState } from './state.ts';

/** For each private field of an activity or of its entries, what viewers are told in its place. */
const PRIVATE_FIELDS = new Map<string, (value: never) => unknown>([
  ['results', (results) => results && []],
  ['makeUp', () => undefined],
  ['points', () => undefined],
  ['activity', concealed],
  ['outcome', concealed],
  ...Object.values(ACTIVITIES).flatMap(({ privateFields = {} }) =>
    Object.entries<(value: never) => unknown>(privateFields),
  ),
]);

/** An activity, or an entry about one, as viewers have it. */
export function concealed<Fields extends object>(fields: Fields): Fields;
export function concealed(fields: Record<string, never>): object {
  const told = Object.entries(fields).map(([name, value]) => {
    const conceal = PRIVATE_FIELDS.get(name);
    return [name, conceal ? conceal(value) : value];
  });
  return Object.fromEntries(told.filter(([, value]) => value !== undefined));
}

/** A room as its viewers have it. */
export function roomForViewers(room: RoomState): RoomState {
  const activities = Object.values(room.activities).map((each): [string, ActivityState] => [
    each.id,
    concealed(each),
  ]);
  return { ...room, activities: Object.fromEntries(activities), points: {} };
}

/** An entry as viewers get it. It takes their room to what {@link roomForViewers} makes of the next. */
export function entryForViewers(delta: Delta): Delta {
  if (delta.type === 'checkpoint') return { type: delta.type, seq: delta.seq };
  return 'activityId' in delta ? concealed(delta) : delta;
}

/** As much of a line as the projector shows: the score, what breaks its ties, and the rank. */
export function lineForOthers(line: Standing): ShownLine {
  const { seat: _, mark, attempts, late, solved, earnedAs, isWithheld, ...shown } = line;
  return shown;
}

/** A line as its owner may know it. */
export function lineForOwner({ seat: _, earnedAs, isWithheld, ...line }: Standing): ShownLine {
  return isWithheld ? { ...line, score: null, mark: null, rank: null } : line;
}
