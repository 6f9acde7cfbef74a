import { begin, FINISH, lessonOf, move, place, STEP } from '../support/api.ts';
import { SOLUTIONS, submit, USE } from '../support/code.ts';
import { times } from '../support/scope.ts';

const SMALL_RESCUE = { activity: 'rescue', from: 'present', obstacles: 1, epochs: 3 };
const QUICK_GUARD = { activity: 'guard', epochs: 10, epochsPerSecond: 10 };

/** Changes the game, and has every activity and a living ocean. */
export const STORM_LESSON = lessonOf(
  { board: { game: 'ocean', preset: 'living' }, settings: { melt: 5, budget: 3 } },
  { board: { game: 'ocean', preset: 'living' }, activity: { activity: 'predict' } },
  { board: { game: 'ocean' }, activity: SMALL_RESCUE },
  { board: { game: 'ocean' }, activity: QUICK_GUARD },
  { board: { game: 'jewels' }, activity: { activity: 'race' } },
  { board: { game: 'jewels' }, activity: { activity: 'code' } },
);

const pick = (random, choices) => choices[random(0, choices.length - 1)];

function boardCommand(random, { state }, isOwn: boolean) {
  const roll = random(0, 19);
  if (isOwn && roll < 3) return { type: roll === 0 ? 'reset' : 'undo' };
  if (state.game === 'ocean' && isOwn && roll === 3) return { type: 'play', epochsPerSecond: 30 };
  if (state.game === 'ocean')
    return roll < 9 ? STEP : place({ row: random(0, 19), col: random(0, 19) }, roll % 2 === 0);
  if (state.status !== 'playing') return { type: 'retry' };
  return roll < 8 ? { type: 'use' } : move(['north', 'south', 'west', 'east'][roll % 4]);
}

/** Something that a player might send now, to their own board if they have one. */
export function playerCommand(random, player) {
  const { ownBoard, room } = player;
  if (ownBoard) return boardCommand(random, ownBoard, true);
  if (random(0, 49) === 0) return { type: 'rename', name: `Student ${random(0, 5)}` };
  const running = room.activity?.results === null && room.activity.kind;
  if (running === 'predict') return { type: 'guess', guess: 'eaten' };
  if (running !== 'code') return boardCommand(random, player, false);
  const challenge = pick(random, ['staircase', 'corridor']);
  return submit(challenge, pick(random, [SOLUTIONS[challenge], [USE]]));
}

function duringActivity(random, { activity, seats }) {
  const { id: seat } = pick(random, seats) ?? {};
  const showing =
    activity.kind === 'code' ? { type: 'finale', challenge: 'corridor' } : { type: 'spotlight', seat };
  return pick(random, [
    ...times(3, () => FINISH),
    { type: 'cancel-activity' },
    ...times(2, () => ({ type: 'pause' })),
    { type: 'add-time', seconds: 5 },
    showing,
  ]);
}

/** Something that a host might send now. */
export function hostCommand(random, { room, state, seq }) {
  const roll = random(0, 39);
  if (room.settings.frozen || roll === 39) return { type: 'freeze', frozen: !room.settings.frozen };
  if (room.lesson && roll < 6) return { type: 'go-to-step', step: roll };
  if (room.activity?.results === null) return duringActivity(random, room);
  if (roll < 10) return { type: 'rewind', to: random(0, seq) };
  if (roll < 13) {
    const activities =
      state.game === 'jewels'
        ? [begin('race'), begin('race'), begin('code')]
        : [begin('predict'), SMALL_RESCUE, QUICK_GUARD];
    return { type: 'start-activity', ...pick(random, activities) };
  }
  if (roll < 15 && room.activity)
    return room.activity.shown
      ? { type: 'dismiss-activity' }
      : { type: 'show-activity', activityId: room.activity.id };
  return pick(random, [
    { type: 'undo' },
    { type: 'reset', keepObstacles: true },
    { type: 'play', epochsPerSecond: 30 },
    { type: 'pause' },
    { type: 'run-ahead', epochs: 10 },
  ]);
}
