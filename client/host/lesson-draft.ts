import { newLesson, type Lesson, type Step } from '../../shared/room/lesson.ts';
import { EditHistory } from '../home/edit-history.ts';
import { codeOf } from '../locales/refusals.ts';
import type { Session } from '../session/session.ts';

/** Typing is saved once it has paused for this long. */
const TYPING_MS = 700;

/** A lesson, and the step that the room is at. */
interface Version {
  readonly lesson: Lesson;
  readonly place: number | null;
}

const EMPTY = newLesson('', []);

/** Our lesson, with the steps that another of the host's pages has rewritten meanwhile, and that we have not. */
function merged(base: Lesson, ours: Lesson, theirs: Lesson): Lesson {
  if ([ours, theirs].some(({ steps }) => steps.length !== base.steps.length)) return ours;
  const isUntouched = (step: Step, index: number): boolean =>
    JSON.stringify(step) === JSON.stringify(base.steps[index]);
  return {
    ...ours,
    steps: ours.steps.map((step, index) => (isUntouched(step, index) && theirs.steps[index]) || step),
  };
}

/** The room's lesson while the host edits it. Every change is saved to the room by itself, and can be undone. */
export class LessonDraft {
  readonly history = new EditHistory<Version>({ lesson: EMPTY, place: null });
  isLoaded = false;
  /** Why the latest change has not been saved. */
  failure: unknown;
  #saved = this.history.present;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #work: Promise<void> = Promise.resolve();

  constructor(private readonly session: Session) {
    session.connection.onStatus(() => void this.refresh());
    addEventListener('beforeunload', (event) => this.isSaved || event.preventDefault());
  }

  get lesson(): Lesson {
    return this.history.present.lesson;
  }

  get isSaved(): boolean {
    return this.#saved === this.history.present;
  }

  /** Takes over what the room has, which another of the host's pages may have changed. Unsaved changes stay. */
  refresh(): Promise<void> {
    return this.#inTurn(async () => {
      const { connection } = this.session;
      const lesson = await this.#fetch();
      if (!this.isSaved) return this.#put();
      const version = { lesson, place: connection.room.lesson?.step ?? null };
      if (this.isLoaded && JSON.stringify(lesson) !== JSON.stringify(this.lesson))
        this.history.record(version, {});
      else this.history.present = version;
      [this.#saved, this.isLoaded] = [version, true];
    });
  }

  /** Changes the lesson. `placeOf` says where a step of the old one is in the new. Typing in one field is one change. */
  edit(changes: Partial<Lesson>, placeOf = (step: number): number | null => step, typingIn?: unknown): void {
    const step = this.isSaved
      ? (this.session.connection.room.lesson?.step ?? null)
      : this.history.present.place;
    this.history.record(
      { lesson: { ...this.lesson, ...changes }, place: step === null ? null : placeOf(step) },
      typingIn ?? {},
    );
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.save(), typingIn ? TYPING_MS : 0);
    this.session.changed.emit();
  }

  undo(): void {
    this.history.undo();
    void this.save();
  }

  /** Loads a file. The server reads it, and a wrong one changes nothing. */
  async load(read: () => Promise<string>): Promise<void> {
    await this.#inTurn(async () => this.session.fetch('lesson', { method: 'PUT', body: await read() }));
    if (this.failure) return;
    this.#saved = this.history.present;
    await this.refresh();
  }

  /** Resolves when the room has the present version, or `failure` says why not. */
  save(): Promise<void> {
    return this.#inTurn(() => this.#put());
  }

  #fetch(): Promise<Lesson> {
    return this.session.fetch<Lesson>('lesson').catch((error: unknown) => {
      if (codeOf(error) === 'no-lesson') return EMPTY;
      throw error;
    });
  }

  async #put(): Promise<void> {
    if (this.isSaved) return;
    const theirs = await this.#fetch();
    const mine = this.history.present;
    const version = (this.history.present = {
      ...mine,
      lesson: merged(this.#saved.lesson, mine.lesson, theirs),
    });
    const { lesson, place } = version;
    if (lesson.steps.length === 0) await this.session.fetch('lesson', { method: 'DELETE' });
    else
      await this.session.fetch(place === null ? 'lesson' : `lesson?step=${place}`, {
        method: 'PUT',
        body: lesson,
      });
    this.#saved = version;
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = (failure?: unknown): void => {
      this.failure = failure;
      this.session.changed.emit();
    };
    return (this.#work = this.#work.then(work).then(() => done(), done));
  }
}

const drafts = new WeakMap<Session, LessonDraft>();

/** A session's draft. It outlasts the dialog, and so does its undo. */
export function lessonDraftOf(session: Session): LessonDraft {
  const draft = drafts.get(session) ?? new LessonDraft(session);
  drafts.set(session, draft);
  return draft;
}
