import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from '../../client/sdk/connection.ts';
import { robotOf, STRIDE_MS, type Rival } from '../../shared/games/arena/state.ts';
import { isAtLimit } from '../../shared/games/arena/steering.ts';
import { Refusal } from '../../shared/refusal.ts';
import { runningActivity } from '../../shared/room/state.ts';
import { readKeys, type Contest } from './bot-contest.ts';

/** The Arena on the projector, if one runs. */
export function sharedBoardContest(connection: Connection): Contest | undefined {
  const round = runningActivity(connection.room);
  if (round?.kind !== 'arena') return undefined;
  const isOn = (): boolean => runningActivity(connection.room)?.id === round.id;
  let [sentAt, value] = [-Infinity, 0];
  let lastRefusal: string | undefined;

  /** This seat's robot, if it can take a command. */
  const readyRobot = (): Rival | undefined => {
    const { state, seat, room, status } = connection;
    const robot = state.game === 'arena' && isOn() ? robotOf(state, seat) : undefined;
    value = robot?.bag.value ?? value;
    return robot?.energy && !room.settings.frozen && status === 'live' ? robot : undefined;
  };
  const nextStride = (signal: AbortSignal): Promise<void> =>
    sleep(Math.max(0, sentAt + STRIDE_MS - performance.now()), undefined, { signal });

  const playLine = async (...[ask, signal]: Parameters<Contest['play']>): Promise<void> => {
    await nextStride(signal);
    const [robot, { state }] = [readyRobot(), connection];
    if (!robot) return sleep(STRIDE_MS, undefined, { signal });
    for (const [, command] of readKeys(
      await ask({ ...state, robot, energy: robot.energy, bag: robot.bag }),
      state,
    )) {
      await nextStride(signal);
      if (!readyRobot() || (command.type !== 'move' && command.type !== 'use')) break;
      sentAt = performance.now();
      // Being refused is part of this game. The rest of the line was planned for a map that is no more.
      const refusal = await connection.send({ ...command, byProgram: true }).catch((error: unknown) => error);
      const code = refusal instanceof Refusal ? refusal.code : undefined;
      if (refusal instanceof Refusal && isAtLimit(refusal.code, lastRefusal)) throw refusal;
      if ((lastRefusal = code)) break;
    }
  };

  return {
    activityId: round.id,
    kind: round.kind,
    isOn,
    async play(ask, signal) {
      const stop = connection.updated.listen(readyRobot);
      try {
        for (;;) await playLine(ask, signal);
      } catch (error) {
        if (!signal.aborted) throw error;
        return `Bag total value: ${value}`;
      } finally {
        stop();
      }
    },
  };
}
