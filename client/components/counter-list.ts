import { html, nothing, type TemplateResult } from 'lit';
import './counters.css';

/** A figure that the class keeps an eye on. */
export interface Counter {
  readonly label: string;
  readonly value: number | string;
  readonly sprite?: string | undefined;
}

/** Figures with their labels, side by side. */
export function counterList(counters: readonly Counter[]): TemplateResult {
  return html`<dl class="counters">
    ${counters.map(
      ({ label, value, sprite }) =>
        html`<div>
          <dt>${label}</dt>
          <dd translate="no">${sprite ? html`<img src=${sprite} alt="" />` : nothing}${value}</dd>
        </div>`,
    )}
  </dl>`;
}
