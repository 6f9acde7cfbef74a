import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { chooseLanguage, language, LANGUAGES } from '../locales/language.ts';
import { valueOf } from './fields.ts';
import { icon } from './icons.ts';
import logoPicture from './logo.svg';

/** The switch between our languages. */
export function languageSwitch(): TemplateResult {
  return html`<span class="language"
    >${icon('globe')}<select
      aria-label=${msg('Language')}
      @change=${(event: Event) => chooseLanguage(valueOf(event))}
    >
      ${Object.entries(LANGUAGES).map(
        ([code, name]) =>
          html`<option value=${code} lang=${code} .selected=${code === language()}>${name}</option>`,
      )}
    </select></span
  >`;
}

/** The bar at the top of a page. Its logo leads home, unless the page may be inside someone else's. */
export function masthead(
  title: string,
  content: unknown = nothing,
  { leadsHome = true, hasLanguage = true } = {},
): TemplateResult {
  const logo = html`<img src=${logoPicture} alt="" />`;
  return html`<header class="masthead ${content === nothing ? '' : 'crowded'}">
    ${leadsHome ? html`<a class="logo" href="./" aria-label=${msg('Gridroom home')}>${logo}</a>` : html`<span class="logo">${logo}</span>`}
    <h1>${title}</h1>
    ${content} ${hasLanguage ? languageSwitch() : nothing}
  </header>`;
}
