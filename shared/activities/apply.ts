import type { RoomState } from '../room/state.ts';
import type { ActivityDelta } from './state.ts';

/** Carries out an activity's entry. */
export function applyActivity(room: RoomState, delta: ActivityDelta): RoomState {
  if (delta.type === 'activity-started') {
    const settings = { ...room.settings, playing: false };
    return { ...room, activity: delta.activity, settings, vote: null, hint: null };
  }
  const { activity } = room;
  if (!activity) throw new Error(`The entry "${delta.type}" has no activity.`);
  switch (delta.type) {
    case 'guessed': {
      if (activity.kind !== 'predict' || activity.guessed.includes(delta.seat)) return room;
      return { ...room, activity: { ...activity, guessed: [...activity.guessed, delta.seat] } };
    }
    case 'activity-finished': {
      const { results, reveal = null } = delta;
      if (activity.kind !== 'predict')
        return { ...room, activity: { ...activity, results, spotlight: null } };
      const points = Object.fromEntries(results.map(({ seat, score }) => [seat, score ?? 0]));
      return { ...room, activity: { ...activity, results, reveal }, points: { ...room.points, ...points } };
    }
    case 'activity-shown':
      return { ...room, activity: { ...activity, shown: true, spotlight: delta.spotlight } };
    case 'activity-dismissed':
      return { ...room, activity: { ...activity, shown: false, spotlight: null } };
  }
}
