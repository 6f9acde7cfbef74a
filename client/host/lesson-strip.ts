import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Step } from '../../shared/room/lesson.ts';
import { runningActivity } from '../../shared/room/state.ts';
import { Remembered } from '../browser/storage.ts';
import { icon } from '../components/icons.ts';
import { activityView } from '../room/views.ts';
import { SessionView } from '../session/session-view.ts';
import type { Session } from '../session/session.ts';
import { lessonDraftOf } from './lesson-draft.ts';
import './lesson-strip.css';
import { goTo } from './next.ts';

/** A host whose own screen is projected folds the notes away once. */
const notesAreFolded = new Remembered('notes-folded', false);

/** A program in the notes stands between two lines of three backticks. */
const FENCE = /\n?^```.*\n?/m;

/** The teacher's notes for the present step, if it has any. */
export function stepNotes(session: Session): TemplateResult | typeof nothing {
  const step = session.connection.room.lesson?.step ?? null;
  const notes = step !== null && lessonDraftOf(session).lesson.steps[step]?.notes;
  if (!notes) return nothing;
  const line = (text: string): TemplateResult => {
    const [, lead = '', rest = text] = /^(\p{L}{1,12}:)( .*)$/u.exec(text) ?? [];
    return html`<p dir="auto"><b>${lead}</b>${rest}</p>`;
  };
  const remember = ({ target }: Event): void =>
    notesAreFolded.set(target instanceof HTMLDetailsElement && !target.open);
  return html`<details class="step-notes" ?open=${!notesAreFolded.get()} @toggle=${remember}>
    <summary>${msg('Notes that only you see')}</summary>
    ${notes.split(FENCE).map((part, place) => (place % 2 ? html`<pre translate="no" tabindex="0">${part}</pre>` : part.split('\n').filter(Boolean).map(line)))}
  </details>`;
}

/** The lesson's steps side by side. Choosing one goes there. */
@customElement('gr-lesson-strip')
export class LessonStrip extends SessionView {
  #centred: Element | null = null;

  protected override listen(): (() => void)[] {
    void lessonDraftOf(this.session).refresh();
    return [];
  }

  override render(): TemplateResult {
    return html`<ol aria-label=${msg('Steps')}>
      ${lessonDraftOf(this.session).lesson.steps.map((step, index) => this.#step(step, index))}
    </ol>`;
  }

  override updated(): void {
    const present = this.querySelector<HTMLElement>('[aria-current=step]');
    if (present && present !== this.#centred)
      this.querySelector('ol')?.scrollTo(present.offsetLeft - this.clientWidth / 2, 0);
    this.#centred = present;
  }

  #step({ activity, prompt }: Step, index: number): TemplateResult {
    const { session } = this;
    const { room } = session.connection;
    const place = room.lesson?.step ?? -1;
    const view = activity && activityView(activity.activity);
    const go = (): unknown =>
      index !== place &&
      (!runningActivity(room) || confirm(msg('End the activity for everyone, and go to that step?'))) &&
      session.send(goTo(index));
    return html`<li class=${index < place ? 'past' : ''}>
      <button
        aria-current=${index === place ? 'step' : 'false'}
        aria-label="${msg(str`Step ${index + 1}`)}: ${view?.name() ?? prompt}"
        title=${prompt ?? ''}
        @click=${go}
      >
        <b>${index + 1}</b>${view ? icon(view.icon) : nothing}<bdi>${view?.name() ?? prompt}</bdi>
      </button>
    </li>`;
  }
}
