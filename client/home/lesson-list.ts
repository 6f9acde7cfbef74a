import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { newLesson } from '../../shared/room/lesson.ts';
import { View } from '../components/view.ts';
import { BUILT_IN_LESSONS, type BuiltInLesson } from '../lessons/built-in.ts';
import { explain } from '../locales/refusals.ts';
import { makeRoom } from './make-room.ts';

/** The built-in lessons on the home page. One click makes a room that is at a lesson's first step. */
@customElement('gr-lesson-list')
export class LessonList extends View {
  @state() private refusal: (() => string) | undefined;

  override render(): TemplateResult {
    return html`<section class="card lessons">
      <h2>${msg('Ready-made lessons')}</h2>
      <ul>
        ${BUILT_IN_LESSONS.map(
          (lesson) =>
            html`<li>
              <button @click=${() => this.#start(lesson)}>
                ${lesson.title()}<span class="aside">${lesson.blurb()}</span>
              </button>
            </li>`,
        )}
      </ul>
      <p class="problem" role="alert">${this.refusal?.()}</p>
    </section>`;
  }

  async #start({ game, title, steps }: BuiltInLesson): Promise<void> {
    try {
      this.refusal = await makeRoom(
        { game, mode: 'class', title: title() },
        newLesson(title(), await steps()),
      );
    } catch {
      this.refusal = () => explain('offline');
    }
  }
}
