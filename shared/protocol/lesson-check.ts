import { activityModel } from '../activities/models.ts';
import type { StartActivity } from '../activities/models.ts';
import { endsByItself, rulesOf } from '../activities/registry.ts';
import type { Board } from '../games/models.ts';
import { checkOwnGame, hasSolver, nextMove, startGame } from '../games/registry.ts';
import { Refusal } from '../refusal.ts';
import { badLesson, type LessonProblem, type OpenStep } from '../room/lesson.ts';
import { excerpt } from '../scenario/problems.ts';
import { hasLostCharacters } from '../scenario/words.ts';
import { BadStep, readDraft, readStep, storedLesson, type LessonLimits } from './lesson-file.ts';
import { SAVE_AS_UTF_8 } from './lesson-json.ts';

/** A board, and the step that loads it. */
interface Loaded {
  readonly step: number;
  readonly board: Board;
}

/** Why a text cannot be shown to people, if it has lost a letter. */
function lostLetterIn(text: string): string | undefined {
  const word = text.split(/\s/).find(hasLostCharacters);
  return word && `A letter of "${excerpt(word)}" could not be read. ${SAVE_AS_UTF_8} Or type the word again.`;
}

/** Why a step would be refused if the room had this board. */
function whyNotOn(board: Board, { activity, settings }: OpenStep, limits: LessonLimits): string | undefined {
  try {
    const rules = activity && rulesOf(activity.activity);
    if (activity) rules?.checkStart?.(board, activity, limits);
    if (activity) rules?.checkInFull?.(activity);
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
  const needsRoute = settings.playing || (activity && 'from' in activity && activity.from === 'present');
  return needsRoute && hasSolver(board) && !nextMove(board)
    ? 'No winning route was found on the board.'
    : undefined;
}

/**
 * Why a step cannot run on the board that it gets when the steps are taken in order. Until the lesson loads a board, the
 * host may choose any, so such a step only has to run on the room's present board or on the default one.
 */
function whyNot(
  step: OpenStep,
  earlier: readonly Loaded[],
  present: Board,
  limits: LessonLimits,
): string | undefined {
  if (step.opening) return whyNotOn(step.opening.board, step, limits);
  const game = step.activity
    ? activityModel(step.activity.activity).game
    : (earlier.at(-1)?.board ?? present).game;
  const inherited = earlier.findLast(({ board }) => board.game === game);
  if (inherited) {
    const reason = whyNotOn(inherited.board, step, limits);
    return reason && `${reason} This step takes its board from step ${inherited.step + 1}.`;
  }
  checkOwnGame(game);
  const reason = whyNotOn(startGame(game, {}, step.seed, limits), step, limits);
  const mayUseRooms = earlier.length === 0 && present.game === game;
  return reason && mayUseRooms && !whyNotOn(present, step, limits) ? undefined : reason;
}

/** Each step that cannot run or cannot be read, in order. */
function* badSteps(
  { steps, loop }: ReturnType<typeof storedLesson>,
  present: Board,
  limits: LessonLimits,
): Generator<BadStep> {
  const loaded: Loaded[] = [];
  for (const [index, data] of steps.entries()) {
    try {
      const step = readStep(data, index, limits, loop ? {} : undefined);
      const reason =
        lostLetterIn(step.prompt) ?? lostLetterIn(step.notes) ?? whyNot(step, loaded, present, limits);
      if (step.opening) loaded.push({ step: index, board: step.opening.board });
      if (reason) yield new BadStep(index, '', reason);
    } catch (error) {
      if (!(error instanceof BadStep)) throw error;
      yield error;
    }
  }
}

/** All that would make {@link readLesson} refuse a stored lesson, in a room that has this board. */
export function lessonProblems(json: string, present: Board, limits: LessonLimits): LessonProblem[] {
  const lesson = storedLesson(json);
  const inTitle = lostLetterIn(lesson.title);
  return [
    ...(inTitle ? [{ step: null, message: inTitle }] : []),
    ...Array.from(badSteps(lesson, present, limits), ({ step, reason }) => ({ step, message: reason })),
  ];
}

/** Checks that every step of a lesson's file can run in a room that has this board, and gives it as plain JSON. */
export function readLesson(file: string, present: Board, limits: LessonLimits): string {
  const json = readDraft(file);
  const lesson = storedLesson(json);
  const inTitle = lostLetterIn(lesson.title);
  if (inTitle) throw badLesson(`title: ${inTitle}`);
  const [first] = badSteps(lesson, present, limits);
  if (first) throw first;
  return json;
}

function warningsOf(activity: StartActivity, goesOnByItself: boolean): string[] {
  const rules = rulesOf(activity.activity);
  const { seconds = rules.seconds } = activity;
  const isEndless = goesOnByItself && seconds === null && !endsByItself(activity.activity) && !activity.open;
  return [
    ...(rules.warnings?.(activity) ?? []),
    ...(isEndless
      ? ['Its activity has no timer, so the step goes on only after a host has finished that.']
      : []),
  ];
}

/** What is doubtful in the steps of a stored lesson that can be read. */
export function lessonWarnings(json: string, limits: LessonLimits): LessonProblem[] {
  return storedLesson(json).steps.flatMap(({ activity: asked, after }, step) => {
    try {
      const { activity } = readStep({ activity: asked }, step, limits);
      return activity ? warningsOf(activity, !!after).map((message) => ({ step, message })) : [];
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  });
}
