import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { loadFailure } from '../components/load-failure.ts';
import type { Session } from './session.ts';

/** A part of a page whose code loads when it is first shown. */
export class LazyPart {
  #state: 'unasked' | 'loading' | 'loaded' | 'failed' = 'unasked';

  constructor(private readonly load: () => Promise<unknown>) {}

  /** The part, or what stands in for it until its code is there. */
  render(session: Session, part: () => TemplateResult): TemplateResult {
    if (this.#state === 'unasked') void this.#fetch(session);
    if (this.#state === 'loaded') return part();
    return this.#state === 'failed' ? loadFailure() : html`<p class="aside">${msg('Loading…')}</p>`;
  }

  async #fetch(session: Session): Promise<void> {
    this.#state = 'loading';
    this.#state = await this.load().then(
      () => 'loaded' as const,
      () => 'failed' as const,
    );
    session.changed.emit();
  }
}
