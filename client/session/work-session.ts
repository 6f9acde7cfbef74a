import type { ActivityState, WorkAccess } from '../../shared/activities/models.ts';
import { openActivities } from '../../shared/room/state.ts';
import type { OwnBoard } from '../sdk/own-board.ts';
import { Session } from './session.ts';

const NO_WORK: WorkAccess = {};

/** A student's stay in one piece of open work. It shares its connection and its notices with their stay in the room. */
export class WorkSession extends Session {
  override readonly notices: Session['notices'];

  constructor(
    room: Session,
    readonly activityId: string,
  ) {
    super(room.connection, room.writes, room.appearanceOf, room.viewOf);
    this.notices = room.notices;
    room.changed.listen(() => this.changed.emit());
  }

  override get isOpenWork(): boolean {
    return true;
  }

  override get activity(): ActivityState | undefined {
    return openActivities(this.connection.room).find(
      ({ id, openWork }) => openWork && id === this.activityId,
    );
  }

  override get ownBoard(): OwnBoard | undefined {
    return this.connection.ownBoards.get(this.activityId);
  }

  override get work(): WorkAccess {
    return this.connection.openWork.get(this.activityId) ?? NO_WORK;
  }
}
