import { Refusal } from '../refusal.ts';
import { decideFinish, decideStart } from './activities.ts';
import { apply } from './apply.ts';
import { decidePlay } from './auto-play.ts';
import type { Context } from './context.ts';
import { decideFreeze } from './freeze.ts';
import { noLesson, type OpenStep } from './lesson.ts';
import {
  hasClassList,
  runningActivity,
  runningContest,
  type Delta,
  type LessonProgress,
  type RoomState,
} from './state.ts';
import { decideBoard, PAUSE } from './undo.ts';

/** A decision that is one part of a command, and is made on what the parts before it have left. */
type Part = (room: RoomState, context: Context) => readonly Delta[];

function inSequence(parts: readonly Part[], start: RoomState, context: Context): Delta[] {
  const deltas: Delta[] = [];
  let room = start;
  for (const part of parts) {
    const added = part(room, { ...context, seq: context.seq + deltas.length });
    room = added.reduce(apply, room);
    deltas.push(...added);
  }
  return deltas;
}

function partsOf({ opening, settings, activity, seed }: OpenStep, lesson: LessonProgress): Part[] {
  // An activity is there to be played, also when the host has skipped the step that ends a freeze.
  const { frozen = activity && false, playing, locked, ...others } = settings;
  return [
    (room) => (room.activity?.shown ? [{ type: 'activity-dismissed' }] : []),
    (room, { seq }) => (opening ? decideBoard(room, opening, seq) : []),
    () => (Object.keys(others).length > 0 ? [{ type: 'settings', settings: others }] : []),
    // A lesson may come from anywhere, and must not open a class list to strangers.
    (room) =>
      locked === undefined || (!locked && hasClassList(room))
        ? []
        : [{ type: 'settings', settings: { locked } }],
    (room, { now }) =>
      frozen === undefined || frozen === room.settings.frozen ? [] : decideFreeze(room, frozen, now),
    (room, context) => (playing ? [decidePlay(room, room.settings.epochsPerSecond, context)] : []),
    () => (playing === false ? [PAUSE] : []),
    () => [{ type: 'lesson-moved', lesson }],
    (room, context) => (activity ? decideStart(room, activity, { ...context, randomSeed: () => seed }) : []),
  ];
}

/** Ends what runs, loads a step's board, settings and prompt, and starts its activity. It does all of that, or nothing. */
export function decideStep(room: RoomState, step: number, context: Context): Delta[] {
  if (!room.lesson) throw noLesson();
  const { steps } = room.lesson;
  if (step >= steps) throw new Refusal('bad-command', `step: the lesson has steps 0 to ${steps - 1}.`);
  const open = context.slow.lessonStep(step, room.board.game);
  const parts = partsOf(open, { steps, step, prompt: open.prompt });
  // Finishing a contest seals its boards for good, so whatever could be refused is tried first.
  if (runningContest(room)) inSequence(parts, { ...room, activity: null }, context);
  return inSequence(runningActivity(room) ? [decideFinish, ...parts] : parts, room, context);
}
