import { Refusal } from '../refusal.ts';
import { closingOf, decideDismiss, decideFinish, decideRecall, decideStart } from './activities.ts';
import { apply } from './apply.ts';
import { decidePlay } from './auto-play.ts';
import type { Command } from './commands.ts';
import type { Context } from './context.ts';
import { decideFreeze } from './freeze.ts';
import { noLesson, type OpenStep } from './lesson.ts';
import { inSequence, type Part } from './sequence.ts';
import {
  hasClassList,
  isHeld,
  openActivities,
  runningActivity,
  type Delta,
  type LessonProgress,
  type RoomState,
} from './state.ts';
import { decideBoard, PAUSE } from './undo.ts';

type GoToStep = Extract<Command, { type: 'go-to-step' }>;

function partsOf({ opening, settings, activity }: OpenStep): Part[] {
  // An activity is there to be played, also when the host has skipped the step that ends a freeze.
  const { frozen = activity && false, playing, locked, ...others } = settings;
  return [
    (room) => decideDismiss(room),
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
  ];
}

/** Comes to a step, and starts its activity. One that has been played can show its results in place of that. */
function arrival(
  { activity, seed, prompt, after, settings }: OpenStep,
  before: RoomState,
  lesson: LessonProgress,
  { step, keepResults }: GoToStep,
): Part {
  return (room, context) => {
    const { played: _played, after: _after, hasFrozen: _hasFrozen, ...about } = lesson;
    const hasFrozen = room.settings.frozen && (settings.frozen || lesson.hasFrozen) && !isHeld(before);
    const running = { ...(after !== undefined && { after }), ...(hasFrozen && { hasFrozen }) };
    const moved = (played = lesson.played): Delta => ({
      type: 'lesson-moved',
      lesson: { ...about, ...running, step, prompt, ...(played?.length && { played }) },
    });
    // Whoever starts a step afresh is teaching the lesson again from there.
    const kept = lesson.played?.filter((each) => keepResults || each.step < step) ?? [];
    if (!activity) return [moved(kept)];
    const { activityId: earlier } = kept.find((each) => each.step === step) ?? {};
    if (openActivities(room).some(({ id }) => id === earlier)) return [moved()];
    if (earlier && context.lookUp('finished', earlier))
      return [moved(), decideRecall(room, earlier, context)];
    const activityId = context.newId();
    const starting = {
      ...context,
      seq: context.seq + 1,
      slow: { ...context.slow, seed },
      newId: () => activityId,
    };
    const played = [
      ...kept.filter((each) => each.step !== step),
      { step, activityId, kind: activity.activity },
    ];
    return [moved(played), ...decideStart(room, activity, starting)];
  };
}

/** Ends what runs, loads a step's board, settings and prompt, and starts its activity. It does all of that, or nothing. */
export function decideStep(room: RoomState, command: GoToStep, context: Context): Delta[] {
  const { step } = command;
  if (!room.lesson) throw noLesson();
  const { steps } = room.lesson;
  if (step >= steps) throw new Refusal('bad-command', `step: the lesson has steps 0 to ${steps - 1}.`);
  const open = context.lookUp('step', step);
  const parts = [...partsOf(open), arrival(open, room, room.lesson, command)];
  const running = runningActivity(room);
  if (!running) return inSequence(parts, room, context);
  const closing = closingOf(running, context);
  if (!closing)
    return inSequence([(before) => decideFinish(before, running, context), ...parts], room, context);
  // An activity that has closed stays closed, so whatever could be refused is tried first.
  inSequence(parts, apply(room, { type: 'activity-cancelled', activityId: running.id }), context);
  return [closing];
}
