import type { Moment } from '../../shared/room/context.ts';
import type { Delta, RoomState } from '../../shared/room/state.ts';
import type { HostedRoom } from '../limits/disk-allowances.ts';
import type { Log } from '../log/log.ts';
import type { ActivityRecord } from './activity-record.ts';
import type { RoomRecord } from './reducers.ts';

/** What the parts of a room in memory may know of it. */
export interface LiveRoom extends HostedRoom {
  readonly log: Log<RoomRecord, Delta>;
  readonly record: ActivityRecord;
  readonly state: RoomState;
  /** The room's time, by which all its timers are given. */
  readonly now: number;
  readonly moment: Moment;
  /** Whether anyone is connected to it on this server. With nobody, it sleeps. */
  readonly isWatched: boolean;
  /** The seats that are connected to this server. */
  readonly seatsHere: readonly string[];
}
