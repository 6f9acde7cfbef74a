import { html, nothing, type TemplateResult } from 'lit';
import type { Session } from '../session/session.ts';

/** What the present step of the lesson says to the class. */
export function lessonPrompt({ connection, isOpenWork }: Session): TemplateResult | typeof nothing {
  const prompt = connection.room.lesson?.prompt;
  if (!prompt || isOpenWork) return nothing;
  return html`<p class="lesson-prompt" role="status" dir="auto" tabindex="0" .textContent=${prompt}></p>`;
}
