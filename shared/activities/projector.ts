import { Refusal } from '../refusal.ts';
import { seatOf } from '../room/seats.ts';
import type { Delta, RoomState } from '../room/state.ts';
import { checkNoActivity } from './running.ts';

/** Puts one player's board on the projector, or the whole wall again. */
export function decideSpotlight(room: RoomState, seat: string | null, replay: boolean): Delta {
  const { activity } = room;
  if (!activity || (activity.kind === 'predict' && seat !== null)) {
    throw new Refusal('no-activity', 'There are no own boards to show.');
  }
  const replays = replay ? (activity.spotlight?.replays ?? 0) + 1 : 0;
  const spotlight = seat === null ? null : { seat: seatOf(room, seat).id, replays };
  return { type: 'activity-shown', spotlight };
}

/** Takes the results off the projector. */
export function decideDismiss(room: RoomState): Delta {
  checkNoActivity(room);
  if (!room.activity) throw new Refusal('no-activity', 'There has been no activity.');
  return { type: 'activity-dismissed' };
}
