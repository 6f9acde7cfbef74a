import { isOwnBoard, isOwnDelta } from '../../shared/activities/own-board.ts';
import { isOpenTo } from '../../shared/room/standings.ts';
import type { ActivityWork } from '../rooms/activity-work.ts';
import type { Room } from '../rooms/room.ts';
import { workAccessOf } from '../rooms/secrets.ts';
import type { BroadcastGroup } from './broadcast-group.ts';
import type { LogFeed } from './log-feed.ts';
import { Message } from './message.ts';
import type { Viewer } from './viewer.ts';

/** Sends each player their own boards, and their open work. Other work on the projector is part of their `access`. */
export class WorkFeed {
  constructor(
    private readonly room: Room,
    private readonly feed: LogFeed,
    private readonly players: BroadcastGroup,
  ) {}

  /** A seat's work in an activity has changed. */
  notify(activityId: string, seat: string): void {
    const work = this.room.work.in(activityId);
    for (const viewer of this.players.viewers)
      if (work && viewer.actor.seat === seat) this.#send(viewer, work, seat);
  }

  /** Sends a viewer all of its work, building on nothing that it was told before. */
  greet(viewer: Viewer): void {
    const { seat } = viewer.actor;
    viewer.work.clear();
    if (seat !== null) for (const work of this.room.work.all()) this.#send(viewer, work, seat);
  }

  #send(viewer: Viewer, work: ActivityWork, seat: string): void {
    const { id, results, openWork } = work.activity;
    const held = work.peek(seat);
    if (!held || results || !isOpenTo(work.activity, this.room.state, seat)) return;
    // It has to know of the activity before it is given work in it.
    this.feed.update(viewer);
    const { generation, seq, state } = held;
    const told = viewer.work.get(id);
    viewer.work.set(id, { generation, seq });
    if (!isOwnBoard(state)) {
      const access = openWork && workAccessOf(work, seat);
      return access && viewer.send(Message.of('work', id, access));
    }
    // Every log of a board begins with the puzzle, in whichever generation.
    const deltas = told?.generation === generation || told?.seq === 0 ? held.since(told.seq) : undefined;
    if (deltas?.length === 0) return;
    if (!deltas?.every(isOwnDelta)) return viewer.send(Message.of('own', id, seq, state));
    const { attempts, isTrying } = state;
    viewer.send(Message.of('own-delta', id, seq - deltas.length + 1, deltas, { attempts, isTrying }));
  }
}
