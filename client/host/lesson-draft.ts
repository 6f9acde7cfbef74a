import {
  newLesson,
  type Lesson,
  type LessonProblem,
  type LessonSummary,
  type Step,
} from '../../shared/room/lesson.ts';
import { EditHistory } from '../home/edit-history.ts';
import { codeOf } from '../locales/refusals.ts';
import type { Session } from '../session/session.ts';

/** Typing is saved once it has paused for this long. */
const TYPING_MS = 700;

/** A lesson, the id under which the room keeps it, and the step that the room is at. */
interface Version {
  readonly id: string;
  readonly lesson: Lesson;
  readonly place: number | null;
}

type Checked = Partial<Record<'problems' | 'warnings', readonly LessonProblem[]>>;

const EMPTY = newLesson('', []);

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}

function isEmpty({ steps }: Lesson): boolean {
  return steps.length === 0;
}

function queryOf({ place }: Version): string {
  return place === null ? '' : `?step=${place}`;
}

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

/** Gives `fallback` for a lesson that the room does not have. */
function orElse<Value>(answer: Promise<Value>, fallback: Value): Promise<Value> {
  return answer.catch((error: unknown) => {
    if (codeOf(error) === 'no-lesson') return fallback;
    throw error;
  });
}

/**
 * The room's present lesson while the host edits it. Every change is saved to the room by itself, even while a step
 * cannot run, and can be undone.
 */
export class LessonDraft {
  readonly history = new EditHistory<Version>({ id: newId(), lesson: EMPTY, place: null });
  isLoaded = false;
  /** All the lessons that the room keeps. */
  kept: readonly LessonSummary[] = [];
  /** What is wrong in the version that was last saved. */
  problems: readonly LessonProblem[] = [];
  /** What is only doubtful there. */
  warnings: readonly LessonProblem[] = [];
  /** Why the latest change has not been saved. */
  failure: unknown;
  #saved = this.history.present;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #work: Promise<void> = Promise.resolve();

  constructor(private readonly session: Session) {
    session.connection.onStatus(() => void this.refresh());
    session.connection.replica.applied.listen(({ type }) => type === 'lesson-loaded' && void this.refresh());
    addEventListener('beforeunload', (event) => this.isSaved || event.preventDefault());
  }

  get lesson(): Lesson {
    return this.history.present.lesson;
  }

  get isSaved(): boolean {
    return this.#saved === this.history.present;
  }

  /** Saves what is unsaved, and takes over what the room has, which another of the host's pages may have changed. */
  refresh(): Promise<void> {
    return this.#change(async () => {});
  }

  /** Changes the lesson. `placeOf` says where a step of the old one is in the new. Typing in one field is one change. */
  edit(changes: Partial<Lesson>, placeOf = (step: number): number | null => step, typingIn?: unknown): void {
    const { id, place } = this.history.present;
    const step = this.isSaved ? this.#place : place;
    this.history.record(
      { id, lesson: { ...this.lesson, ...changes }, place: step === null ? null : placeOf(step) },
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

  /** Adds a file to the room's lessons, and opens it. The server reads it, and a wrong one changes nothing. */
  load(read: () => Promise<string>): Promise<void> {
    return this.#change(async () => this.session.fetch('lessons', { body: await read() }));
  }

  /** Makes one of the room's lessons the present one. */
  open(id: string): Promise<void> {
    return this.#change(() => this.session.fetch(`lessons/${id}/open`, { method: 'POST' }));
  }

  /** Leaves the room without a present lesson. It still keeps this one. */
  close(): Promise<void> {
    return this.#change(() => this.session.fetch('lesson/close', { method: 'POST' }));
  }

  /** Deletes one of the room's lessons. Unsaved edits come after that, since they may be waiting for the space. */
  delete(id: string): Promise<void> {
    return this.#inTurn(async () => {
      await this.#delete(id);
      this.kept = this.kept.filter((lesson) => lesson.id !== id);
      if (id === this.history.present.id) this.#saved = this.history.present;
      await this.#put();
      await this.#pull();
    });
  }

