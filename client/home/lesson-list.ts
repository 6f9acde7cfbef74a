import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { RoomSummary } from '../../shared/protocol/api.ts';
import { newLesson, type Lesson } from '../../shared/room/lesson.ts';
import { OWN_ADDRESS } from '../browser/address.ts';
import { hostedRooms } from '../browser/storage.ts';
import { dialog } from '../components/dialog.ts';
import { View } from '../components/view.ts';
import type { BuiltInLesson } from '../lessons/built-in.ts';
import { lessonCards } from '../lessons/lesson-cards.ts';
import { explain, explainError } from '../locales/refusals.ts';
import { request } from '../sdk/http.ts';
import { fetchSummary } from './hosting-link.ts';
import { makeRoom } from './make-room.ts';
import { titleOf } from './room-row.ts';

type Class = RoomSummary & { readonly key: string };

/** So many of the rooms that were opened last are offered. */
const MOST_CLASSES = 12;

/** This browser's rooms in which somebody has a seat. */
async function hostedClasses(): Promise<Class[]> {
  const rooms = hostedRooms.get().filter(({ isHidden }) => !isHidden);
  const classes = rooms.slice(0, MOST_CLASSES).map(({ id, key }) =>
    fetchSummary(id, key).then(
      (room) => (room.players > 0 && !room.isExhibit ? [{ ...room, key }] : []),
      () => [],
    ),
  );
  return (await Promise.all(classes)).flat();
}

/** The built-in lessons on the home page. One click makes a room in whose lobby a lesson waits, unless there is a class to ask about. */
@customElement('gr-lesson-list')
export class LessonList extends View {
  @state() private refusal: (() => string) | undefined;
  @state() private asking: TemplateResult | undefined;

  override render(): TemplateResult {
    const problem = html`<p class="problem" role="alert">${this.refusal?.()}</p>`;
    const close = (): unknown => (this.asking = undefined);
    return html`${lessonCards((lesson) => this.#choose(lesson))}
    ${this.asking ? dialog(msg('For which class?'), html`${this.asking}${problem}`, close) : nothing}
    ${this.asking ? nothing : problem}`;
  }

  async #choose({ game, title, steps }: BuiltInLesson): Promise<void> {
    try {
      const [lesson, classes] = [newLesson(title(), await steps()), await hostedClasses()];
      const inNewRoom = async (): Promise<void> => {
        this.refusal = await makeRoom({ ...lesson.steps[0]?.board, game, mode: 'class' }, { lesson });
      };
      if (classes.length === 0) return await inNewRoom();
      const choice = (room: Class): TemplateResult =>
        html`<button @click=${() => this.#teach(lesson, room)}>
          <bdi>${titleOf(room)}</bdi><span class="aside">${msg(str`Players: ${room.players}`)}</span>
        </button>`;
      this.asking = html`<div class="choices">
        <p>${msg('A class that stays in its room keeps its code, its seats and its marks.')}</p>
        ${classes.map(choice)}<button @click=${inNewRoom}>${msg('A new class')}</button>
      </div>`;
    } catch {
      this.refusal = () => explain('offline');
    }
  }

  async #teach(lesson: Lesson, { id, key }: Class): Promise<void> {
    try {
      await request(OWN_ADDRESS, `rooms/${id}/lessons`, { key, body: lesson });
      location.assign(`host?room=${id}&lobby`);
    } catch (error) {
      this.refusal = () => explainError(error);
    }
  }
}
