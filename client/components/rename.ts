import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { submitted } from './fields.ts';

/** A form for a player's name. An empty name brings back the generated one. */
export function renameForm(name: string, onRename: (name: string) => void): TemplateResult {
  return html`<form class="row link" @submit=${(event: Event) => onRename(submitted(event)('name'))}>
    <label class="field stacked">
      <span>${msg('Name')}</span>
      <input name="name" maxlength="40" autocomplete="off" .defaultValue=${name} />
    </label>
    <button>${msg('Rename')}</button>
  </form>`;
}