  /** Resolves when the room has the present version, or `failure` says why not. */
  save(): Promise<void> {
    return this.#inTurn(() => this.#put());
  }

  /** The lesson, once the server has found that it would load as a file. If not, `failure` or `problems` say why. */
  async checked(): Promise<Lesson | undefined> {
    await this.refresh();
    return this.failure || this.problems.length > 0 ? undefined : this.#saved.lesson;
  }

  get #place(): number | null {
    return this.session.connection.room.lesson?.step ?? null;
  }

  /** Changes the room's lessons. Our edits are saved first, and if they cannot be, nothing takes their place. */
  #change(request: () => Promise<unknown>): Promise<void> {
    return this.#inTurn(async () => {
      await this.#put();
      await request();
      await this.#pull();
    });
  }

  async #fetch(id: string): Promise<Lesson> {
    return { ...EMPTY, ...(await orElse(this.session.fetch<Partial<Lesson>>(`lessons/${id}`), {})) };
  }

  #problemsOf(id: string): Promise<Checked> {
    return orElse(this.session.fetch<Checked>(`lessons/${id}/problems`), {});
  }

  #delete(id: string): Promise<unknown> {
    return orElse(this.session.fetch<unknown>(`lessons/${id}`, { method: 'DELETE' }), undefined);
  }

  async #pull(): Promise<void> {
    const { lessons } = await this.session.fetch<{ lessons: LessonSummary[] }>('lessons');
    const present = lessons.find((lesson) => lesson.present);
    const [lesson, { problems = [], warnings = [] }] = present
      ? await Promise.all([this.#fetch(present.id), this.#problemsOf(present.id)])
      : [EMPTY, {}];
    this.kept = lessons;
    const isSameLesson = present ? present.id === this.#saved.id : isEmpty(this.#saved.lesson);
    if (isSameLesson || this.isSaved) [this.problems, this.warnings] = [problems, warnings];
    // What was typed meanwhile stays, and is saved next.
    if (!this.isSaved) return;
    const version = {
      id: isSameLesson ? this.#saved.id : (present?.id ?? newId()),
      lesson,
      place: this.#place,
    };
    const isChanged = !isSameLesson || (present && JSON.stringify(lesson) !== JSON.stringify(this.lesson));
    if (this.isLoaded && isChanged) this.history.record(version, {});
    else this.history.present = version;
    [this.#saved, this.isLoaded] = [version, true];
  }

  async #put(): Promise<void> {
    if (this.isSaved) return;
    const { id } = this.history.present;
    const theirs = await this.#fetch(id);
    const mine = this.history.present;
    if (mine.id !== id) return this.#put();
    if (id !== this.#saved.id) return this.#reopen(mine, theirs);
    const version = (this.history.present = {
      ...mine,
      lesson: merged(this.#saved.lesson, mine.lesson, theirs),
    });
    await (isEmpty(version.lesson) ? this.#delete(id) : this.#write(version));
    this.#saved = version;
  }

  /** Undoes a change of lessons. The earlier one comes back as the room has it, or from here if it has been deleted. */
  async #reopen(mine: Version, theirs: Lesson): Promise<void> {
    const version = (this.history.present = isEmpty(theirs) ? mine : { ...mine, lesson: theirs });
    if (isEmpty(version.lesson)) await this.session.fetch('lesson/close', { method: 'POST' });
    else {
      if (isEmpty(theirs)) await this.#write(version);
      const hasPlace = (version.place ?? 0) < version.lesson.steps.length;
      await this.session.fetch(`lessons/${version.id}/open${hasPlace ? queryOf(version) : ''}`, {
        method: 'POST',
      });
    }
    this.#saved = version;
  }

  #write(version: Version): Promise<unknown> {
    return this.session.fetch(`lessons/${version.id}${queryOf(version)}`, {
      method: 'PUT',
      body: version.lesson,
    });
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
