import { applyActivity } from '../activities/apply.ts';
import { applyToBoard } from '../games/models.ts';
import type { Delta, RoomState, Settings, Vote } from './state.ts';

function withSettings(room: RoomState, changes: Partial<Settings>): RoomState {
  const settings = { ...room.settings, ...changes };
  const sameDriving = settings.driving === room.settings.driving;
  return {
    ...room,
    settings,
    driver: sameDriving ? room.driver : null,
    vote: sameDriving && !settings.frozen ? room.vote : null,
  };
}

function withRemoved(room: RoomState, id: string, removed: boolean): RoomState {
  return { ...room, seats: room.seats.map((seat) => (seat.id === id ? { ...seat, removed } : seat)) };
}

function withoutBallotOf(vote: Vote | null, seat: string): Vote | null {
  const ballots = vote?.ballots.filter((ballot) => ballot.seat !== seat) ?? [];
  return vote && ballots.length > 0 ? { ...vote, ballots } : null;
}

/** Carries out one entry. The server and every viewer run this same function, and it holds no rules. */
export function apply(room: RoomState, delta: Delta): RoomState {
  switch (delta.type) {
    case 'created':
      return delta.room;
    case 'settings':
      return withSettings(room, delta.settings);
    case 'rewound':
      return {
        ...withSettings(room, { playing: false }),
        board: delta.board,
        undoTo: delta.undoTo,
        vote: null,
        hint: null,
      };
    case 'seated':
      return { ...room, seats: [...room.seats, delta.seat] };
    case 'removed':
      return {
        ...withRemoved(room, delta.seat, true),
        driver: room.driver?.seat === delta.seat ? null : room.driver,
        vote: withoutBallotOf(room.vote, delta.seat),
      };
    case 'readmitted':
      return withRemoved(room, delta.seat, false);
    case 'renamed':
    case 'renewed':
      return room;
    case 'driver':
      return { ...room, driver: delta.driver };
    case 'ballot': {
      const others = withoutBallotOf(room.vote, delta.ballot.seat)?.ballots ?? [];
      return { ...room, vote: { closesAt: delta.closesAt, ballots: [...others, delta.ballot] } };
    }
    case 'hint':
      return { ...room, hint: delta.command };
    case 'activity-started':
    case 'guessed':
    case 'activity-finished':
    case 'activity-shown':
    case 'activity-dismissed':
      return applyActivity(room, delta);
    default:
      return { ...room, board: applyToBoard(room.board, delta), vote: null, hint: null };
  }
}
