import { parse as parseJsonc, visit } from 'jsonc-parser';
import * as z from 'zod';
import { activityModel } from '../activities/models.ts';
import { ACTIVITIES } from '../activities/registry.ts';
import type { NamedLimits } from '../games/game.ts';
import type { GameName } from '../games/models.ts';
import { openGame, startGame } from '../games/registry.ts';
import { Refusal } from '../refusal.ts';
import { LESSON_LIMITS, type Lesson, type OpenStep } from '../room/lesson.ts';
import type { ScenarioLimits } from '../scenario/limits.ts';
import { excerpt } from '../scenario/problems.ts';
import { text } from '../schema.ts';
import { BOARD, checkSpeed, parse, parseStart, SETTINGS } from './schemas.ts';

const DEEPEST = 24;
const LARGEST_SEED = 1_000_000;

const FILE = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal('gridroom-lesson', 'must be "gridroom-lesson". Is this a lesson?'),
  version: z.literal(1, 'must be 1. A later version needs a later Gridroom'),
  title: text(120).optional(),
  steps: z
    .array(z.unknown())
    .min(1, 'a lesson needs at least one')
    .max(LESSON_LIMITS.steps, `a lesson may have ${LESSON_LIMITS.steps} at most`),
});

const STEP = z.strictObject({
  prompt: text(LESSON_LIMITS.promptLength).optional(),
  board: BOARD.optional(),
  settings: z
    .strictObject({ ...SETTINGS, frozen: z.boolean().optional(), playing: z.boolean().optional() })
    .optional(),
  activity: z.looseObject({}).optional(),
});

type Limits = ScenarioLimits & NamedLimits;

function badLesson(cause: string): Refusal {
  return new Refusal('bad-lesson', cause);
}

/** Refuses a lesson for its size, which can be done before reading it. */
export function checkLessonSize(bytes: number): void {
  if (bytes > LESSON_LIMITS.bytes)
    throw new Refusal('too-large', `A lesson may be ${LESSON_LIMITS.bytes / 1024} KB at most.`);
}

/** The JSON of a file, which may have comments and trailing commas. A repeated name would hide one of its values. */
function jsonOf(file: string): unknown {
  const open: Set<string>[] = [];
  const begin = (): void => {
    if (open.push(new Set()) > DEEPEST)
      throw badLesson(`The lesson is nested deeper than ${DEEPEST} levels.`);
  };
  const options = { allowTrailingComma: true };
  visit(
    file,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty(name, _offset, _length, line) {
        if (open.at(-1)?.has(name)) throw badLesson(`Line ${line + 1}: "${excerpt(name)}" is given twice.`);
        open.at(-1)?.add(name);
      },
      onError(_error, offset, _length, line) {
        const near = excerpt(file.slice(offset, offset + 50).split(/[\r\n]/)[0]);
        throw badLesson(
          `Line ${line + 1}: the JSON ${near ? `breaks at "${near}"` : 'ends too soon'}. Look for a missing comma, straight quote or bracket.`,
        );
      },
    },
    options,
  );
  return parseJsonc(file, [], options);
}

/** A seed that follows from a step and its place. */
function seedOf(step: unknown, index: number): number {
  const json = JSON.stringify(step);
  let seed = index;
  for (let at = 0; at < json.length; at++) seed = (seed * 31 + json.charCodeAt(at)) % LARGEST_SEED;
  return seed;
}

/** Does some of a step's reading, and names the step in any refusal. People count from 1, and programs from 0. */
function inStep<Read>(index: number, field: string, read: () => Read): Read {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw badLesson(`Step ${index + 1} (steps[${index}]${field}): ${error.message}`);
  }
}

function readStep(data: unknown, index: number, limits: Limits): OpenStep {
  const { prompt = '', board, settings = {}, activity: asked } = inStep(index, '', () => parse(STEP, data));
  // Rewording a prompt changes no puzzle.
  const seed = seedOf([board, asked], index);
  const opening = board && inStep(index, '.board', () => openGame(board.game, board, seed, limits));
  const activity = asked && inStep(index, '.activity', () => parseStart(asked));
  inStep(index, '', () => {
    checkSpeed(settings, limits);
    if (!activity) return;
    checkSpeed(activity, limits);
    const { game } = activityModel(activity.activity);
    if (opening && opening.board.game !== game)
      throw badLesson(`The ${opening.board.game} game has no activity "${activity.activity}".`);
    if (opening || !('from' in activity && activity.from === 'present'))
      ACTIVITIES[activity.activity].checkStart?.(
        opening?.board ?? startGame(game, {}, seed, limits),
        activity,
        limits,
      );
  });
  return { prompt, opening, settings, activity, seed };
}

/** Checks a lesson's file with all its boards, and gives it as plain JSON, with the prompt of each step. */
export function readLesson(file: string, limits: Limits): { json: string; prompts: string[] } {
  checkLessonSize(file.length);
  if (file.trim() === '') throw badLesson('The file is empty.');
  const lesson = jsonOf(file);
  const { steps } = parse(FILE, lesson, 'bad-lesson');
  return {
    json: JSON.stringify(lesson),
    prompts: steps.map((step, index) => readStep(step, index, limits).prompt),
  };
}

/**
 * A step of a lesson that has been checked. If its activity is for another game than the room has just now, it takes
 * that game's board from an earlier step, or else the default one.
 */
export function openStep(json: string, index: number, present: GameName, limits: Limits): OpenStep {
  const { steps }: Lesson = JSON.parse(json);
  const step = readStep(steps[index], index, limits);
  const game = step.activity && activityModel(step.activity.activity).game;
  if (step.opening || !game || game === present) return step;
  const earlier = steps.findLastIndex(({ board }, place) => place < index && board?.game === game);
  const opening =
    earlier < 0 ? openGame(game, {}, step.seed, limits) : readStep(steps[earlier], earlier, limits).opening;
  return { ...step, opening };
}
