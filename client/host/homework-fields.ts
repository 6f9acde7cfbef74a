import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { submitted } from '../components/fields.ts';

/** The title and the due date of open work, for a form. */
export function homeworkFields(): TemplateResult {
  return html`<div class="row link homework-fields">
      <label class="field stacked"
        ><span>${msg('Title')}</span><input name="title" maxlength="120" autocomplete="off"
      /></label>
      <label class="field stacked"
        ><span>${msg('Due date')}</span><input name="due" type="date" min="2000-01-01" max="2999-12-31"
      /></label>
    </div>
    <p class="aside">
      ${msg('Students find it under “My work”. From home, that takes a server that can be reached from there: a laptop on the school’s Wi-Fi cannot.')}
    </p>`;
}

/** What those fields hold when their form is submitted. Work is due as its day ends, by this device's clock. */
export function homeworkOf(event: Event): { title?: string; due?: number } {
  const field = submitted(event);
  const [title, day] = [field('title').trim(), field('due')];
  return { ...(title && { title }), ...(day && { due: new Date(`${day}T23:59:59.999`).getTime() }) };
}
