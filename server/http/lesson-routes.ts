import { Router, type Request } from 'express';
import * as z from 'zod';
import { lessonProblems, lessonWarnings, readLesson } from '../../shared/protocol/lesson-check.ts';
import { readDraft } from '../../shared/protocol/lesson-file.ts';
import { storedLesson } from '../../shared/protocol/lesson-file.ts';
import { LESSON_QUERY, parse } from '../../shared/protocol/schemas.ts';
import { Refusal } from '../../shared/refusal.ts';
import { checkNotExhibit } from '../../shared/room/exhibit-rules.ts';
import { noLesson, type LessonProblem, type LessonSummary } from '../../shared/room/lesson.ts';
import type { LessonProgress } from '../../shared/room/state.ts';
import { WORD } from '../../shared/schema.ts';
import type { CommandPipeline } from '../rooms/command-pipeline.ts';
import {
  keptLesson,
  lessonsIn,
  lessonWithId,
  secretsFor,
  withEdited,
  withLoaded,
  withPresent,
  withUploaded,
  type KeptLesson,
} from '../rooms/kept-lessons.ts';
import type { Room } from '../rooms/room.ts';
import type { Rooms } from '../rooms/rooms.ts';
import { newId } from '../services/ids.ts';
import type { Services } from '../services/services.ts';
import { forHost } from './requests.ts';
import type { Uploads } from './uploads.ts';

const LESSON_PATH = z.object({ lesson: WORD });

function idIn({ params }: Request): string {
  return parse(LESSON_PATH, params).lesson;
}

/** The step at which a request wants the room to be, or `null` for before the first. */
function stepIn({ query }: Request): number | null {
  return parse(LESSON_QUERY, query).step ?? null;
}

function progressAt(
  { json, title }: KeptLesson,
  step: number | null,
  before: LessonProgress | null,
): LessonProgress {
  const { steps, loop } = storedLesson(json);
  const about = { ...(title && { title }), ...(loop && { loop }), steps: steps.length, step };
  if (step === null) return { ...about, prompt: '' };
  if (step >= steps.length)
    throw new Refusal('bad-request', `step: the lesson has steps 0 to ${steps.length - 1}.`);
  const { prompt, after } = steps[step] ?? {};
  return {
    ...about,
    prompt: typeof prompt === 'string' ? prompt.trim() : '',
    ...(typeof after === 'number' && { after }),
    ...(before?.hasFrozen && { hasFrozen: true }),
  };
}

function summaryOf({ id, title, steps, present, savedAt }: KeptLesson): LessonSummary {
  return { id, title, steps, present, savedAt };
}

/** The routes of a room's lessons: `lesson` is the present one, and `lessons` are all that the room keeps. */
export function lessonRoutes(
  rooms: Rooms,
  commands: CommandPipeline,
  uploads: Uploads,
  { limits, workers }: Services,
): Router {
  const router = Router();

  /** Changes the lessons, and takes the room to `step`. A change that is `about` another than the present one leaves it where it is. */
  const store = async (
    room: Room,
    change: (lessons: KeptLesson[]) => KeptLesson[],
    { step = null, about }: { step?: number | null; about?: string } = {},
  ): Promise<{ seq: number }> => ({
    seq: await commands.change(room, 'load-lesson', ({ state, secrets }) => {
      checkNotExhibit(state.room, 'lessons');
      const lessons = change(lessonsIn(secrets));
      const present = lessons.find((lesson) => lesson.present);
      const staysPut = about !== undefined && about !== present?.id;
      const lesson = present
        ? staysPut
          ? state.room.lesson
          : progressAt(present, step, state.room.lesson)
        : null;
      return { deltas: [{ type: 'lesson-loaded', lesson }], secrets: secretsFor(lessons, secrets) };
    }),
  });

  const warningsOf = async (room: Room, json: string): Promise<{ warnings?: LessonProblem[] }> => {
    const warnings = await workers.run(room.id, lessonWarnings, json, limits);
    return warnings.length > 0 ? { warnings } : {};
  };

  const named = (room: Room, request: Request): KeptLesson =>
    lessonWithId(lessonsIn(room.log.secrets), idIn(request));

  router
    .route('/rooms/:id/lesson')
    .get(
      forHost(rooms, async ({ room }, _request, response) => {
        const lesson = lessonsIn(room.log.secrets).find(({ present }) => present);
        if (!lesson) throw noLesson();
        response.type('json').send(lesson.json);
      }),
    )
    .put(
      forHost(rooms, async ({ room }, request, response) => {
        const step = stepIn(request);
        const body = await uploads.readLesson(request, response);
        const json = await workers.run(room.id, readLesson, body, await room.homeBoard(), limits);
        const uploaded = keptLesson(newId(8), json, room.now, true);
        const warnings = await warningsOf(room, json);
        response.json({
          ...(await store(room, (lessons) => withUploaded(lessons, uploaded, step !== null), { step })),
          ...warnings,
        });
      }),
    )
    .delete(
      forHost(rooms, async ({ room }, _request, response) =>
        response.json(await store(room, (lessons) => lessons.filter(({ present }) => !present))),
      ),
    );

  router.post(
    '/rooms/:id/lesson/close',
    forHost(rooms, async ({ room }, _request, response) =>
      response.json(await store(room, (lessons) => withPresent(lessons, undefined))),
    ),
  );

  router
    .route('/rooms/:id/lessons')
    .get(
      forHost(rooms, async ({ room }, _request, response) =>
        response.json({ lessons: lessonsIn(room.log.secrets).map(summaryOf) }),
      ),
    )
    .post(
      forHost(rooms, async ({ room }, request, response) => {
        const body = await uploads.readLesson(request, response);
        const json = await workers.run(room.id, readLesson, body, await room.homeBoard(), limits);
        const loaded = keptLesson(newId(8), json, room.now);
        const warnings = await warningsOf(room, json);
        response.json({ ...(await store(room, (lessons) => withLoaded(lessons, loaded))), ...warnings });
      }),
    );

  router
    .route('/rooms/:id/lessons/:lesson')
    .get(
      forHost(rooms, async ({ room }, request, response) =>
        response.type('json').send(named(room, request).json),
      ),
    )
    .put(
      forHost(rooms, async ({ room }, request, response) => {
        const [id, step] = [idIn(request), stepIn(request)];
        const body = await uploads.readLesson(request, response);
        const edited = keptLesson(id, await workers.run(room.id, readDraft, body), room.now);
        response.json(await store(room, (lessons) => withEdited(lessons, edited), { step, about: id }));
      }),
    )
    .delete(
      forHost(rooms, async ({ room }, request, response) => {
        const id = idIn(request);
        const others = (lessons: KeptLesson[]): KeptLesson[] =>
          lessons.toSpliced(lessons.indexOf(lessonWithId(lessons, id)), 1);
        response.json(await store(room, others, { about: id }));
      }),
    );

  router.post(
    '/rooms/:id/lessons/:lesson/open',
    forHost(rooms, async ({ room }, request, response) => {
      const [id, step] = [idIn(request), stepIn(request)];
      response.json(
        await store(room, (lessons) => withPresent(lessons, lessonWithId(lessons, id).id), { step }),
      );
    }),
  );

  router.get(
    '/rooms/:id/lessons/:lesson/problems',
    forHost(rooms, async ({ room }, request, response) => {
      const { json } = named(room, request);
      response.json({
        problems: await workers.run(room.id, lessonProblems, json, await room.homeBoard(), limits),
        ...(await warningsOf(room, json)),
      });
    }),
  );

  return router;
}
