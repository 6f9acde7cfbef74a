import { isRound, isRoundDelta, roundModel, type Activity, type RoundDelta } from '../activities/models.ts';
import { applyToBoard, turnOf, type BoardDelta } from '../games/models.ts';
import type { ActivityDelta, Delta, Discarding, RoomState, Settings, Vote } from './state.ts';

function withSettings(room: RoomState, changes: Partial<Settings>, frozenAt?: number): RoomState {
  const settings = { ...room.settings, ...changes };
  const sameDriving = settings.driving === room.settings.driving;
  return {
    ...room,
    settings,
    frozenAt: settings.frozen ? (room.frozenAt ?? frozenAt ?? null) : null,
    driver: sameDriving ? room.driver : null,
    vote: sameDriving && !settings.frozen ? room.vote : null,
  };
}

function withRemoved(room: RoomState, ids: readonly string[], removed: boolean): RoomState {
  const named = new Set(ids);
  return { ...room, seats: room.seats.map((seat) => (named.has(seat.id) ? { ...seat, removed } : seat)) };
}

function withoutBallotsOf(vote: Vote | null, seats: readonly string[]): Vote | null {
  const ballots = vote?.ballots.filter((ballot) => !seats.includes(ballot.seat)) ?? [];
  return vote && ballots.length > 0 ? { ...vote, ballots } : null;
}

function withoutSeats(room: RoomState, seats: readonly string[]): RoomState {
  return {
    ...withRemoved(room, seats, true),
    driver: room.driver && seats.includes(room.driver.seat) ? null : room.driver,
    vote: withoutBallotsOf(room.vote, seats),
  };
}

function withResults(
  room: RoomState,
  activity: Activity,
  delta: Extract<Delta, { type: 'activity-finished' }>,
): RoomState {
  const { results } = delta;
  const model = roundModel(activity);
  if (!model || !isRound(activity)) return { ...room, activity: { ...activity, results, spotlight: null } };
  const scores = model.keepsPoints ? results.map(({ seat, score }) => [seat, score ?? 0]) : [];
  return {
    ...room,
    activity: model.applyOutcome({ ...activity, results }, delta),
    points: { ...room.points, ...Object.fromEntries(scores) },
  };
}

function applyActivity(room: RoomState, delta: ActivityDelta | RoundDelta): RoomState {
  if (delta.type === 'activity-started') {
    const settings = { ...room.settings, playing: false };
    return { ...room, activity: delta.activity, settings, vote: null, hint: null };
  }
  const { activity } = room;
  if (!activity) throw new Error(`The entry "${delta.type}" has no activity.`);
  switch (delta.type) {
    case 'activity-finished':
      return withResults(room, activity, delta);
    case 'activity-shown':
      return { ...room, activity: { ...activity, shown: true, spotlight: delta.spotlight } };
    case 'activity-timed':
      return { ...room, activity: { ...activity, endsAt: delta.endsAt } };
    case 'activity-dismissed':
      return { ...room, activity: { ...activity, shown: false, spotlight: null } };
    default: {
      const model = roundModel(activity);
      if (!model || !isRound(activity)) throw new Error(`The entry "${delta.type}" has no round.`);
      return { ...room, activity: model.apply(activity, delta) };
    }
  }
}

function applyMove(room: RoomState, delta: BoardDelta & Discarding): RoomState {
  const board = applyToBoard(room.board, delta);
  const { undoable } = room;
  const moved = { ...room, board, vote: null, hint: null };
  if (!delta.discards)
    return undoable?.isLatest ? { ...moved, undoable: { ...undoable, isLatest: false } } : moved;
  const { undoTo, ...done } = delta.discards;
  return { ...moved, undoTo, undoable: { ...done, turn: turnOf(board), isLatest: true } };
}

/** Carries out one entry. The server and every viewer run this same function, and it holds no rules. */
export function apply(room: RoomState, delta: Delta): RoomState {
  switch (delta.type) {
    case 'created':
      return delta.room;
    case 'settings':
      return withSettings(room, delta.settings, delta.frozenAt);
    case 'rewound':
      return {
        ...withSettings(room, { playing: false }),
        board: delta.board,
        undoTo: delta.undoTo,
        undoable:
          delta.undoTo === null ? null : { what: 'rewind', turn: turnOf(delta.board), isLatest: true },
        vote: null,
        hint: null,
      };
    case 'seated':
      return { ...room, seats: [...room.seats, delta.seat] };
    case 'removed':
      return withoutSeats(room, [delta.seat]);
    case 'removed-many':
      return withoutSeats(room, delta.seats);
    case 'readmitted':
      return withRemoved(room, [delta.seat], false);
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
    case 'activity-started':
    case 'activity-finished':
    case 'activity-shown':
    case 'activity-timed':
    case 'activity-dismissed':
      return applyActivity(room, delta);
    default:
      if (isRoundDelta(delta)) return applyActivity(room, delta);
      return applyMove(room, delta);
  }
}
