import type { Wall } from '../../shared/activities/wall.ts';
import {
  changedWall,
  unpackWall,
  type PackedWall,
  type WallChanges,
} from '../../shared/protocol/packed-wall.ts';
import { activityOnScreen, type RoomState } from '../../shared/room/state.ts';

/** A copy of the wall, which follows the server's changes. It is unpacked only when somebody looks at it. */
export class WallReplica {
  #packed: PackedWall | undefined;
  #unpacked: Wall | undefined;

  change(changes: WallChanges): void {
    this.#packed = changedWall(this.#packed, changes);
    this.#unpacked = undefined;
  }

  /** The wall of the activity on the projector, once it has come. */
  in(room: RoomState): Wall | undefined {
    const activity = activityOnScreen(room);
    if (!activity || this.#packed?.activityId !== activity.id) return undefined;
    return (this.#unpacked ??= unpackWall(activity, room.seats, this.#packed));
  }
}
