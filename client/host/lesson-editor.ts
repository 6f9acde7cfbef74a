import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { LESSON_LIMITS, newLesson, type Step } from '../../shared/room/lesson.ts';
import { download, fileName } from '../browser/download.ts';
import { valueOf } from '../components/fields.ts';
import { icon, iconButton } from '../components/icons.ts';
import { fileReading } from '../home/scenario-sources.ts';
import { BUILT_IN_LESSONS } from '../lessons/built-in.ts';
import { explainError } from '../locales/refusals.ts';
import { SessionView } from '../session/session-view.ts';
import { lessonDraftOf, type LessonDraft } from './lesson-draft.ts';
import { presentStep, stepFields, stepSummary } from './lesson-step.ts';
import './lesson-editor.css';

/** Makes, changes, loads and saves the room's lesson. */
@customElement('gr-lesson-editor')
export class LessonEditor extends SessionView {
  get #draft(): LessonDraft {
    return lessonDraftOf(this.session);
  }

  protected override listen(): (() => void)[] {
    const draft = this.#draft;
    const { connection } = this.session;
    void draft.refresh();
    return [
      connection.replica.applied.listen(({ type }) => type === 'lesson-loaded' && void draft.refresh()),
      () => void draft.save(),
    ];
  }

  override render(): TemplateResult {
    const draft = this.#draft;
    const { title = '', steps } = draft.lesson;
    const problem = html`<p class="problem" role="alert">
      ${draft.failure ? explainError(draft.failure) : nothing}
    </p>`;
    if (!draft.isLoaded)
      return html`${problem}
        <p>${msg('Loading…')}</p>`;
    const add = (step: Step): void => draft.edit({ steps: [...steps, step] });
    const isFull = steps.length >= LESSON_LIMITS.steps;
    return html`
      <gr-alerts .session=${this.session}></gr-alerts>
      ${
        steps.length > 0
          ? html`<label class="field"
                ><span>${msg('Title')}</span>
                <input
                  maxlength="120"
                  .value=${live(title)}
                  @input=${(event: Event) => draft.edit({ title: valueOf(event) }, undefined, event.target)}
              /></label>
              <ol>
                ${steps.map((step, index) => this.#step(step, index))}
              </ol>`
          : html`<p>
              ${msg('A lesson is a list of steps that you move through with one button. Students never see the coming ones.')}
            </p>`
      }
      <div class="row">
        <button ?disabled=${isFull} @click=${() => add(presentStep(this.session))}>
          ${icon('plus')}${msg('Add the present board as a step')}
        </button>
        <button ?disabled=${isFull} @click=${() => add({})}>
          ${icon('plus')}${msg('Add an empty step')}
        </button>
      </div>
      <div class="foot">${problem}${this.#fileButtons()}</div>
      <details ?open=${steps.length === 0}>
        <summary>${msg('Ready-made lessons')}</summary>
        <div class="row">
          ${BUILT_IN_LESSONS.map(({ title: name, steps: load }) => html`<button @click=${() => draft.load(async () => JSON.stringify(newLesson(name(), await load())))}>${name()}</button>`)}
        </div>
      </details>
    `;
  }

  #fileButtons(): TemplateResult {
    const draft = this.#draft;
    const { lesson, history } = draft;
    const save = (): void =>
      download(
        fileName([lesson.title || this.session.title, msg('Lesson')], 'json'),
        `${JSON.stringify(lesson, null, 2)}\n`,
      );
    const onPick = async ({ target }: Event): Promise<void> => {
      const file = target instanceof HTMLInputElement ? target.files?.[0] : undefined;
      if (!file || !(target instanceof HTMLInputElement)) return;
      await draft.load(fileReading(file));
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
      <button ?disabled=${isEmpty} @click=${save}>${icon('download')}${msg('Save as a file')}</button>
      <button class="danger" ?disabled=${isEmpty} @click=${() => draft.edit(newLesson('', []), () => null)}>
        ${msg('Remove the lesson')}
      </button>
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
    const name = msg(str`Step ${index + 1}`);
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
          @input=${(event: Event) => change({ ...step, prompt: valueOf(event) }, event.target)}
        ></textarea>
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
