import { wallChanges, type PackedWall } from '../../shared/protocol/packed-wall.ts';
import { Message } from './message.ts';
import type { Viewer } from './viewer.ts';

/** A wall, with the messages that have been made of it so far. */
interface Edition {
  readonly packed: PackedWall;
  /** For those who hold the wall before it. */
  readonly next?: { readonly after: PackedWall; readonly changes: Message };
  fromNothing?: Message;
}

/** Brings viewers to the latest of one series of walls. Each message is encoded once, and only if someone needs it. */
export class WallSeries {
  #latest: Edition | undefined;

  /** Takes the next wall, and says whether it differs from the last. */
  publish(packed: PackedWall): boolean {
    const after = this.#latest?.packed;
    const changes = wallChanges(after, packed);
    if (!changes) return false;
    this.#latest = {
      packed,
      ...(after && { next: { after, changes: Message.of('wall-changes', changes) } }),
    };
    return true;
  }

  /** There is no wall on show any more. */
  clear(): void {
    this.#latest = undefined;
  }

  update(viewer: Viewer): void {
    const latest = this.#latest;
    if (!latest || viewer.wall === latest.packed) return;
    viewer.send(this.#messageFor(viewer, latest));
    viewer.wall = latest.packed;
  }

  #messageFor({ wall }: Viewer, latest: Edition): Message {
    if (latest.next && wall === latest.next.after) return latest.next.changes;
    return (latest.fromNothing ??= Message.of('wall-changes', wallChanges(undefined, latest.packed) ?? {}));
  }
}
