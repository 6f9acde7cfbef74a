import { storedLesson } from '../../shared/protocol/lesson-file.ts';
import { Refusal } from '../../shared/refusal.ts';
import { KEPT_LESSON_LIMITS, type LessonSummary } from '../../shared/room/lesson.ts';
import type { Secrets } from '../log/reducer.ts';

/** The secret that holds the present lesson's JSON. */
const PRESENT = 'lesson';
/** The secret that lists all the lessons, without their JSON. */
const LIST = 'lessons';
/** The id of a present lesson that no list names, because it is the only one that its room has had. */
const UNLISTED_ID = 'first';

/** One of a room's lessons. */
export interface KeptLesson extends LessonSummary {
  readonly json: string;
  /** Whether it is just as `PUT …/lesson` brought it, so that its author has the file. */
  readonly isUpload: boolean;
}

/** An emptied secret keeps its row in the store, so those of the other lessons are named by place, and used again. */
function secretAt(place: number): string {
  return `kept-lesson:${place}`;
}

/** A lesson that is not the present one yet. */
export function keptLesson(id: string, json: string, savedAt: number | null, isUpload = false): KeptLesson {
  const { title, steps } = storedLesson(json);
  return { id, title, steps: steps.length, present: false, savedAt, json, isUpload };
}

/** All the lessons among a room's secrets, the oldest first. */
export function lessonsIn(secrets: Secrets): KeptLesson[] {
  const [list, present = ''] = [secrets.get(LIST), secrets.get(PRESENT)];
  if (!list) return present ? [{ ...keptLesson(UNLISTED_ID, present, null), present: true }] : [];
  const listed: Omit<KeptLesson, 'json'>[] = JSON.parse(list);
  return listed.map((lesson, place) => ({
    ...lesson,
    json: lesson.present ? present : (secrets.get(secretAt(place)) ?? ''),
  }));
}

function bytesOf(lessons: readonly KeptLesson[]): number {
  return lessons.reduce((sum, { json }) => sum + Buffer.byteLength(json), 0);
}

function checkSpace(lessons: readonly KeptLesson[]): void {
  const { count, bytes } = KEPT_LESSON_LIMITS;
  if (lessons.length > count || bytesOf(lessons) > bytes)
    throw new Refusal(
      'room-full',
      `A room keeps ${count} lessons at most, of ${bytes / 2 ** 20} MB in all. Delete one first. Nothing was changed.`,
    );
}

/** The secrets to write so that a room has exactly these lessons. Refuses more than a room may keep. */
export function secretsFor(lessons: readonly KeptLesson[], before: Secrets): Record<string, string> {
  checkSpace(lessons);
  const wanted = new Map([
    [LIST, JSON.stringify(lessons.map(({ json: _, ...listed }) => listed))],
    [PRESENT, lessons.find(({ present }) => present)?.json ?? ''],
  ]);
  for (let place = 0; place < KEPT_LESSON_LIMITS.count; place++) {
    const lesson = lessons[place];
    wanted.set(secretAt(place), lesson && !lesson.present ? lesson.json : '');
  }
  return Object.fromEntries([...wanted].filter(([name, value]) => value !== (before.get(name) ?? '')));
}

/** The lesson that has this id. */
export function lessonWithId(lessons: readonly KeptLesson[], id: string): KeptLesson {
  const lesson = lessons.find((each) => each.id === id);
  if (!lesson) throw new Refusal('no-lesson', 'This room has no such lesson.');
  return lesson;
}

/** The lessons with this one as the present one, or with none. */
export function withPresent(lessons: readonly KeptLesson[], id: string | undefined): KeptLesson[] {
  return lessons.map((lesson) => ({ ...lesson, present: lesson.id === id }));
}

/** The lessons with another one as the present one. If the room has the very same already, it needs no copy. */
export function withLoaded(lessons: readonly KeptLesson[], loaded: KeptLesson): KeptLesson[] {
  const same = lessons.find(({ json }) => json === loaded.json);
  return same ? withPresent(lessons, same.id) : withPresent([...lessons, loaded], loaded.id);
}

/** The lessons with one of them rewritten. A new one becomes the present one, unless there is one. */
export function withEdited(lessons: readonly KeptLesson[], edited: KeptLesson): KeptLesson[] {
  if (!lessons.some(({ id }) => id === edited.id))
    return [...lessons, { ...edited, present: !lessons.some(({ present }) => present) }];
  return lessons.map((lesson) => (lesson.id === edited.id ? { ...edited, present: lesson.present } : lesson));
}

function keepsHalfTheSteps(older: KeptLesson, newer: KeptLesson): boolean {
  const stepsOf = ({ json }: KeptLesson): string[] =>
    storedLesson(json).steps.map((step) => JSON.stringify(step));
  const steps = new Set(stepsOf(newer));
  return stepsOf(older).filter((step) => steps.has(step)).length * 2 >= older.steps;
}

/**
 * The lessons after an upload that does not say which one it is. It takes the place of the present one only if that
 * was uploaded too, has the same title, and is plainly an older version: the room keeps its place in it, or at least
 * half of its steps are still there. In any doubt both are kept.
 */
export function withUploaded(
  lessons: readonly KeptLesson[],
  uploaded: KeptLesson,
  keepsPlace: boolean,
): KeptLesson[] {
  const older = lessons.find(
    ({ present, isUpload, title }) => present && isUpload && title === uploaded.title,
  );
  const isKept = lessons.some(({ json }) => json === uploaded.json);
  return older && !isKept && (keepsPlace || keepsHalfTheSteps(older, uploaded))
    ? withEdited(lessons, { ...uploaded, id: older.id })
    : withLoaded(lessons, uploaded);
}
