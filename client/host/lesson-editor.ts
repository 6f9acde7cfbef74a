import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import {
  KEPT_LESSON_LIMITS,
  LESSON_LIMITS,
  lessonTooLarge,
  newLesson,
  type Lesson,
  type Step,
} from '../../shared/room/lesson.ts';
import { decodeText } from '../../shared/scenario/decode.ts';
import { download, fileName } from '../browser/download.ts';
import { valueOf } from '../components/fields.ts';
import { toggle } from '../components/option-fields.ts';
import { icon, iconButton } from '../components/icons.ts';
import { lessonCards } from '../lessons/lesson-cards.ts';
import { codeOf, explainError } from '../locales/refusals.ts';
import { SessionView } from '../session/session-view.ts';
import { lessonDraftOf, type LessonDraft } from './lesson-draft.ts';
import { keptLessons } from './lesson-kept.ts';
import { presentStep, stepFields, stepSummary } from './lesson-step.ts';
import './lesson-editor.css';

/** What was typed, without the characters that no database keeps. One of them would stop the whole lesson from being saved. */
function typed(event: Event): string {
  return valueOf(event).replace(/[\0\p{Cs}]/gu, '');
}

/** A lesson as a file: indented, unless that would make it too large to load. */
function fileOf(lesson: Lesson): string {
  const indented = `${JSON.stringify(lesson, null, 2)}\n`;
  return new Blob([indented]).size > LESSON_LIMITS.bytes ? JSON.stringify(lesson) : indented;
}

async function textOf(file: Blob): Promise<string> {
  // UTF-16 takes twice the bytes that the server counts.
  if (file.size > 2 * LESSON_LIMITS.bytes) throw lessonTooLarge();
  return decodeText(new Uint8Array(await file.arrayBuffer()));
}

function stepName(index: number): string {
  return msg(str`Step ${index + 1}`);
}

function explainFailure(failure: unknown): string {
  if (codeOf(failure) !== 'room-full') return explainError(failure);
  const { count, bytes } = KEPT_LESSON_LIMITS;
  return msg(str`A room keeps ${count} lessons at most, of ${bytes / 2 ** 20} MB in all. Delete one first.`);
}

/** Makes, changes, loads and saves the room's lessons. */
@customElement('gr-lesson-editor')
export class LessonEditor extends SessionView {
  /** Whether a file was asked for and not written. */
  @state() private isFileRefused = false;

