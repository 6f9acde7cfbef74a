import { html, nothing, type TemplateResult } from 'lit';
import type { Session } from '../session/session.ts';

const LONG_PROMPT = 180;

/** What the present step of the lesson says to the class. */
export function lessonPrompt({ connection, isOpenWork }: Session): TemplateResult | typeof nothing {
  const prompt = connection.room.lesson?.prompt;
  if (!prompt || isOpenWork) return nothing;
  const size = prompt.length > LONG_PROMPT ? 'long' : '';
  return html`<p
    class="lesson-prompt ${size}"
    role="status"
    dir="auto"
    tabindex="0"
    .textContent=${prompt}
  ></p>`;
}
