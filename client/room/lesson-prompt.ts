import { html, nothing, type TemplateResult } from 'lit';
import type { Session } from '../session/session.ts';

/** What the present step of the lesson says to the class. */
export function lessonPrompt({ connection, followsRoom }: Session): TemplateResult | typeof nothing {
  const { lesson, onScreen } = connection.room;
  const own = lesson?.played?.find(({ step }) => step === lesson.step)?.activityId;
  // The prompt of a step's activity does not fit another that the host has put in its place.
  if (!lesson?.prompt || !followsRoom || (own && onScreen && own !== onScreen)) return nothing;
  const { prompt } = lesson;
  return html`<p class="lesson-prompt" role="status" dir="auto" tabindex="0" .textContent=${prompt}></p>`;
}
