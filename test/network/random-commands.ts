import { openActivities, runningActivity } from '../../shared/room/state.ts';
import { begin, FINISH, lessonOf, move, place, STEP } from '../support/api.ts';
import { SOLUTIONS, submit, USE } from '../support/code.ts';
import { CORRIDOR } from '../support/python-routes.ts';
import { times } from '../support/scope.ts';

const SMALL_RESCUE = { activity: 'rescue', from: 'present', obstacles: 1, epochs: 3 };
const CODE = { language: 'any', seed: 1 };
const QUICK_GUARD = { activity: 'guard', epochs: 10, epochsPerSecond: 10 };

/** Changes the game, and has every activity, a living ocean and a step that ends by itself. */
export const STORM_LESSON = lessonOf(
  { board: { game: 'ocean', preset: 'living' }, settings: { melt: 5, budget: 3 }, after: 5 },
  { board: { game: 'ocean', preset: 'living' }, activity: { activity: 'predict' } },
  { board: { game: 'ocean' }, activity: SMALL_RESCUE },
  { board: { game: 'ocean' }, activity: QUICK_GUARD },
  { board: { game: 'jewels' }, activity: { activity: 'race' } },
  { board: { game: 'jewels' }, activity: { activity: 'code', ...CODE } },
  { board: { game: 'jewels' }, activity: { activity: 'arena' } },
);

const pick = (random, choices) => choices[random(0, choices.length - 1)];

function boardCommand(random, { state }, isOwn: boolean) {
  const roll = random(0, 19);
  if (isOwn && roll < 3) return { type: roll === 0 ? 'reset' : 'undo' };
  if (state.game === 'ocean' && isOwn && roll === 3) return { type: 'play', epochsPerSecond: 30 };
  if (state.game === 'ocean')
    return roll < 9 ? STEP : place({ row: random(0, 19), col: random(0, 19) }, roll % 2 === 0);
  if (state.game === 'jewels' && state.status !== 'playing') return { type: 'retry' };
  return roll < 8 ? { type: 'use' } : move(['north', 'south', 'west', 'east'][roll % 4]);
}

/** Something that a player might send now, to their own board if they have one. */
export function playerCommand(random, player) {
  const { ownBoard, room } = player;
  if (ownBoard) return boardCommand(random, ownBoard, true);
  if (random(0, 49) === 0) return { type: 'rename', name: `Student ${random(0, 5)}` };
  const running = runningActivity(room)?.kind;
  if (!running && random(0, 499) === 0) return begin(player.state.game === 'ocean' ? 'guard' : 'arena');
  if (running === 'predict') return { type: 'guess', guess: 'eaten' };
  const code = openActivities(room).find(({ kind }) => kind === 'code');
  if (running !== 'code' && (!code || random(0, 9) > 0)) return boardCommand(random, player, false);
  const challenge = pick(random, ['staircase', 'corridor']);
  const command = pick(random, [
    submit(challenge, SOLUTIONS[challenge]),
    submit(challenge, [USE]),
    CORRIDOR,
    { type: 'program', challenge, source: `# ${random(0, 999)}`, draft: true },
    { type: 'open-challenge', challenge },
  ]);
  return { ...command, activityId: code.id };
}

function duringActivity(random, activity, seats) {
  const { id: seat } = pick(random, seats) ?? {};
  const showing =
    activity.kind === 'code'
      ? pick(random, [
          { type: 'finale', challenge: 'corridor' },
          { type: 'show-program', seat },
        ])
      : { type: 'spotlight', seat };
  return pick(random, [
    ...times(3, () => FINISH),
    { type: 'cancel-activity' },
    ...times(2, () => ({ type: 'pause' })),
    { type: 'add-time', seconds: 5 },
    showing,
  ]);
}

/** What a host does on the class's page. With a class list, the third seat is a stray that nobody holds. */
function aboutMarks(random, { seats: [student, , stray] }, activityId) {
  const merging = stray?.mergedInto ? { type: 'readmit' } : { type: 'merge-seat', into: student?.id };
  return pick(random, [
    { type: 'reopen-activity', activityId, seats: 'all' },
    { type: 'count-activity', activityId, counts: random(0, 1) === 0 },
    student?.hasCard ? { ...merging, seat: stray.id } : { type: 'extend' },
  ]);
}

/** The activity that each room had on the projector last, by its first seat. */
const lastShown = new Map<string, string>();

/** Something that a host might send now. */
export function hostCommand(random, { room, state, seq }) {
  const roll = random(0, 39);
  if (room.settings.frozen || roll === 39) return { type: 'freeze', frozen: !room.settings.frozen };
  if (room.lesson && roll < STORM_LESSON.steps.length) return { type: 'go-to-step', step: roll };
  const running = runningActivity(room);
  if (running) return duringActivity(random, running, room.seats);
  const [open] = openActivities(room);
  if (roll === 38) return open ? { ...FINISH, activityId: open.id } : begin('code', { ...CODE, open: true });
  if (roll < 10) return { type: 'rewind', to: random(0, seq) };
  if (roll < 13) {
    const activities =
      state.game === 'jewels'
        ? [begin('race'), begin('race'), begin('code', CODE), begin('arena')]
        : [begin('predict'), SMALL_RESCUE, QUICK_GUARD];
    return { type: 'start-activity', ...pick(random, activities) };
  }
  if (room.onScreen) lastShown.set(room.seats[0]?.id, room.onScreen);
  const activityId = lastShown.get(room.seats[0]?.id);
  if (roll < 15 && activityId)
    return room.onScreen ? { type: 'dismiss-activity' } : { type: 'show-activity', activityId };
  if (roll < 19 && activityId) return aboutMarks(random, room, activityId);
  return pick(random, [
    { type: 'undo' },
    { type: 'reset', keepObstacles: true },
    { type: 'play', epochsPerSecond: 30 },
    { type: 'pause' },
    { type: 'run-ahead', epochs: 10 },
  ]);
}
