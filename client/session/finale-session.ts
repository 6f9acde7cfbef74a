import type { ActivityState } from '../../shared/activities/models.ts';
import { hasPuzzle } from '../../shared/activities/own-board.ts';
import type { Wall } from '../../shared/activities/wall.ts';
import { turnOf } from '../../shared/games/models.ts';
import type { FinaleRecord } from '../../shared/protocol/api.ts';
import { unpackReplay } from '../../shared/protocol/replay.ts';
import type { WhoIs } from '../board/appearance.ts';
import { Session } from './session.ts';

/** A whole round is replayed in about this long, and one of many turns in three times that. */
const ROUND_MS = 12_000;
const MANY_TURNS = 500;
const SLOWEST_TURN_MS = 600;

/** One showing of an earlier activity's finale. Whatever the room does meanwhile leaves it alone. */
export class FinaleSession extends Session {
  override readonly whoIs: WhoIs = (author) => {
    const seat = this.finale.seats.find(({ id }) => id === author);
    return seat && { name: seat.alias, hue: seat.hue };
  };

  constructor(
    room: Session,
    private readonly finale: FinaleRecord,
  ) {
    super(room.connection, false, room.appearanceOf, room.viewOf);
    const { activity, replay } = finale;
    if (hasPuzzle(activity)) this.beginSuspense();
    if (!replay) this.revealEnd(activity);
    else {
      const unpacked = unpackReplay(replay, finale.seats);
      const turns = turnOf(unpacked.end) - turnOf(unpacked.start);
      this.playReveal(unpacked, {
        firstMs: 1000,
        eachMs: Math.min(SLOWEST_TURN_MS, (turns > MANY_TURNS ? 3 * ROUND_MS : ROUND_MS) / turns),
        isByTurn: true,
      });
    }
  }

  override get followsRoom(): boolean {
    return false;
  }

  override get activity(): ActivityState {
    return this.finale.activity;
  }

  override get wall(): Wall {
    return this.finale.wall;
  }

  override get isFrozen(): boolean {
    return false;
  }
}
