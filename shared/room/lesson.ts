import type { StartActivity } from '../activities/models.ts';
import type { GameName } from '../games/models.ts';
import type { Opening, Setup } from '../games/registry.ts';
import { Refusal } from '../refusal.ts';
import type { Settings } from './state.ts';

/** How large a lesson may be. */
export const LESSON_LIMITS = { steps: 100, bytes: 512 * 1024, promptLength: 500, notesLength: 2000 };

/** The fewest and the most seconds after which a step may go on by itself. */
export const AFTER_BOUNDS = [1, 86_400] as const;

/** How many lessons a room keeps, and how large they may be together. Every server holds them in memory with the room. */
export const KEPT_LESSON_LIMITS = { count: 100, bytes: 2 * 2 ** 20 };

/** What a step may set: what `configure` does, and also whether players are frozen and the board plays by itself. */
export type StepSettings = Partial<Omit<Settings, 'address'>>;

type WithoutType<Start> = Start extends unknown ? Omit<Start, 'type'> : never;

/** One step of a lesson, as its file has it. Whatever it leaves out stays as it is, except for the prompt. */
export interface Step {
  readonly prompt?: string | undefined;
  /** For the host alone. */
  readonly notes?: string | undefined;
  readonly board?: (Setup & { readonly game: GameName }) | undefined;
  readonly settings?: StepSettings | undefined;
  readonly activity?: WithoutType<StartActivity> | undefined;
  /** The seconds after which the room goes on by itself, counted from the end of the activity if there is one. */
  readonly after?: number | undefined;
}

/** A lesson's file. */
export interface Lesson {
  readonly format: 'gridroom-lesson';
  readonly version: 1;
  readonly title?: string | undefined;
  /** The first step follows the last. */
  readonly loop?: boolean | undefined;
  readonly steps: readonly Step[];
}

/** A lesson of these steps. */
export function newLesson(title: string, steps: readonly Step[]): Lesson {
  return { format: 'gridroom-lesson', version: 1, title, steps };
}

/** One of the lessons that a room keeps, without its steps. */
export interface LessonSummary {
  readonly id: string;
  readonly title: string;
  /** How many it has. */
  readonly steps: number;
  /** Whether it is the one that `go-to-step` moves through. */
  readonly present: boolean;
  /** When it was last written, in milliseconds since 1970, if that is known. */
  readonly savedAt: number | null;
}

/** Why a lesson's file would be refused. */
export interface LessonProblem {
  /** Counted from 0. It is `null` for the title. */
  readonly step: number | null;
  readonly message: string;
}

/** A step that is ready to be taken. */
export interface OpenStep {
  readonly prompt: string;
  readonly notes: string;
  readonly opening: Pick<Opening, 'board' | 'seed'> | undefined;
  readonly settings: StepSettings;
  readonly activity: StartActivity | undefined;
  readonly after: number | undefined;
  /** It stands in for chance, so that the step gives the same puzzle in every room. In a loop it is new each time. */
  readonly seed: number;
}

/** The refusal for a lesson that is wrong. */
export function badLesson(cause: string): Refusal {
  return new Refusal('bad-lesson', cause);
}

/** The refusal for a lesson that has too many bytes. */
export function lessonTooLarge(): Refusal {
  return new Refusal('too-large', `A lesson may be ${LESSON_LIMITS.bytes / 1024} KB at most.`);
}

/** The refusal for a room that has no lesson. */
export function noLesson(): Refusal {
  return new Refusal('no-lesson', 'This room has no lesson.');
}
