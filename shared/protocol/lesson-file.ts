import * as z from 'zod';
import { activityModel } from '../activities/models.ts';
import type { NamedLimits } from '../games/game.ts';
import type { BoardName } from '../games/models.ts';
import { openGame } from '../games/registry.ts';
import { Refusal } from '../refusal.ts';
import { AFTER_BOUNDS, badLesson, LESSON_LIMITS, lessonTooLarge, type OpenStep } from '../room/lesson.ts';
import type { ScenarioLimits } from '../scenario/limits.ts';
import { wholeNumber } from '../scenario/words.ts';
import { text } from '../schema.ts';
import { lessonData } from './lesson-json.ts';
import { BOARD, checkSpeed, parse, parseStart, SETTINGS } from './schemas.ts';

const LARGEST_SEED = 1_000_000;

const FILE = z.strictObject(
  {
    $schema: z.string().optional(),
    format: z.literal('gridroom-lesson', 'must be "gridroom-lesson". Is this a lesson?'),
    version: z.preprocess(
      (version) => wholeNumber(version) ?? version,
      z.literal(1, {
        error: ({ input }) =>
          typeof input === 'number' && input > 1 ? `${input} needs a later Gridroom` : 'must be 1',
      }),
    ),
    title: text(120).optional(),
    loop: z.boolean('must be true or false').optional(),
    steps: z
      .array(z.unknown())
      .min(1, 'a lesson needs at least one')
      .max(LESSON_LIMITS.steps, `a lesson may have ${LESSON_LIMITS.steps} at most`),
  },
  {
    error: ({ code }) =>
      code === 'invalid_type'
        ? 'A lesson is one JSON object, with "format", "version" and "steps"'
        : undefined,
  },
);

const STEP = z.strictObject({
  prompt: text(LESSON_LIMITS.promptLength).optional(),
  notes: text(LESSON_LIMITS.notesLength).optional(),
  board: BOARD.optional(),
  settings: z
    .strictObject({ ...SETTINGS, frozen: z.boolean().optional(), playing: z.boolean().optional() })
    .optional(),
  activity: z.looseObject({}).optional(),
  after: z.number('must be a number of seconds').min(AFTER_BOUNDS[0]).max(AFTER_BOUNDS[1]).optional(),
});

const STORED = z.object({
  title: z.string().trim().default(''),
  loop: z.boolean().default(false),
  steps: z.array(z.looseObject({})).default([]),
});

/** The limits under which a lesson's boards and activities are read. */
export type LessonLimits = ScenarioLimits & NamedLimits;

/** The refusal of one step, which names it. People count from 1, and programs from 0. */
export class BadStep extends Refusal {
  constructor(
    readonly step: number,
    field: string,
    readonly reason: string,
  ) {
    super('bad-lesson', `Step ${step + 1} (steps[${step}]${field}): ${reason}`);
  }
}

/** Does some of a step's reading, and turns any refusal into a {@link BadStep}. */
export function inStep<Read>(index: number, field: string, read: () => Read): Read {
  try {
    return read();
  } catch (error) {
    throw error instanceof Refusal ? new BadStep(index, field, error.message) : error;
  }
}

/** Checks that a file has the fields of a lesson, and gives it as plain JSON. Its steps may yet be unable to run. */
export function readDraft(file: string): string {
  if (file.length > LESSON_LIMITS.bytes) throw lessonTooLarge();
  const data = lessonData(file);
  const { version, steps } = parse(FILE, data, 'bad-lesson');
  for (const [index, step] of steps.entries()) inStep(index, '', () => parse(STEP, step));
  // The fields keep their order and their spaces, since seeds follow from them.
  return JSON.stringify({ ...parse(z.looseObject({}), data), version });
}

/** The title and the steps of a lesson that has been stored. */
export function storedLesson(json: string): z.infer<typeof STORED> {
  return parse(STORED, JSON.parse(json), 'bad-lesson');
}

/** A seed that follows from a step and its place. */
function seedOf(step: unknown, index: number): number {
  const json = JSON.stringify(step);
  let seed = index;
  for (let at = 0; at < json.length; at++) seed = (seed * 31 + json.charCodeAt(at)) % LARGEST_SEED;
  return seed;
}

/** Reads one step by itself, with its board. In a loop it may be given a seed of its own. Throws a {@link BadStep}. */
export function readStep(
  data: unknown,
  index: number,
  limits: LessonLimits,
  loop?: { readonly seed?: number },
): OpenStep {
  const {
    prompt = '',
    notes = '',
    board,
    settings = {},
    activity: asked,
    after,
  } = inStep(index, '', () => parse(STEP, data));
  // Rewording a prompt changes no puzzle.
  const seed = loop?.seed ?? seedOf([board, asked], index);
  const opening = board && inStep(index, '.board', () => openGame(board.game, board, seed, limits));
  const activity = asked && inStep(index, '.activity', () => parseStart(asked));
  inStep(index, '', () => {
    checkSpeed(settings, limits);
    if (!activity) return;
    checkSpeed(activity, limits);
    if (loop && activity.open)
      throw badLesson('A lesson that loops cannot set open work, or it would set it again each time.');
    if (after !== undefined && settings.frozen && !activity.open)
      throw badLesson(
        'The activity would never end while the players are frozen, so "after" would never begin. Take one of the two away.',
      );
    if (opening && opening.board.game !== activityModel(activity.activity).game)
      throw badLesson(`The ${opening.board.game} game has no activity "${activity.activity}".`);
  });
  return { prompt, notes, opening, settings, activity, after, seed };
}

/**
 * A step of a lesson that has been stored. If its activity is for another game than the room has just now, it takes
 * that game's board from an earlier step, or else the default one.
 */
export function openStep(
  json: string,
  index: number,
  present: BoardName,
  limits: LessonLimits,
  randomSeed: number,
): OpenStep {
  const { steps, loop } = storedLesson(json);
  if (index >= steps.length)
    throw new BadStep(index, '', 'The lesson has no such step. Load its file again.');
  const step = readStep(steps[index], index, limits, loop ? { seed: randomSeed } : undefined);
  const game = step.activity && activityModel(step.activity.activity).game;
  if (step.opening || !game || game === present) return step;
  const earlier = steps.findLastIndex(
    (other, place) => place < index && STEP.safeParse(other).data?.board?.game === game,
  );
  const opening =
    earlier < 0 ? openGame(game, {}, step.seed, limits) : readStep(steps[earlier], earlier, limits).opening;
  return { ...step, opening };
}