  get #draft(): LessonDraft {
    return lessonDraftOf(this.session);
  }

  protected override listen(): (() => void)[] {
    const draft = this.#draft;
    void draft.refresh();
    return [() => void draft.save()];
  }

  override willUpdate(): void {
    if (this.#draft.problems.length === 0) this.isFileRefused = false;
  }

  override render(): TemplateResult {
    const draft = this.#draft;
    const { steps } = draft.lesson;
    const problem = html`<p class="problem" role="alert">${this.#warning()}</p>`;
    if (!draft.isLoaded)
      return html`${problem}
        <p>${msg('Loading…')}</p>`;
    const add = (step: Step): void => draft.edit({ steps: [...steps, step] });
    const isFull = steps.length >= LESSON_LIMITS.steps;
    const introduction = html`<p>
      ${msg('A lesson is a list of steps that you move through with one button. Students never see the coming ones.')}
    </p>`;
    const additions = html`<div class="row">
      <button ?disabled=${isFull} @click=${() => add(presentStep(this.session))}>
        ${icon('plus')}${msg('Add the present board as a step')}
      </button>
      <button ?disabled=${isFull} @click=${() => add({})}>${icon('plus')}${msg('Add an empty step')}</button>
    </div>`;
    const readyMade = html`<details ?open=${steps.length === 0}>
      <summary>${msg('Ready-made lessons')}</summary>
      ${lessonCards(({ title, steps: load }) => this.#choose(draft.load(async () => JSON.stringify(newLesson(title(), await load())))))}
    </details>`;
    return html`
      <gr-alerts .session=${this.session}></gr-alerts>
      ${steps.length > 0 ? html`${this.#steps()}${additions}${readyMade}` : html`${readyMade}${introduction}${additions}`}
      ${keptLessons(draft, (id) => this.#choose(draft.open(id)))}
      <div class="foot">${problem}${this.#fileButtons()}</div>
    `;
  }

  #steps(): TemplateResult {
    const draft = this.#draft;
    const { title = '', steps, loop = false } = draft.lesson;
    const isWaiting = this.session.connection.room.lesson?.step === null;
    return html`
      ${isWaiting ? html`<button class="primary start" @click=${() => this.#goTo(0)}>${msg('Start the lesson')}${icon('east')}</button>` : nothing}
      <label class="field"
        ><span>${msg('Title')}</span>
        <input
          maxlength="120"
          .value=${live(title)}
          @input=${(event: Event) => draft.edit({ title: typed(event) }, undefined, event.target)}
      /></label>
      ${this.#problemAt(null)}
      <ol>
        ${steps.map((step, index) => this.#step(step, index))}
      </ol>
      ${toggle(msg('After the last step, begin again'), loop, (isOn) => draft.edit({ loop: isOn || undefined }))}
    `;
  }

  /** Once another lesson has opened, its start is at hand, and the results of the last one are put away. */
  async #choose(opening: Promise<void>): Promise<void> {
    await opening;
    if (this.#draft.failure) return;
    this.session.closeResults();
    await this.updateComplete;
    this.closest('dialog')?.scrollTo(0, 0);
    this.querySelector<HTMLElement>('.start')?.focus();
  }

  /** What has to stay in sight, since a step that is flagged may be far up or down. */
  #warning(): string {
    const { failure, problems, isSaved } = this.#draft;
    if (failure)
      return `${isSaved ? '' : msg('Your latest changes are not saved.')} ${explainFailure(failure)}`;
    if (problems.length === 0) return '';
    const places = problems.map(({ step }) => (step === null ? msg('Title') : stepName(step))).join(', ');
    return this.isFileRefused
      ? msg(str`No file was saved, because it would not load. Fix this first: ${places}.`)
      : msg(str`Your changes are saved, but this needs fixing: ${places}.`);
  }

  #problemAt(place: number | null): TemplateResult | typeof nothing {
    const problem = this.#draft.problems.find(({ step }) => step === place);
    return problem
      ? html`<p class="problem flag"><b>${msg('Needs fixing:')}</b> ${problem.message}</p>`
      : nothing;
  }

  async #saveFile(): Promise<void> {
    const lesson = await this.#draft.checked();
    this.isFileRefused = !lesson;
    if (lesson)
      download(fileName([lesson.title || this.session.title, msg('Lesson')], 'json'), fileOf(lesson));
    else this.querySelector('.flag')?.scrollIntoView({ block: 'center' });
  }

  #fileButtons(): TemplateResult {
    const draft = this.#draft;
    const { lesson, history } = draft;
    const onPick = async ({ target }: Event): Promise<void> => {
      const file = target instanceof HTMLInputElement ? target.files?.[0] : undefined;
      if (!file || !(target instanceof HTMLInputElement)) return;
      await this.#choose(draft.load(() => textOf(file)));
      target.value = '';
    };
    const isEmpty = lesson.steps.length === 0;
    return html`<div class="row">
      <button data-repeats ?disabled=${!history.canUndo} @click=${() => draft.undo()}>
        ${icon('undo')}${msg('Undo')}
      </button>
      <label class="button file"
        >${msg('Load a file')}<input class="unseen" type="file" @change=${onPick}
      /></label>
      <button ?disabled=${isEmpty} @click=${() => this.#saveFile()}>
        ${icon('download')}${msg('Save as a file')}
      </button>
      <button ?disabled=${isEmpty} @click=${() => draft.close()}>${icon('plus')}${msg('New lesson')}</button>
    </div>`;
  }

  #step(step: Step, index: number): TemplateResult {
    const draft = this.#draft;
    const { steps } = draft.lesson;
    const change = (changed: Step, typingIn?: unknown): void =>
      draft.edit({ steps: steps.with(index, changed) }, undefined, typingIn);
    const swapWith = (other: number): void => {
      const neighbour = steps[other];
      if (neighbour)
        draft.edit({ steps: steps.with(index, neighbour).with(other, step) }, (at) =>
          at === index ? other : at === other ? index : at,
        );
    };
    const remove = (): void =>
      draft.edit({ steps: steps.toSpliced(index, 1) }, (at) => (at < index ? at : at === 0 ? null : at - 1));
    const name = stepName(index);
    return html`<li aria-current=${this.session.connection.room.lesson?.step === index ? 'step' : 'false'}>
      <div role="group" aria-label=${name}>
        <div class="heading">
          <h3>${name}</h3>
          ${iconButton('play', msg('Go to this step'), () => this.#goTo(index))}
          ${iconButton('north', msg('Move up'), () => swapWith(index - 1))}
          ${iconButton('south', msg('Move down'), () => swapWith(index + 1))}
          ${iconButton('close', msg('Remove this step'), remove)}
        </div>
        <textarea
          rows="2"
          dir="auto"
          aria-label=${msg('Prompt')}
          placeholder=${msg('What the class reads')}
          maxlength=${LESSON_LIMITS.promptLength}
          .value=${live(step.prompt ?? '')}
          @input=${(event: Event) => change({ ...step, prompt: typed(event) }, event.target)}
        ></textarea>
        <textarea
          rows=${step.notes ? 4 : 1}
          dir="auto"
          class="notes"
          aria-label=${msg('Your notes')}
          placeholder=${msg('Notes that only you see')}
          maxlength=${LESSON_LIMITS.notesLength}
          .value=${live(step.notes ?? '')}
          @input=${(event: Event) => change({ ...step, notes: typed(event) || undefined }, event.target)}
        ></textarea>
        ${this.#problemAt(index)}
        ${draft.warnings.map(({ step: place, message }) => (place === index ? html`<p class="note">${message}</p>` : nothing))}
        <details>
          <summary>${stepSummary(step) || msg('Board and activity')}</summary>
          ${stepFields(this.session, step, change)}
        </details>
      </div>
    </li>`;
  }

  async #goTo(step: number): Promise<void> {
    await this.#draft.save();
    if (!this.#draft.failure && !(await this.session.send({ type: 'go-to-step', step })))
      this.closest('dialog')?.close();
  }
}
