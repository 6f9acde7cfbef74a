import { msg } from '@lit/localize';
import { html } from 'lit';
import { until } from 'lit/directives/until.js';
import { loadFailure } from './load-failure.ts';

/** Code that loads when it is first needed, and what it gives. */
export class Lazy<Value = unknown> {
  #loading: Promise<Value> | undefined;
  #outcome: { readonly value: Value } | 'failed' | undefined;

  constructor(private readonly fetchCode: () => Promise<Value>) {}

  /** Nothing until it has loaded. */
  get value(): Value | undefined {
    return this.#outcome === 'failed' ? undefined : this.#outcome?.value;
  }

  /** A browser remembers that a module has failed, so it is never tried again. */
  load(): Promise<Value> {
    return (this.#loading ??= this.fetchCode().then(
      (value) => (this.#outcome = { value }).value,
      (error: unknown) => {
        this.#outcome = 'failed';
        throw error;
      },
    ));
  }

  /** A part of a page that needs the code, or what stands in for it meanwhile. */
  render(
    part: (value: Value) => unknown,
    meanwhile: unknown = html`<p class="aside">${msg('Loading…')}</p>`,
  ): unknown {
    if (!this.#outcome) return until(this.load().then(part, loadFailure), meanwhile);
    // Under another directive than before, the part would be made anew, and lose its focus and what is being typed.
    return until(this.#outcome === 'failed' ? loadFailure() : part(this.#outcome.value));
  }
}
