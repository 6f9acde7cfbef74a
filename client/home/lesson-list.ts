import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { newLesson } from '../../shared/room/lesson.ts';
import { View } from '../components/view.ts';
import type { BuiltInLesson } from '../lessons/built-in.ts';
import { lessonCards } from '../lessons/lesson-cards.ts';
import { explain } from '../locales/refusals.ts';
import { makeRoom } from './make-room.ts';

/** The built-in lessons on the home page. One click makes a room in whose lobby a lesson waits. */
@customElement('gr-lesson-list')
export class LessonList extends View {
  @state() private refusal: (() => string) | undefined;

  override render(): TemplateResult {
    return html`${lessonCards((lesson) => this.#start(lesson))}
      <p class="problem" role="alert">${this.refusal?.()}</p>`;
  }

  async #start({ game, title, steps }: BuiltInLesson): Promise<void> {
    try {
      const lesson = newLesson(title(), await steps());
      this.refusal = await makeRoom({ ...lesson.steps[0]?.board, game, mode: 'class' }, { lesson });
    } catch {
      this.refusal = () => explain('offline');
    }
  }
}
