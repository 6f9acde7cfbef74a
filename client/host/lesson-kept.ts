import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { LessonSummary } from '../../shared/room/lesson.ts';
import { iconButton } from '../components/icons.ts';
import { language } from '../locales/language.ts';
import type { LessonDraft } from './lesson-draft.ts';

type Open = (id: string) => unknown;

function row(
  draft: LessonDraft,
  open: Open,
  { id, title, steps, present, savedAt }: LessonSummary,
): TemplateResult {
  const name = title || msg('Untitled lesson');
  const saved =
    savedAt !== null &&
    new Date(savedAt).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' });
  const remove = (): unknown =>
    confirm(msg(str`Delete the lesson "${name}" from this room?`)) && draft.delete(id);
  return html`<li aria-current=${present}>
    <div class="heading" role="group" aria-label=${name}>
      <p>
        <b dir="auto">${name}</b>
        <span class="aside">${[msg(str`Steps: ${steps}`), saved].filter(Boolean).join(' · ')}</span>
      </p>
      ${
        present
          ? html`<button @click=${() => draft.close()}>${msg('Put away')}</button>`
          : html`<button @click=${() => open(id)}>${msg('Open')}</button>`
      }
      ${iconButton('erase', msg('Delete this lesson'), remove)}
    </div>
  </li>`;
}

/** The lessons that the room keeps, the newest first, each to be opened or deleted. */
export function keptLessons(draft: LessonDraft, open: Open): TemplateResult | typeof nothing {
  if (draft.kept.length === 0) return nothing;
  return html`<section class="kept" aria-label=${msg('Lessons in this room')}>
    <h3>${msg('Lessons in this room')}</h3>
    <ul>
      ${draft.kept.toReversed().map((lesson) => row(draft, open, lesson))}
    </ul>
  </section>`;
}
