import type { BestRound, RoomState } from '../../shared/room/state.ts';

/** An exhibit's best round since midnight, by this device's time zone. */
export function bestOfDay({ exhibit }: RoomState, now: number): BestRound | undefined {
  const midnight = new Date(now).setHours(0, 0, 0, 0);
  return exhibit?.best.find(({ at }) => at >= midnight);
}
