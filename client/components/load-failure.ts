import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';

/** What stands in for a part of a page whose code did not load. A browser tries such code again only after a reload. */
export function loadFailure(): TemplateResult {
  return html`<div class="row" role="alert">
    <p class="problem">${msg('A part of this page did not load. Check the Wi-Fi.')}</p>
    <button @click=${() => location.reload()}>${msg('Try again')}</button>
  </div>`;
}
