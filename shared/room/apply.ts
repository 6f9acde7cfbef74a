import { applyToBoard, turnOf } from '../games/models.ts';
import { without } from '../without.ts';
import { applyToActivity, withSeatsLeft } from './apply-activity.ts';
import type { Delta, Exhibit, Move, RoomState, Seat, Settings, Undoable, Vote } from './state.ts';

function withSettings(room: RoomState, changes: Partial<Settings>, frozenAt?: number): RoomState {
  const settings = { ...room.settings, ...changes };
  const sameDriving = settings.driving === room.settings.driving;
  return {
    ...room,
    lesson: settings.frozen || !room.lesson?.hasFrozen ? room.lesson : without(room.lesson, 'hasFrozen'),
    settings,
    frozenAt: settings.frozen ? (room.frozenAt ?? frozenAt ?? null) : null,
    ahead: changes.playing === undefined ? room.ahead : null,
    driver: sameDriving ? room.driver : null,
    vote: sameDriving && !settings.frozen ? room.vote : null,
  };
}

function withExhibit(room: RoomState, changes: (exhibit: Exhibit) => Partial<Exhibit>): RoomState {
  return room.exhibit ? { ...room, exhibit: { ...room.exhibit, ...changes(room.exhibit) } } : room;
}

function withSeatsChanged(room: RoomState, ids: readonly string[], changes: Partial<Seat>): RoomState {
  const named = new Set(ids);
  return { ...room, seats: room.seats.map((seat) => (named.has(seat.id) ? { ...seat, ...changes } : seat)) };
}

/** Gives a merged seat's points to its student, or with -1 takes them back. It keeps its own, for that case. */
function withPointsMoved(room: RoomState, seat: string, into: string, sign: 1 | -1): RoomState {
  const moved = room.points[seat];
  return moved
    ? { ...room, points: { ...room.points, [into]: (room.points[into] ?? 0) + sign * moved } }
    : room;
}

function withSeatBack(room: RoomState, id: string): RoomState {
  const into = room.seats.find((seat) => seat.id === id)?.mergedInto;
  const seats = room.seats.map((seat) => {
    const { mergedInto: _, ...own } = seat;
    return seat.id === id ? { ...own, removed: false } : seat;
  });
  return { ...(into ? withPointsMoved(room, id, into, -1) : room), seats };
}

function withoutBallotsOf(vote: Vote | null, seats: readonly string[]): Vote | null {
  const ballots = vote?.ballots.filter((ballot) => !seats.includes(ballot.seat)) ?? [];
  return vote && ballots.length > 0 ? { ...vote, ballots } : null;
}

function withoutSeats(room: RoomState, seats: readonly string[], changes?: Partial<Seat>): RoomState {
  return {
    ...withSeatsChanged(room, seats, { removed: true, ...changes }),
    activities: withSeatsLeft(room, seats),
    driver: room.driver && seats.includes(room.driver.seat) ? null : room.driver,
    vote: withoutBallotsOf(room.vote, seats),
  };
}

function applyMove(room: RoomState, delta: Move): RoomState {
  const board = applyToBoard(room.board, delta);
  const { undoable } = room;
  const ahead = room.ahead && turnOf(board) < room.ahead.to ? room.ahead : null;
  const moved = { ...room, board, ahead, vote: null, hint: null };
  if (!delta.discards)
    return undoable?.isLatest ? { ...moved, undoable: { ...undoable, isLatest: false } } : moved;
  const { undoTo, ...done } = delta.discards;
  return { ...moved, undoTo, undoable: { ...done, turn: turnOf(board), isLatest: true } };
}

function withBoard(
  room: RoomState,
  { board, start, undoTo }: Extract<Delta, { type: 'rewound' | 'board-loaded' }>,
  what: Undoable['what'],
): RoomState {
  return {
    ...withSettings(room, { playing: false }),
    ...start,
    board,
    undoTo,
    undoable: undoTo === null ? null : { what, turn: turnOf(board), isLatest: true },
    vote: null,
    hint: null,
  };
}

/** Carries out one entry. The server and every viewer run this same function, and it holds no rules. */
export function apply(room: RoomState, delta: Delta): RoomState {
  if ('activityId' in delta) return applyToActivity(room, delta);
  switch (delta.type) {
    case 'created':
      return delta.room;
    case 'settings':
      return withSettings(room, delta.settings, delta.frozenAt);
    case 'rewound':
      return withBoard(room, delta, 'rewind');
    case 'board-loaded':
      return { ...withBoard(room, delta, 'board'), points: delta.forActivity ? room.points : {} };
    case 'running-ahead':
      return { ...withSettings(room, { playing: false }), ahead: delta.ahead };
    case 'seated':
      return withExhibit({ ...room, seats: [...room.seats, delta.seat] }, ({ players, visitors }) => ({
        players: [...players, delta.seat.id],
        visitors: visitors + 1,
      }));
    case 'removed':
      return withoutSeats(room, [delta.seat]);
    case 'removed-many':
      return withoutSeats(room, delta.seats);
    case 'readmitted':
      return withSeatBack(room, delta.seat);
    case 'merged':
      return withPointsMoved(
        withoutSeats(room, [delta.seat], { mergedInto: delta.into }),
        delta.seat,
        delta.into,
        1,
      );
    case 'erased':
      return withoutSeats(room, delta.seats, { hasCard: false, isErased: true });
    case 'seated-many':
      return { ...room, seats: [...room.seats, ...delta.seats] };
    case 'card-given':
      return withSeatsChanged(room, [delta.seat], { hasCard: true });
    case 'lesson-loaded':
    case 'lesson-moved':
      return { ...without(room, 'nextAt'), lesson: delta.lesson };
    case 'timed':
      return delta.nextAt === null ? without(room, 'nextAt') : { ...room, nextAt: delta.nextAt };
    case 'exhibit':
      return withExhibit(room, () => delta.changes);
    case 'playing':
      return withExhibit(room, ({ players }) => ({ players: [...players, delta.seat] }));
    case 'freed':
      return { ...room, seats: room.seats.filter(({ id }) => !delta.seats.includes(id)) };
    case 'obsolete':
    case 'checkpoint':
    case 'extended':
    case 'join-requested':
    case 'join-answered':
    case 'retitled':
    case 'renamed':
    case 'renewed':
      return room;
    case 'driver':
      return { ...room, driver: delta.driver };
    case 'ballot': {
      const others = withoutBallotsOf(room.vote, [delta.ballot.seat])?.ballots ?? [];
      return { ...room, vote: { closesAt: delta.closesAt, ballots: [...others, delta.ballot] } };
    }
    case 'hint':
      return { ...room, hint: delta.command };
    default:
      return applyMove(room, delta);
  }
}
