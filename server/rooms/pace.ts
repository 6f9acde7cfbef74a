// The pace of shared play. It follows from the times of the log's entries, so it holds across servers and restarts.
import { rulesOf } from '../../shared/activities/registry.ts';
import { Refusal } from '../../shared/refusal.ts';
import { runningActivity, type RoomState } from '../../shared/room/state.ts';

/** For each seat, when its allowance of commands is whole again. */
export type RestedAt = Readonly<Record<string, number>>;

function paceIn(room: RoomState): { readonly perSecond: number; readonly burst: number } | undefined {
  const activity = runningActivity(room);
  return activity && rulesOf(activity.kind).shared?.pace;
}

/** Those times after an entry. Only one that is a turn is counted. */
export function nextRestedAt(
  before: RestedAt | undefined,
  room: RoomState,
  turnBy: string | undefined,
  time: number,
): RestedAt | undefined {
  const pace = paceIn(room);
  if (!pace || turnBy === undefined) return pace && before;
  return { ...before, [turnBy]: Math.max(time, before?.[turnBy] ?? 0) + 1000 / pace.perSecond };
}

/** Refuses a seat's command that comes too soon. */
export function checkPace(restedAt: RestedAt | undefined, room: RoomState, seat: string, now: number): void {
  const pace = paceIn(room);
  if (pace && (restedAt?.[seat] ?? 0) - now > ((pace.burst - 1) * 1000) / pace.perSecond)
    throw new Refusal(
      'rate-limited',
      `This activity takes ${pace.perSecond} commands a second from a player.`,
    );
}
